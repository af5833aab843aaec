//! The player's settings. Only what the player chose is kept, so the rest follows the system.

use serde_json::Value;
use trefoil_quality::{AUTO, Tier};

use super::View;
use crate::element::{items, members, text};
use crate::language::base;
use crate::library::Library;

pub(crate) const VOLUMES: [&str; 3] = ["master", "music", "effects"];
const SWITCHES: [&str; 2] = ["subtitles", "reducedMotion"];

#[derive(Default)]
pub(crate) struct Settings {
    chosen: Value,
    /// Each control that stands in for another, and that other. No two stand in for the same.
    swaps: Vec<(String, String)>,
    /// The quality that the player has just picked, until the page takes it.
    pub picked_quality: Option<&'static str>,
}

impl View {
    /// The player's choice of quality among the settings that were kept, or empty text. It needs no
    /// view, since the picture starts before the screens do.
    pub fn saved_quality(settings: &str) -> String {
        text(&Settings::read(settings).chosen["quality"]).to_owned()
    }
}

impl Settings {
    /// Takes all that is sound of what [`Self::to_json`] once gave.
    pub fn read(json: &str) -> Self {
        let (kept, mut settings) =
            (serde_json::from_str(json).unwrap_or_default(), Self::default());
        members(&kept).for_each(|(name, value)| settings.choose(name, value));
        for (pressed, meant) in members(&kept["controls"]) {
            if family(pressed).is_some() && family(pressed) == family(text(meant)) {
                settings.rebind(text(meant), pressed);
            }
        }
        Self { picked_quality: None, ..settings }
    }

    pub fn to_json(&self) -> String {
        let mut kept = self.chosen.clone();
        self.swaps.iter().for_each(|(it, meant)| kept["controls"][it] = meant.as_str().into());
        kept.to_string()
    }

    /// A value of the wrong kind changes nothing.
    pub fn choose(&mut self, name: &str, value: &Value) {
        let fits = match value {
            Value::Number(volume) => {
                VOLUMES.contains(&name)
                    && volume.as_f64().is_some_and(|it| (0.0..=1.0).contains(&it))
            }
            Value::Bool(_) => SWITCHES.contains(&name),
            Value::String(choice) if name == "quality" => {
                let known = Tier::named(choice).map(Tier::name);
                self.picked_quality = known.or((choice == AUTO).then_some(AUTO));
                self.picked_quality.is_some()
            }
            Value::String(_) => name == "language",
            _ => false,
        };
        if fits {
            self.chosen[name] = value.clone();
        }
    }

    /// Every setting. `system` has the `reducedMotion` and the `languages` that the browser asks for.
    pub fn in_force(&self, system: &Value, library: &Library) -> Value {
        let mut all = Value::Null;
        VOLUMES.into_iter().for_each(|name| all[name] = 1.into());
        SWITCHES.into_iter().for_each(|name| all[name] = (system[name] == true).into());
        all["quality"] = AUTO.into();
        members(&self.chosen).for_each(|(name, value)| all[name] = value.clone());
        let offered = || library.tables.iter().map(|table| table.language.as_str());
        let offer = |wish| {
            let (exact, related) = (|it: &&str| *it == wish, |it: &&str| base(it) == base(wish));
            offered().find(exact).or_else(|| offered().find(related))
        };
        let wishes = [&self.chosen["language"]].into_iter().chain(items(&system["languages"]));
        all["language"] =
            wishes.map(text).find_map(offer).or(offered().next()).unwrap_or("en").into();
        all
    }

    /// The control that the game hears when the player presses `pressed`.
    pub fn meant<'a>(&'a self, pressed: &'a str) -> &'a str {
        self.swaps.iter().find(|swap| swap.0 == pressed).map_or(pressed, |swap| &swap.1)
    }

    /// The control that the player presses for the game to hear `meant`.
    pub fn pressed<'a>(&'a self, meant: &'a str) -> &'a str {
        self.swaps.iter().find(|swap| swap.1 == meant).map_or(meant, |swap| &swap.0)
    }

    /// Makes `pressed` do the work of `meant`. The two change places, so no action is left without
    /// a control. Gives what `pressed` used to stand for.
    pub fn rebind(&mut self, meant: &str, pressed: &str) -> String {
        let (freed, displaced) = (self.pressed(meant).to_owned(), self.meant(pressed).to_owned());
        if freed != pressed {
            self.swaps.retain(|swap| swap.0 != pressed && swap.0 != freed);
            self.swaps.extend([(pressed.to_owned(), meant.to_owned()), (freed, displaced.clone())]);
            self.swaps.retain(|swap| swap.0 != swap.1);
        }
        displaced
    }

    pub fn is_remapped(&self) -> bool {
        !self.swaps.is_empty()
    }

    pub fn reset_controls(&mut self) {
        self.swaps.clear();
    }
}

/// The controls among which a player may swap: "keys", with the mouse's buttons, or "buttons".
pub(crate) fn family(control: &str) -> Option<&'static str> {
    let is_touch = ["Touch", "Swipe", "Tap", "Pointer"].iter().any(|it| control.starts_with(it));
    let is_reserved = matches!(control, "" | "Escape" | "GamepadStart");
    let family = if control.starts_with("Gamepad") { "buttons" } else { "keys" };
    (is_button(control) && !is_touch && !is_reserved).then_some(family)
}

pub(crate) fn is_button(control: &str) -> bool {
    !control.ends_with("Stick") && !matches!(control, "MouseMove" | "MouseWheel" | "TouchDrag")
}
