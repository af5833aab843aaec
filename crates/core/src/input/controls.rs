//! Turns what devices do between ticks into the actions of each tick. It sits outside the
//! simulation: only its results are logged, so a replay needs neither devices nor bindings.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec2;

use super::devices;
use crate::{ActionValue, Input};

/// How far a stick must lean before it counts.
const DEAD_ZONE: f32 = 0.15;

#[derive(Default)]
struct Control {
    /// Where it is, or for a relative control how far it has moved and not been handed on.
    value: Vec2,
    /// A press that no tick has seen, kept so that a tap between two ticks is not lost.
    unseen: Option<Vec2>,
}

/// The state of one player's devices. X is to the right, and Y is up or forward.
#[derive(Default)]
pub struct Controls {
    controls: BTreeMap<String, Control>,
}

impl Controls {
    /// Notes where a button or a stick is, or how far a mouse or a finger has moved.
    pub fn report(&mut self, name: &str, value: Vec2) {
        if !value.is_finite() {
            return;
        }
        let control = self.controls.entry(name.to_owned()).or_default();
        if devices::is_relative(name) {
            control.value += value;
        } else if devices::drifts(name) {
            let lean = ((value.length() - DEAD_ZONE) / (1.0 - DEAD_ZONE)).clamp(0.0, 1.0);
            control.value = value.normalize_or_zero() * lean;
        } else {
            control.unseen = if value == Vec2::ZERO { control.unseen } else { Some(value) };
            control.value = value;
        }
    }

    /// Lets go of everything, as when the page loses the keyboard.
    pub fn release_all(&mut self) {
        self.controls.clear();
    }

    /// Drops the taps and the movement that no tick has seen. What is held stays held.
    pub fn forget_unseen(&mut self) {
        self.controls.retain(|name, control| {
            control.unseen = None;
            !devices::is_relative(name)
        });
    }

    /// The actions that differ, for the next tick, from what `player` has in `input`. Movement of
    /// a mouse or finger is shared evenly among the `ticks` that the frame still has to run.
    pub fn sample(&mut self, input: &Input, player: u32, ticks: u32) -> Vec<(String, ActionValue)> {
        if self.controls.is_empty() && input.is_at_rest(player) {
            return Vec::new();
        }
        let values = self.take_values(ticks.max(1));
        let map = input.map();
        // For each action: the part that is capped at a length of 1, and the part that is not.
        let mut sums: BTreeMap<&str, [Vec2; 2]> =
            map.actions().into_iter().map(|action| (action, [Vec2::ZERO; 2])).collect();
        let mut claimed = BTreeSet::new();
        for context in input.contexts().iter().rev().filter_map(|name| map.contexts.get(name)) {
            for (action, bindings) in &context.actions {
                for binding in bindings.iter().filter(|binding| !claimed.contains(&binding.control))
                {
                    let value = values.get(&binding.control).copied().unwrap_or_default();
                    let capped = binding.unit && !devices::is_relative(&binding.control);
                    sums.entry(action).or_default()[usize::from(!capped)] +=
                        binding.x * value.x + binding.y * value.y;
                }
            }
            if context.blocks {
                break;
            }
            claimed.extend(context.actions.values().flatten().map(|binding| &binding.control));
        }
        sums.into_iter()
            .map(|(name, [capped, free])| {
                (name, ActionValue::new(capped.clamp_length_max(1.0) + free))
            })
            .filter(|&(name, value)| value != input.value(player, name))
            .map(|(name, value)| (name.to_owned(), value))
            .collect()
    }

    fn take_values(&mut self, ticks: u32) -> BTreeMap<String, Vec2> {
        let mut values = BTreeMap::new();
        self.controls.retain(|name, control| {
            let mut value = control.unseen.take().unwrap_or(control.value);
            if devices::is_relative(name) {
                value /= ticks as f32;
                control.value -= value;
            }
            values.insert(name.clone(), value);
            control.value != Vec2::ZERO
        });
        values
    }
}
