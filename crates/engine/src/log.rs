//! The one door into the simulation. Whatever comes from outside waits here for its tick.

mod edit;
mod message;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use trefoil_core::{
    ActionValue, DefinitionFiles, Definitions, Diagnostic, Invalid, World, suggest,
};
use trefoil_save::News;

use crate::{Engine, Scripts};
pub use edit::Edit;
use message::Message;

/// Something from outside. New kinds go at the end: replays store the position.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Entry {
    Action {
        player: u32,
        action: Arc<str>,
        value: ActionValue,
    },
    Swap(#[serde(with = "trefoil_core::as_json")] Box<Scripts>),
    Message(Message),
    Edit(#[serde(with = "trefoil_core::as_json")] Edit),
    Redefine(#[serde(with = "trefoil_core::as_json")] DefinitionFiles),
    Ui(#[serde(with = "trefoil_core::as_json")] trefoil_ui::Action),
    Saves(News),
    /// All the definitions, where `Redefine` has those that changed.
    Define(#[serde(with = "trefoil_core::as_json")] DefinitionFiles),
}

impl Entry {
    /// Whether it waits for the start of its tick. The rest may come in straight after the last.
    pub fn is_input(&self) -> bool {
        matches!(self, Self::Action { .. } | Self::Message(_) | Self::Saves(News::Found(..)))
    }

    fn value_of(&self, name: &str) -> Option<ActionValue> {
        match self {
            Self::Action { player: 0, action, value } if **action == *name => Some(*value),
            _ => None,
        }
    }

    pub fn message(&self) -> Option<&Message> {
        if let Self::Message(message) = self { Some(message) } else { None }
    }
}

impl Engine {
    /// Gives an action a value from the next tick on.
    pub fn set_action(&mut self, player: u32, action: impl Into<Arc<str>>, value: ActionValue) {
        self.post(self.world.tick(), Entry::Action { player, action: action.into(), value });
    }

    /// Replaces the scripts before the next tick. All state stays.
    pub fn swap_scripts(&mut self, scripts: Scripts) {
        self.post(self.world.tick(), Entry::Swap(Box::new(scripts)));
    }

    /// Plays an input file: a list of `{ "tick", "action", "value" }`, each of which may name a
    /// `player`, and of `{ "tick", "event", "values" }`, in any order. Ticks count from the start of
    /// the game, also after a restore.
    pub fn play_inputs(&mut self, inputs: &Value) -> Result<(), Invalid> {
        self.read_inputs(inputs)?.into_iter().for_each(|(tick, entry)| self.post(tick, entry));
        Ok(())
    }

    /// What [`Engine::play_inputs`] would refuse.
    pub fn check_inputs(&self, inputs: &Value) -> Result<(), Invalid> {
        self.read_inputs(inputs).map(drop)
    }

    fn read_inputs(&self, inputs: &Value) -> Result<Vec<(u32, Entry)>, Invalid> {
        let inputs = inputs.as_array().ok_or_else(|| malformed("The inputs are not a list."))?;
        let read = |(index, input)| {
            read_input(input, &self.world).map_err(|fault| fault.under_index(index))
        };
        inputs.iter().enumerate().map(read).collect()
    }

    /// A replay or a revisit has its own log, and hears nothing else until it ends.
    pub(crate) fn post(&mut self, tick: u32, entry: Entry) {
        let is_free = self.replay_ticks_left().is_none_or(|left| tick >= self.world.tick() + left);
        if is_free && !self.is_revisiting() {
            self.inbox.entry(tick).or_default().push(entry);
        }
    }

    /// Lets in at once, between two ticks, an entry that is not input. A replay lets it in at the
    /// start of the next tick, which comes to the same.
    pub(crate) fn enter_now(&mut self, entry: Entry) {
        self.post(self.world.tick(), entry);
        if !self.is_in_tick() && self.replay_ticks_left().is_none_or(|left| left == 0) {
            self.admit(|entry| !entry.is_input());
        }
    }

    /// Whether something is due that is worth a tick in a pause. Actions and messages are not: they
    /// may come on every frame.
    pub fn has_news(&self) -> bool {
        let mut due = self.inbox.range(..=self.world.tick()).flat_map(|(_, due)| due);
        due.any(|entry| !matches!(entry, Entry::Action { .. } | Entry::Message(_)))
    }

    /// How many actions and messages wait for their ticks.
    pub fn waiting_inputs(&self) -> usize {
        self.inbox.values().flatten().filter(|entry| entry.is_input()).count()
    }

    /// The last tick for which an action or a message waits.
    pub fn last_input_tick(&self) -> Option<u32> {
        self.inbox
            .iter()
            .rev()
            .find(|(_, due)| due.iter().any(Entry::is_input))
            .map(|(&tick, _)| tick)
    }

    /// Throws away the actions and messages that wait.
    pub fn cancel_inputs(&mut self) {
        self.cancel(Entry::is_input);
    }

    /// The values that wait for an action of the first player, each with its tick.
    pub fn waiting_values(&self, name: &str) -> impl Iterator<Item = (u32, ActionValue)> {
        let waiting =
            self.inbox.iter().flat_map(|(&tick, due)| due.iter().map(move |it| (tick, it)));
        waiting.filter_map(move |(tick, entry)| Some((tick, entry.value_of(name)?)))
    }

    /// Puts `values`, by tick, in the place of those that wait for an action of the first player.
    pub fn plan_values(&mut self, name: &str, values: &BTreeMap<u32, ActionValue>) {
        self.cancel(|entry| entry.value_of(name).is_some());
        for (&tick, &value) in values {
            self.post(tick, Entry::Action { player: 0, action: name.into(), value });
        }
    }

    /// Has `scripts` run from now on, whatever swaps were to come. Whether they are new.
    pub fn settle_scripts(&mut self, scripts: Scripts) -> bool {
        self.cancel(|entry| matches!(entry, Entry::Swap(_)));
        let is_new = scripts != self.scripts;
        if is_new {
            self.swap_scripts(scripts);
            self.admit(|entry| !entry.is_input());
        }
        is_new
    }

    fn cancel(&mut self, is_doomed: impl Fn(&Entry) -> bool) {
        self.inbox.values_mut().for_each(|due| due.retain(|entry| !is_doomed(entry)));
    }

    /// Lets in all that is due, and writes it down if a recording is being made.
    pub(crate) fn admit_entries(&mut self) {
        self.repeat_entries(|_| true);
        self.admit(|_| true);
    }

    fn admit(&mut self, is_wanted: fn(&Entry) -> bool) {
        let (tick, mut left, mut emptied) = (self.world.tick(), Vec::new(), None);
        while let Some(due) = self.inbox.first_entry().filter(|due| *due.key() <= tick) {
            let mut due = due.remove();
            for entry in due.drain(..) {
                match is_wanted(&entry).then(|| self.apply(&entry)) {
                    Some(Ok(())) => self.record_entry(entry),
                    Some(Err(problem)) => self.world.report(problem),
                    None => left.push(entry),
                }
            }
            emptied = Some(due);
        }
        self.inbox.extend((!left.is_empty()).then_some((tick, left)));
        // A player who looks around sends an action for every tick, so the next gets this room.
        if let Some((next, emptied)) = tick.checked_add(1).zip(emptied) {
            self.inbox.entry(next).or_insert(emptied);
        }
    }

    pub(crate) fn apply(&mut self, entry: &Entry) -> Result<(), Diagnostic> {
        match entry {
            Entry::Action { player, action, value } => {
                self.world.input.set(*player, action, *value)
            }
            Entry::Swap(scripts) => {
                self.world.declare(&scripts.schemas)?;
                self.world.forget_problems();
                self.use_scripts(Scripts::clone(scripts));
                self.scripts_swapped();
            }
            // One that is refused is recorded too, since it may have stored some of its strings.
            Entry::Message(message) => {
                message.emit(&mut self.world).unwrap_or_else(|fault| self.world.report(fault));
            }
            // Only a replay comes here, and whoever made the edit heard then if it was refused.
            Entry::Edit(edit) => _ = self.make(edit),
            Entry::Define(files) => {
                let changes = crate::definitions::changes(self.world.definitions(), files);
                return self.apply(&Entry::Redefine(changes));
            }
            Entry::Redefine(changes) => {
                self.world.with_state(|_, state: &mut Definitions| state.change(changes));
            }
            Entry::Saves(news) => self.hear_saves(news),
            Entry::Ui(action) => {
                action.apply(&mut self.world).unwrap_or_else(|fault| self.world.report(fault));
            }
        }
        Ok(())
    }
}

fn read_input(input: &Value, world: &World) -> Result<(u32, Entry), Invalid> {
    let members = input.as_object().ok_or_else(|| malformed("This input is not an object."))?;
    let is_message = members.contains_key("event");
    let keys: &[&str] = if is_message {
        &["tick", "event", "values"]
    } else {
        &["tick", "action", "value", "player"]
    };
    if let Some(key) = members.keys().find(|key| !keys.contains(&key.as_str())) {
        let cause = format!("An input has no \"{key}\".");
        return Err(Invalid::new("T0604", cause, suggest(key, keys.iter().copied())).under_key(key));
    }
    let wrong = |key: &str, expected: &str| {
        malformed(&format!("This input's {key} is not {expected}.")).under_key(key)
    };
    let count = |key: &str| {
        let count = input[key].as_u64().and_then(|count| u32::try_from(count).ok());
        count.ok_or_else(|| wrong(key, "a whole number from 0 up"))
    };
    if is_message {
        let event = input["event"].as_str().ok_or_else(|| wrong("event", "a name"))?;
        let message =
            Message::new(world.registry(), event, members.get("values").unwrap_or(&json!({})))?;
        return Ok((count("tick")?, Entry::Message(message)));
    }
    let action = input["action"].as_str().ok_or_else(|| wrong("action", "a name"))?;
    world
        .input
        .map()
        .check_action(action)
        .map_err(|fault| Invalid::new("T0604", fault.cause, fault.remedy).under_key("action"))?;
    let value = ActionValue::from_json(&input["value"])
        .ok_or_else(|| wrong("value", "true, false, a number or [x, y]"))?;
    let player = if members.contains_key("player") { count("player")? } else { 0 };
    Ok((count("tick")?, Entry::Action { player, action: action.into(), value }))
}

fn malformed(cause: &str) -> Invalid {
    let remedy = r#"Write a list such as [{ "tick": 0, "action": "move", "value": [0, 1] }]."#;
    Invalid::new("T0604", cause, remedy)
}
