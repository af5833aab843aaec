//! Named actions. The simulation sees only these, quantised, and never a device: [`Controls`]
//! turns devices into actions outside it, and the log carries them in.

mod controls;
mod devices;
mod map;
mod pointer;

use std::collections::BTreeMap;

use glam::Vec2;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use controls::Controls;
pub use map::InputMap;
pub use pointer::PointerPhase;

use crate::{Diagnostic, Digest, suggest};

/// Steps in one unit of an action.
const RESOLUTION: f32 = 1024.0;
/// The greatest value of an action, within which every step is exact in an `f32`.
const LIMIT: f32 = 4096.0;
const MAX_STACKED_CONTEXTS: usize = 64;
/// The aspect of a picture that no input has described.
const USUAL_ASPECT: f32 = 16.0 / 9.0;

/// The value of an action: two axes in steps of 1/1024. A button is 0 or 1 on the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ActionValue(pub [i32; 2]);

impl ActionValue {
    /// The nearest value to `axes`.
    pub fn new(axes: Vec2) -> Self {
        Self(axes.to_array().map(|axis| (axis.clamp(-LIMIT, LIMIT) * RESOLUTION).round() as i32))
    }

    /// Reads `true`, `false`, a number or `[x, y]`.
    pub fn from_json(value: &Value) -> Option<Self> {
        let axis = |value: &Value| value.as_f64().map(|axis| axis as f32);
        Some(Self::new(match value {
            Value::Bool(held) => Vec2::X * f32::from(*held),
            Value::Array(axes) if axes.len() == 2 => Vec2::new(axis(&axes[0])?, axis(&axes[1])?),
            _ => Vec2::X * axis(value)?,
        }))
    }

    /// Both axes.
    pub fn axes(self) -> Vec2 {
        Vec2::new(self.0[0] as f32, self.0[1] as f32) / RESOLUTION
    }

    /// Whether the action is at least half on.
    pub fn is_held(self) -> bool {
        self.axes().length_squared() >= 0.25
    }
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Action {
    value: ActionValue,
    was_held: bool,
}

impl Action {
    fn is_at_rest(&self) -> bool {
        self.value == ActionValue::default()
    }
}

/// The part of the input that is simulation state.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Held {
    /// By player, and then by name. An action at rest counts as if it were not here.
    players: BTreeMap<u32, BTreeMap<String, Action>>,
    /// The active contexts, topmost last.
    contexts: Vec<String>,
}

/// The players' actions in this tick, and the stack of contexts that decides what devices mean.
#[derive(Clone)]
pub struct Input {
    map: InputMap,
    pub(crate) held: Held,
}

impl Default for Input {
    fn default() -> Self {
        Self::new(InputMap::default())
    }
}

impl Input {
    /// No action held, and only the base context active.
    pub fn new(map: InputMap) -> Self {
        let contexts = vec![map::BASE_CONTEXT.to_owned()];
        Self { map, held: Held { players: BTreeMap::new(), contexts } }
    }

    /// The actions and their bindings.
    pub fn map(&self) -> &InputMap {
        &self.map
    }

    /// Gives an action a value, which holds until the next.
    pub fn set(&mut self, player: u32, action: &str, value: ActionValue) {
        let actions = self.held.players.entry(player).or_default();
        match actions.get_mut(action) {
            Some(known) => known.value = value,
            None => _ = actions.insert(action.to_owned(), Action { value, was_held: false }),
        }
    }

    /// An action's value. Players are numbered from 0.
    pub fn value(&self, player: u32, action: &str) -> ActionValue {
        self.action(player, action).value
    }

    /// Both axes of an action.
    pub fn axes(&self, player: u32, action: &str) -> Vec2 {
        self.value(player, action).axes()
    }

    /// Whether an action is on.
    pub fn held(&self, player: u32, action: &str) -> bool {
        self.value(player, action).is_held()
    }

    /// Whether an action came on in this tick.
    pub fn pressed(&self, player: u32, action: &str) -> bool {
        let action = self.action(player, action);
        action.value.is_held() && !action.was_held
    }

    /// Whether an action went off in this tick.
    pub fn released(&self, player: u32, action: &str) -> bool {
        let action = self.action(player, action);
        !action.value.is_held() && action.was_held
    }

    /// Where the pointer is, with the picture's edges at −1 and 1. Refused if it is not recorded.
    pub fn pointer(&self, player: u32) -> Result<Vec2, Diagnostic> {
        self.map.check_pointer().map(|()| self.axes(player, map::POINTER_POSITION))
    }

    /// The width of a player's picture over its height.
    pub fn aspect(&self, player: u32) -> f32 {
        let aspect = self.axes(player, map::POINTER_ASPECT).x;
        if aspect > 0.0 { aspect } else { USUAL_ASPECT }
    }

    /// Whether a click may capture the mouse: no context that is heard points, taps or swipes.
    pub fn captures_mouse(&self) -> bool {
        !self.heard().any(|context| {
            let mut bindings = context.actions.values().flatten();
            context.pointer || bindings.any(|binding| devices::is_pointing(&binding.control))
        })
    }

    /// The active contexts, topmost last.
    pub fn contexts(&self) -> &[String] {
        &self.held.contexts
    }

    /// Puts a context on top, from the next tick's input on.
    pub fn push_context(&mut self, name: &str) -> Result<(), Diagnostic> {
        if !self.map.contexts().any(|known| known == name) {
            let cause = format!("The input map has no context \"{name}\".");
            return Err(Diagnostic::error("T0213", cause, suggest(name, self.map.contexts())));
        }
        if self.held.contexts.len() == MAX_STACKED_CONTEXTS {
            let cause = format!("{MAX_STACKED_CONTEXTS} input contexts are stacked already.");
            return Err(Diagnostic::error("T0213", cause, "Pop each context that you push."));
        }
        self.held.contexts.push(name.to_owned());
        Ok(())
    }

    /// Takes the topmost context off. The base context stays.
    pub fn pop_context(&mut self) {
        if self.held.contexts.len() > 1 {
            self.held.contexts.pop();
        }
    }

    pub(crate) fn end_tick(&mut self) {
        for action in self.held.players.values_mut().flat_map(BTreeMap::values_mut) {
            action.was_held = action.value.is_held();
        }
    }

    pub(crate) fn hash(&self) -> u64 {
        let mut digest = Digest::default();
        for (&player, actions) in &self.held.players {
            let moved = actions.iter().filter(|(_, action)| !action.is_at_rest());
            for (name, Action { value: ActionValue([x, y]), .. }) in moved {
                digest.add(player).text(name).add(*x as u32).add(*y as u32);
            }
        }
        for context in &self.held.contexts {
            digest.text(context);
        }
        digest.finish()
    }

    /// The active contexts from the top down, as far as the first that blocks.
    fn heard(&self) -> impl Iterator<Item = &map::Context> {
        let stack = self.held.contexts.iter().rev().filter_map(|name| self.map.contexts.get(name));
        let mut is_blocked = false;
        stack.take_while(move |context| !std::mem::replace(&mut is_blocked, context.blocks))
    }

    fn is_at_rest(&self, player: u32) -> bool {
        self.held.players.get(&player).is_none_or(|it| it.values().all(Action::is_at_rest))
    }

    fn action(&self, player: u32, name: &str) -> Action {
        let actions = self.held.players.get(&player);
        actions.and_then(|actions| actions.get(name)).copied().unwrap_or_default()
    }
}
