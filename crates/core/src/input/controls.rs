//! Turns what devices do between ticks into the actions of each tick. It sits outside the
//! simulation: only its results are logged, so a replay needs neither devices nor bindings.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec2;

use super::devices;
use super::map::{POINTER_ASPECT, POINTER_POSITION};
use super::pointer::Pointer;
use crate::{ActionValue, Input, PointerPhase};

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
    pointer: Pointer,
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

    /// Notes what the mouse or the finger `id` did, in CSS pixels from the picture's middle.
    pub fn point(&mut self, id: i32, phase: PointerPhase, position: Vec2) {
        if position.is_finite() {
            let was_down = self.pointer.is_down();
            self.pointer.report(id, phase, position);
            if self.pointer.is_down() != was_down {
                self.report(devices::POINTER_PRESS, Vec2::X * f32::from(!was_down));
            }
        }
    }

    /// Notes the picture's size, in CSS pixels.
    pub fn set_picture_size(&mut self, size: Vec2) {
        self.pointer.size = size;
    }

    /// Lets go of everything, as when the page loses the keyboard.
    pub fn release_all(&mut self) {
        self.controls.clear();
        self.pointer.release();
    }

    /// Drops the taps and the movement that no tick has seen. What is held stays held.
    pub fn forget_unseen(&mut self) {
        self.pointer.forget_gestures();
        self.controls.retain(|name, control| {
            control.unseen = None;
            !devices::is_relative(name)
        });
    }

    /// The actions that differ, for the next tick, from what `player` has in `input`. Movement of
    /// a mouse or finger is shared evenly among the `ticks` that the frame still has to run.
    pub fn sample(&mut self, input: &Input, player: u32, ticks: u32) -> Vec<(String, ActionValue)> {
        let map = input.map();
        let is_idle = self.controls.is_empty() && self.pointer.is_idle();
        if is_idle && input.is_at_rest(player) && !map.has_pointer() {
            return Vec::new();
        }
        let values = self.take_values(ticks.max(1));
        // For each action: the part that is capped at a length of 1, and the part that is not.
        let mut sums: BTreeMap<&str, [Vec2; 2]> =
            map.actions().into_iter().map(|action| (action, [Vec2::ZERO; 2])).collect();
        let mut claimed = BTreeSet::new();
        for context in input.heard() {
            for (action, bindings) in &context.actions {
                for binding in bindings.iter().filter(|binding| !claimed.contains(&binding.control))
                {
                    let value = values.get(&binding.control).copied().unwrap_or_default();
                    let capped = binding.unit && !devices::is_relative(&binding.control);
                    sums.entry(action).or_default()[usize::from(!capped)] +=
                        binding.x * value.x + binding.y * value.y;
                }
            }
            claimed.extend(context.actions.values().flatten().map(|binding| &binding.control));
        }
        sums.into_iter()
            .map(|(name, [capped, free])| (name, capped.clamp_length_max(1.0) + free))
            .chain(self.pointer_actions(input).into_iter().flatten())
            .map(|(name, axes)| (name, ActionValue::new(axes)))
            .filter(|&(name, value)| value != input.value(player, name))
            .map(|(name, value)| (name.to_owned(), value))
            .collect()
    }

    fn pointer_actions(&self, input: &Input) -> [Option<(&'static str, Vec2)>; 2] {
        let Some((position, aspect)) = self.pointer.place() else { return [None; 2] };
        [
            input.heard().any(|context| context.pointer).then_some((POINTER_POSITION, position)),
            input.map().has_pointer().then_some((POINTER_ASPECT, Vec2::X * aspect)),
        ]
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
        values.extend(self.pointer.take_gesture().map(|name| (name.to_owned(), Vec2::X)));
        values
    }
}
