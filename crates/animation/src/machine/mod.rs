//! An `Animator`, compiled for one model: every name is looked up, and every clip is baked. A
//! machine holds nothing of any one entity, so all that have the same Animator and model share it.
//!
//! Whatever is wrong is left out, and is noted as a [`Fault`]. The rest still plays.

mod clips;
mod compile;
mod compiler;
mod condition;
mod cuts;
mod field;
mod markers;
mod part;
mod readings;
mod routine;

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use trefoil_core::{Diagnostic, World, suggest};

use crate::Mask;
use crate::library::Library;
use crate::remedies::Remedies;
use crate::rigged::Rigged;
use clips::Clips;
use condition::Condition;
use part::Part;
pub use readings::{Gauge, When};
pub(crate) use routine::{Routine, Shares};

#[derive(Default)]
pub(crate) struct Machine {
    /// Its [`Library::key`](crate::library::Library::key).
    pub key: u64,
    /// `None` if there is nothing to move, and then there are no layers either.
    pub clips: Option<Clips>,
    /// The base first.
    pub layers: Vec<Plan>,
    pub morphs: Vec<(String, f32)>,
    /// Each with the part of the Animator that it is in. They are taken by whoever reports them.
    pub faults: Cell<Vec<(String, Fault)>>,
}

/// One layer of a machine.
#[derive(Default)]
pub(crate) struct Plan {
    pub name: String,
    pub mask: Option<Rc<Mask>>,
    pub is_additive: bool,
    pub weight: f32,
    pub start: Option<Rc<Routine>>,
    pub transitions: Vec<Transition>,
    /// As they were declared.
    states: Vec<(String, Result<Rc<Routine>, Fault>)>,
    /// The clips that have been asked for as if they were states.
    bare: RefCell<BTreeMap<String, Rc<Routine>>>,
    /// For the names that are neither.
    remedies: Remedies,
}

pub(crate) struct Transition {
    /// Empty for any.
    pub from: Vec<String>,
    /// `None` fades the layer out.
    pub to: Option<Rc<Routine>>,
    pub when: Condition,
    pub at_end: bool,
    pub fade: f32,
}

/// Something that cannot be played or read.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fault {
    code: &'static str,
    clause: String,
    remedy: String,
}

impl Fault {
    pub fn new(code: &'static str, clause: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { code, clause: clause.into(), remedy: remedy.into() }
    }

    pub fn no_bone(model: &Rigged, name: &str) -> Self {
        let clause = format!("{} has no bone \"{name}\"", model.path);
        Self::new("T1003", clause, model.suggest_bone(name))
    }

    pub fn no_morph(model: &Rigged, name: &str) -> Self {
        let clause = format!("{} has no morph \"{name}\"", model.path);
        Self::new("T1003", clause, model.suggest_morph(name))
    }

    pub fn no_model() -> Self {
        let remedy = "Put the Animator on the entity that has the Model.";
        Self::new("T1007", "the entity has no Model with bones, morphs or clips", remedy)
    }

    /// If `path` names something, and that is none of the game's models.
    pub fn uncooked(world: &World, path: &str) -> Option<Self> {
        let is_known = path.is_empty()
            || world.models.contains_key(path)
            || world.state::<Library>().model(path).is_some();
        let remedy = "Write the whole path of a model in a level, a prefab or a script.";
        (!is_known).then(|| Self::new("T1011", format!("{path} was not cooked"), remedy))
    }

    /// A warning, since the game goes on without it.
    pub fn in_place(self, place: &str) -> Diagnostic {
        Diagnostic::warning(self.code, format!("In {place}, {}.", self.clause), self.remedy)
    }
}

impl Machine {
    pub fn model(&self) -> Result<&Rigged, Fault> {
        self.clips.as_ref().map(|clips| &*clips.model).ok_or_else(Fault::no_model)
    }

    /// The index of a layer. The base is "".
    pub fn layer(&self, name: &str) -> Result<usize, Fault> {
        self.model()?;
        self.layers.iter().position(|plan| plan.name == name).ok_or_else(|| {
            let remedy = suggest(name, self.layers.iter().skip(1).map(|plan| plan.name.as_str()));
            Fault::new("T1001", format!("there is no layer \"{name}\""), remedy)
        })
    }

    /// The first layer that declares a state of this name, or else the base.
    pub fn home_of(&self, name: &str) -> Result<usize, Fault> {
        self.model()?;
        Ok(self.layers.iter().position(|plan| plan.state(name).is_some()).unwrap_or(0))
    }

    /// What a name means on a layer.
    pub fn routine(&self, layer: usize, name: &str) -> Result<Rc<Routine>, Fault> {
        self.layers[layer].routine(self.clips.as_ref().ok_or_else(Fault::no_model)?, name)
    }
}

impl Plan {
    fn state(&self, name: &str) -> Option<&Result<Rc<Routine>, Fault>> {
        self.states.iter().find(|(known, _)| known == name).map(|(_, state)| state)
    }

    /// The names of its states, and then of the clips.
    fn names<'a>(&'a self, clips: &'a Clips) -> impl Iterator<Item = &'a str> {
        let states = self.states.iter().map(|(name, _)| name.as_str());
        states.chain(clips.names().filter(|name| self.state(name).is_none()))
    }

    fn routine(&self, clips: &Clips, name: &str) -> Result<Rc<Routine>, Fault> {
        if let Some(state) = self.state(name) {
            return state.clone();
        }
        if let Some(start) = self.start.as_ref().filter(|start| *start.name == *name) {
            return Ok(start.clone());
        }
        if let Some(known) = self.bare.borrow().get(name) {
            return Ok(known.clone());
        }
        let cut = clips.find(name).ok_or_else(|| {
            let clause = format!("there is no state or clip \"{name}\"");
            Fault::new(
                "T1001",
                clause,
                self.remedies.of(name, || clips.suggest(name, self.names(clips))),
            )
        })??;
        let routine = Rc::new(Routine::of_clip(name, clips.bake(&cut, self.is_additive)?));
        self.bare.borrow_mut().insert(name.to_owned(), routine.clone());
        Ok(routine)
    }
}
