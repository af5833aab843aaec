//! Turns what devices do between ticks into the actions of each tick. It sits outside the
//! simulation: only its results are logged, so a replay needs neither devices nor bindings.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec2;

use super::devices;
use super::map::{Context, POINTER_ASPECT, POINTER_POSITION};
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
    /// What the tick that is being sampled gets of it.
    share: Vec2,
}

/// The state of one player's devices. X is to the right, and Y is up or forward.
#[derive(Default)]
pub struct Controls {
    controls: BTreeMap<String, Control>,
    pointer: Pointer,
    /// The swipe or tap of the tick that is being sampled.
    gesture: Option<&'static str>,
    /// The name of each action that has changed so far, which its later changes share.
    names: Vec<Arc<str>>,
    changes: Vec<(Arc<str>, ActionValue)>,
}

impl Controls {
    /// Notes where a button or a stick is, or how far a mouse or a finger has moved.
    pub fn report(&mut self, name: &str, value: Vec2) {
        if !value.is_finite() {
            return;
        }
        let control = match self.controls.get_mut(name) {
            Some(known) => known,
            None => self.controls.entry(name.to_owned()).or_default(),
        };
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
    pub fn sample(
        &mut self,
        input: &Input,
        player: u32,
        ticks: u32,
    ) -> &mut Vec<(Arc<str>, ActionValue)> {
        self.changes.clear();
        let is_moved = self.take_shares(ticks.max(1));
        if is_moved || !input.is_at_rest(player) {
            for action in input.map().contexts.values().flat_map(|it| it.actions.keys()) {
                self.offer(input, player, action, self.axes(input, action));
            }
        }
        for (action, axes) in self.pointer_actions(input).into_iter().flatten() {
            self.offer(input, player, action, axes);
        }
        &mut self.changes
    }

    /// Lists an action's value, once, if it is a new one.
    fn offer(&mut self, input: &Input, player: u32, action: &str, axes: Vec2) {
        let value = ActionValue::new(axes);
        if value == input.value(player, action) || self.changes.iter().any(|it| *it.0 == *action) {
            return;
        }
        let known = self.names.iter().position(|name| **name == *action).unwrap_or_else(|| {
            self.names.push(action.into());
            self.names.len() - 1
        });
        self.changes.push((Arc::clone(&self.names[known]), value));
    }

    /// What the controls make of an action. A control belongs to the topmost context that binds it.
    fn axes(&self, input: &Input, action: &str) -> Vec2 {
        let (mut capped, mut free) = (Vec2::ZERO, Vec2::ZERO);
        for (depth, context) in input.heard().enumerate() {
            for binding in context.actions.get(action).into_iter().flatten() {
                let (control, value) = (&binding.control, self.share_of(&binding.control));
                let binds =
                    |it: &Context| it.actions.values().flatten().any(|it| it.control == *control);
                if value == Vec2::ZERO || input.heard().take(depth).any(binds) {
                    continue;
                }
                let is_capped = binding.unit && !devices::is_relative(control);
                *(if is_capped { &mut capped } else { &mut free }) +=
                    binding.x * value.x + binding.y * value.y;
            }
        }
        capped.clamp_length_max(1.0) + free
    }

    fn share_of(&self, control: &str) -> Vec2 {
        if self.gesture == Some(control) {
            return Vec2::X;
        }
        self.controls.get(control).map_or(Vec2::ZERO, |control| control.share)
    }

    fn pointer_actions(&self, input: &Input) -> [Option<(&'static str, Vec2)>; 2] {
        let Some((position, aspect)) = self.pointer.place() else { return [None; 2] };
        [
            input.heard().any(|context| context.pointer).then_some((POINTER_POSITION, position)),
            input.map().has_pointer().then_some((POINTER_ASPECT, Vec2::X * aspect)),
        ]
    }

    /// Gives each control its share of the next tick, and says whether any has one.
    fn take_shares(&mut self, ticks: u32) -> bool {
        for (name, control) in &mut self.controls {
            control.share = control.unseen.take().unwrap_or(control.value);
            if devices::is_relative(name) {
                control.share /= ticks as f32;
                control.value -= control.share;
            }
        }
        self.gesture = self.pointer.take_gesture();
        self.gesture.is_some() || self.controls.values().any(|it| it.share != Vec2::ZERO)
    }
}
