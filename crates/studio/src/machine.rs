//! One layer of an `Animator` in file form. What it does not name is carried along untouched.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use trefoil_core::Diagnostic;

pub(crate) type Fields = Map<String, Value>;

/// The base layer is the Animator itself, so its `rest` holds the other layers.
#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub(crate) struct Machine {
    pub start: String,
    pub states: Vec<State>,
    pub transitions: Vec<Transition>,
    #[serde(flatten)]
    pub rest: Fields,
}

#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub(crate) struct State {
    pub name: String,
    pub clip: String,
    pub blend: Vec<Fields>,
    pub next: String,
    #[serde(flatten)]
    pub rest: Fields,
}

#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub(crate) struct Transition {
    /// Empty for any state.
    pub from: Vec<String>,
    pub to: String,
    #[serde(flatten)]
    pub rest: Fields,
}

impl State {
    /// A state with no name goes by that of its clip.
    pub fn called(&self) -> &str {
        if self.name.is_empty() { &self.clip } else { &self.name }
    }

    pub fn plays(&self) -> &str {
        if self.clip.is_empty() { &self.name } else { &self.clip }
    }
}

impl Machine {
    /// Layer 0 is the base.
    pub fn of(animator: &Value, layer: usize) -> Result<Self, Diagnostic> {
        let fields = layer.checked_sub(1).map_or(Some(animator), |at| animator["layers"].get(at));
        read(fields.ok_or_else(|| gone(&format!("layer {layer}")))?)
    }

    pub fn state(&self, name: &str) -> Option<&State> {
        self.states.iter().find(|state| state.called() == name)
    }

    /// Its states, and then the clips that are named in the place of one, each once.
    pub fn names(&self) -> Vec<&str> {
        let ends = self.transitions.iter().flat_map(|it| it.from.iter().chain([&it.to]));
        let nexts = self.states.iter().map(|state| &state.next);
        let named = [&self.start].into_iter().chain(nexts).chain(ends).map(String::as_str);
        let mut seen = std::collections::BTreeSet::from([""]);
        self.states.iter().map(State::called).chain(named).filter(|&it| seen.insert(it)).collect()
    }
}

pub(crate) fn read<T: for<'a> Deserialize<'a>>(value: &Value) -> Result<T, Diagnostic> {
    T::deserialize(value).map_err(|error| {
        let cause = format!("The Animator cannot be read: {error}.");
        Diagnostic::error("T1584", cause, "Correct it in the Inspector.")
    })
}

pub(crate) fn gone(what: &str) -> Diagnostic {
    let remedy = "Someone else may have changed it. Choose again.";
    Diagnostic::error("T1584", format!("The Animator has no {what}."), remedy)
}
