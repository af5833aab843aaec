//! The changes that the panel makes to an `Animator`. None leaves a name behind that has lost its
//! meaning, and none makes a transition leave more states than it did.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use trefoil_core::Diagnostic;

use crate::End;
use crate::machine::{Fields, Machine, State, Transition, gone, read};

/// One change to a layer. A clip that is named as a state becomes one when there is more to say.
#[derive(Debug, Deserialize)]
#[serde(tag = "op", rename_all = "camelCase")]
#[allow(missing_docs, reason = "each field is what its variant says")]
pub enum Change {
    /// Adds a state that plays a clip, under a free name.
    AddState { clip: String },
    /// The start, the transitions and each `next` follow.
    Rename { state: String, name: String },
    /// With the transitions that reach it, or leave only it.
    Delete { state: String },
    /// Makes it play first.
    Start { state: String },
    /// Sets fields of a state, other than its name.
    SetState { state: String, fields: Fields },
    /// Adds a transition after the others.
    Connect { from: End, to: String },
    /// Stops a transition from leaving one state, and deletes it if it leaves no other.
    Disconnect { transition: usize, from: End },
    /// Sets fields of a transition.
    SetTransition { transition: usize, fields: Fields },
    /// Gives a transition another index.
    Reorder { transition: usize, to: usize },
    /// Adds a layer over the others.
    AddLayer,
    /// Deletes the layer.
    DeleteLayer,
    /// Sets fields of the layer.
    SetLayer { fields: Fields },
    /// Sets fields of one of the Animator's `clips`, which is declared if it was not.
    SetClip { clip: String, fields: Fields },
    /// Takes a declaration out of `clips`.
    ForgetClip { clip: String },
}

/// What a [`Change`] comes to.
#[derive(Debug, Serialize)]
pub struct Changed {
    /// The fields of the Animator that are to be set.
    pub fields: Fields,
    /// The name of the state that was added.
    pub state: Option<String>,
}

impl Change {
    /// Works out the change to `layer` of an Animator in file form. Layer 0 is the base.
    pub fn apply(self, animator: &Value, layer: usize) -> Result<Changed, Diagnostic> {
        let is_of_base = matches!(self, Self::SetClip { .. } | Self::ForgetClip { .. });
        let layer = if is_of_base { 0 } else { layer };
        let before = Machine::of(animator, layer)?;
        let mut layers = list(animator.get("layers"));
        let (mut after, mut state) = (before.clone(), None);
        match self {
            Self::AddLayer => {
                let is_taken = |name: &str| layers.iter().any(|it| it["name"] == name);
                layers.push(json!({ "name": free_name("Layer", is_taken) }));
            }
            Self::DeleteLayer | Self::SetLayer { .. } if layer == 0 => return Err(gone("layer 0")),
            Self::DeleteLayer => drop(layers.remove(layer - 1)),
            Self::SetLayer { fields } => {
                if let Some(name) = fields.get("name").and_then(Value::as_str) {
                    let mut others = layers.iter().zip(1..).filter(|it| it.1 != layer);
                    check_name(name, others.any(|it| it.0["name"] == name))?;
                }
                after = with(&after, fields)?;
            }
            change => state = change.apply_to(&mut after)?,
        }
        let (before, after) = (json!(before), json!(after));
        let mut fields = Fields::new();
        if layer == 0 {
            let all = after.as_object().into_iter().flatten();
            fields.extend(
                all.filter(|it| before[it.0] != *it.1).map(|it| (it.0.clone(), it.1.clone())),
            );
        } else if before != after {
            layers[layer - 1] = after;
        }
        if layers != list(animator.get("layers")) {
            fields.insert("layers".to_owned(), layers.into());
        }
        Ok(Changed { fields, state })
    }

    fn apply_to(self, machine: &mut Machine) -> Result<Option<String>, Diagnostic> {
        match self {
            Self::AddState { clip } => {
                let names = machine.names();
                let stem = clip.rsplit('|').next().filter(|it| !it.is_empty()).unwrap_or("State");
                let name = free_name(stem, |name| names.contains(&name));
                let clip = if clip == name { String::new() } else { clip };
                machine.states.push(State { name: name.clone(), clip, ..State::default() });
                return Ok(Some(name));
            }
            Self::Rename { state, name } => machine.rename(&state, name.trim())?,
            Self::Delete { state } => machine.delete(&state)?,
            Self::Start { state } => machine.start = state,
            Self::SetState { state, fields } => {
                let state = machine.declare(&state)?;
                // Its name must not change with its clip.
                let name = state.called().to_owned();
                *state = State { name, ..with(state, fields)? };
                state.tidy();
            }
            Self::Connect { from, to } => {
                let from = if let End::Named(name) = from { vec![name] } else { Vec::new() };
                // With no condition it would be taken at once, and its state would never be seen.
                let rest = Fields::from_iter([("atEnd".to_owned(), true.into())]);
                machine.transitions.push(Transition { from, to, rest });
            }
            Self::Disconnect { transition, from } => {
                let sources = &mut machine.transition(transition)?.from;
                sources.retain(|name| matches!(&from, End::Named(it) if it != name));
                if sources.is_empty() {
                    machine.transitions.remove(transition);
                }
            }
            Self::SetTransition { transition, fields } => {
                let transition = machine.transition(transition)?;
                *transition = with(transition, fields)?;
            }
            Self::Reorder { transition, to } => {
                machine.transition(transition.max(to))?;
                let moved = machine.transitions.remove(transition);
                machine.transitions.insert(to, moved);
            }
            Self::SetClip { clip, fields } => {
                let mut clips = list(machine.rest.get("clips"));
                let at = clips.iter().position(|it| it["name"] == *clip).unwrap_or(clips.len());
                clips.extend((at == clips.len()).then(|| json!({ "name": clip })));
                clips[at] = with(&clips[at], fields)?;
                machine.rest.insert("clips".to_owned(), clips.into());
            }
            Self::ForgetClip { clip } => {
                let mut clips = list(machine.rest.get("clips"));
                clips.retain(|it| it["name"] != *clip);
                machine.rest.insert("clips".to_owned(), clips.into());
            }
            Self::AddLayer | Self::DeleteLayer | Self::SetLayer { .. } => {}
        }
        Ok(None)
    }
}

impl Machine {
    fn require(&self, name: &str) -> Result<(), Diagnostic> {
        self.names().contains(&name).then_some(()).ok_or_else(|| gone(&format!("state {name:?}")))
    }

    fn declare(&mut self, name: &str) -> Result<&mut State, Diagnostic> {
        self.require(name)?;
        if self.state(name).is_none() {
            self.states.push(State { name: name.to_owned(), ..State::default() });
        }
        self.states.iter_mut().find(|state| state.called() == name).ok_or_else(|| gone(name))
    }

    fn transition(&mut self, index: usize) -> Result<&mut Transition, Diagnostic> {
        self.transitions.get_mut(index).ok_or_else(|| gone(&format!("transition {}", index + 1)))
    }

    fn rename(&mut self, old: &str, new: &str) -> Result<(), Diagnostic> {
        if old == new {
            return Ok(());
        }
        check_name(new, self.names().contains(&new))?;
        let state = self.declare(old)?;
        if state.blend.is_empty() {
            state.clip = state.plays().to_owned();
        }
        new.clone_into(&mut state.name);
        state.tidy();
        let ends =
            self.transitions.iter_mut().flat_map(|it| it.from.iter_mut().chain([&mut it.to]));
        let nexts = self.states.iter_mut().map(|state| &mut state.next);
        for name in ends.chain(nexts).chain([&mut self.start]).filter(|name| *name == old) {
            new.clone_into(name);
        }
        Ok(())
    }

    fn delete(&mut self, name: &str) -> Result<(), Diagnostic> {
        self.require(name)?;
        self.states.retain(|state| state.called() != name);
        self.transitions.retain_mut(|transition| {
            let was_from_any = transition.from.is_empty();
            transition.from.retain(|from| from != name);
            transition.to != name && (was_from_any || !transition.from.is_empty())
        });
        let nexts = self.states.iter_mut().map(|state| &mut state.next);
        nexts.chain([&mut self.start]).filter(|it| *it == name).for_each(String::clear);
        Ok(())
    }
}

impl State {
    fn tidy(&mut self) {
        if self.clip == self.name {
            self.clip.clear();
        }
    }
}

fn list(value: Option<&Value>) -> Vec<Value> {
    value.and_then(Value::as_array).cloned().unwrap_or_default()
}

/// `record` with `fields` laid over it.
fn with<T: Serialize + for<'a> Deserialize<'a>>(
    record: &T,
    fields: Fields,
) -> Result<T, Diagnostic> {
    let mut all: Fields = read(&json!(record))?;
    all.extend(fields);
    read(&all.into())
}

fn free_name(stem: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{stem} {number}"));
    [stem.to_owned()].into_iter().chain(numbered).find(|it| !is_taken(it)).unwrap_or_default()
}

fn check_name(name: &str, is_taken: bool) -> Result<(), Diagnostic> {
    let cause = match (name.is_empty(), is_taken) {
        (true, _) => "A name cannot be empty.".to_owned(),
        (_, true) => format!("The name {name:?} is taken."),
        _ => return Ok(()),
    };
    Err(Diagnostic::error("T1583", cause, "Give each a name of its own."))
}
