//! Stands between the devices and the game. While a menu is open, presses steer that and never reach
//! the game, not even once it has closed. Otherwise they pass, as the player has remapped them.

use std::sync::Arc;

use trefoil_core::glam::Vec2;
use trefoil_core::{ActionValue, InputMap, World};

use super::View;
use super::page::{action_label, control_label};
use super::settings::{family, is_button};
use crate::{Action, Hold, hold, stack};

/// How long a direction is held before it repeats, and how long between repeats.
const REPEAT_SECONDS: [f32; 2] = [0.4, 0.11];
/// How far a stick must lean to count as a direction, and how far to go on counting.
const LEAN: [f32; 2] = [0.6, 0.4];
const WAYS: [(&str, Vec2); 4] =
    [("Up", Vec2::Y), ("Down", Vec2::NEG_Y), ("Left", Vec2::NEG_X), ("Right", Vec2::X)];

#[derive(Default)]
pub(super) struct Gate {
    /// The buttons that are down, each with whether the game is kept from hearing it.
    down: Vec<(String, bool)>,
    /// The button that gave the last direction, that direction, and the seconds until it repeats.
    repeat: Option<(String, &'static str, f32)>,
    /// Where the page is to move the focus, or "Accept".
    pub moves: Vec<&'static str>,
    /// The actions that buttons on the screen hold, each with whether it has been let go.
    held: Vec<(String, bool)>,
}

impl Gate {
    pub fn pass_time(&mut self, seconds: f32) {
        self.repeat.take_if(|(button, ..)| !self.down.iter().any(|it| it.0 == *button));
        if let Some((_, way, left)) = &mut self.repeat {
            *left -= seconds;
            if *left <= 0.0 {
                *left = REPEAT_SECONDS[1];
                self.moves.push(way);
            }
        }
    }
}

impl View {
    /// Hears a device's control, and gives the control that the game is to hear in its place.
    pub fn control<'a>(&'a mut self, world: &World, name: &'a str, value: Vec2) -> Option<&'a str> {
        let in_menu = hold(world) != Hold::Free;
        if value.length_squared() > 0.25 && name != "MouseMove" {
            let kinds = [("Gamepad", "gamepad"), ("Touch", "touch")];
            let kind = kinds.into_iter().find(|(start, _)| name.starts_with(start));
            let device = kind.map_or("keyboard", |kind| kind.1);
            if self.page.told["device"] != device {
                self.tell("device", device.into());
            }
        }
        for (way, axis) in WAYS.into_iter().filter(|_| name == "GamepadLeftStick") {
            let was_down = self.gate.down.iter().any(|it| it.0 == way);
            self.button(world, way, value.dot(axis) > LEAN[usize::from(was_down)], in_menu);
        }
        let is_kept = is_button(name) && self.button(world, name, value.x > 0.5, in_menu);
        (!in_menu && !is_kept).then(|| self.page.settings.meant(name))
    }

    /// Lets go of everything, as when the page loses the keyboard.
    pub fn release(&mut self) {
        self.gate = Gate::default();
    }

    /// Notes that a button on the screen holds an action, or has let it go.
    pub fn hold_action(&mut self, action: &str, is_down: bool) {
        let held = &mut self.gate.held;
        match held.iter_mut().find(|held| held.0 == action) {
            Some(held) => held.1 = !is_down,
            None => held.extend(is_down.then(|| (action.to_owned(), false))),
        }
    }

    /// Lays the actions that buttons hold over the `changes` that devices ask of the next tick. A
    /// press that began and ended since the last tick lasts for this one.
    pub fn add_held(&mut self, world: &World, changes: &mut Vec<(Arc<str>, ActionValue)>) {
        self.gate.held.retain(|(action, is_over)| {
            let is_on = world.input.held(0, action);
            if !(is_on && *is_over) {
                changes.retain(|change| *change.0 != **action);
                changes
                    .extend((!is_on).then(|| (action.as_str().into(), ActionValue::new(Vec2::X))));
            }
            !is_over
        });
    }

    /// Whether the game is kept from hearing this button.
    fn button(&mut self, world: &World, name: &str, is_down: bool, in_menu: bool) -> bool {
        match (self.gate.down.iter().position(|it| it.0 == name), is_down) {
            (Some(at), true) => self.gate.down[at].1,
            (Some(at), false) => self.gate.down.remove(at).1,
            (None, false) => false,
            (None, true) => {
                let is_kept = in_menu || self.asks_for_pause(world, name);
                self.gate.down.push((name.to_owned(), is_kept));
                match self.page.rebinding.clone() {
                    _ if !in_menu => self.actions.extend(is_kept.then_some(Action::Pause)),
                    Some(meant) => self.rebind(world, &meant, name),
                    None => self.steer(world, name),
                }
                is_kept
            }
        }
    }

    /// Only a launched game has a pause menu, and one that binds one of these keeps it.
    fn asks_for_pause(&self, world: &World, name: &str) -> bool {
        self.page.told["launched"] == true
            && matches!(name, "Escape" | "GamepadStart")
            && !world.input.map().bindings().any(|(_, control, _)| control == name)
    }

    fn steer(&mut self, world: &World, name: &str) {
        let library = stack::library(world);
        let is_sticky = stack::top_menu(world, &library).is_some_and(|it| it.root.is("sticky"));
        let way = name.trim_start_matches("Arrow").trim_start_matches("Gamepad");
        match WAYS.into_iter().find(|it| it.0 == way) {
            Some((way, _)) => {
                self.gate.moves.push(way);
                self.gate.repeat = Some((name.to_owned(), way, REPEAT_SECONDS[0]));
            }
            None if matches!(way, "Escape" | "B" | "Start") && !is_sticky => {
                self.actions.push(Action::Back);
            }
            None if matches!(way, "Enter" | "Space" | "A" | "Start") => {
                self.gate.moves.push("Accept")
            }
            None => {}
        }
    }

    /// A control that cannot stand in for `meant`, such as Escape, gives the change up.
    fn rebind(&mut self, world: &World, meant: &str, pressed: &str) {
        (self.page.rebinding, self.facts) = (None, None);
        if family(pressed) != family(meant) || !InputMap::controls().iter().any(|it| it == pressed)
        {
            return;
        }
        let displaced = self.page.settings.rebind(meant, pressed);
        self.has_new_settings = true;
        let mut bindings = world.input.map().bindings();
        if let Some((action, _, way)) = bindings.find(|it| it.1 == displaced && it.1 != meant) {
            let library = stack::library(world);
            let speech = super::speech(world, &library);
            let control = control_label(self.page.settings.pressed(&displaced), &speech);
            let text = format!("{}: {control}", action_label(action, way, &speech));
            self.page.toast(&format!("{} {text}", speech.say("controls.swapped")), "plain", 4.0);
        }
    }
}
