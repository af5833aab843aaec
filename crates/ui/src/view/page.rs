//! What bindings read as `page` and `settings`: all that screens show and the simulation lacks.

use serde_json::Value;
use trefoil_core::{Credit, InputMap};
use trefoil_quality::Tier;

use super::View;
use super::settings::{Settings, family};
use crate::element::{items, text};
use crate::language::Speech;
use crate::library::Library;

const MAX_TOASTS: usize = 4;

pub(crate) struct Toast {
    /// A key, or plain text.
    pub text: String,
    /// "plain", "quiet" or "warning".
    pub tone: &'static str,
    pub seconds_left: f32,
}

#[derive(Default)]
pub(crate) struct Page {
    /// What the browser has told: `launched`, `device`, `locked`, `portrait`, `captions`, and its
    /// wishes for `reducedMotion` and `languages`.
    pub told: Value,
    pub name: String,
    pub credits: Vec<Credit>,
    pub settings: Settings,
    pub toasts: Vec<Toast>,
    /// The control of the input map for which the next press is to stand in.
    pub rebinding: Option<String>,
    /// The choice of quality that holds and the tier in force, on a page that has tiers.
    pub quality: Option<(&'static str, Tier)>,
}

impl View {
    /// Notes the `choice` of quality that holds, which may be the address's, and the tier in force.
    pub fn show_quality(&mut self, choice: &'static str, tier: Tier) {
        if self.page.quality.replace((choice, tier)) != Some((choice, tier)) {
            self.facts = None;
        }
    }

    /// The tier, or "auto", that the player has picked since the last call.
    pub fn take_quality(&mut self) -> Option<&'static str> {
        self.page.settings.picked_quality.take()
    }
}

impl Page {
    /// A message that is there already only stays longer.
    pub fn toast(&mut self, text: &str, tone: &'static str, seconds_left: f32) {
        self.toasts.retain(|toast| toast.text != text);
        self.toasts.push(Toast { text: text.to_owned(), tone, seconds_left });
        if self.toasts.len() > MAX_TOASTS {
            self.toasts.remove(0);
        }
    }

    pub fn to_json(&self, library: &Library, input: &InputMap, speech: &Speech) -> Value {
        let device = self.told["device"].as_str().unwrap_or("keyboard");
        let bound = |wanted| input.bindings().find(|(_, control, _)| *control == wanted);
        let tap = bound("TouchTap").map(|(action, _, way)| action_label(action, way, speech));
        let languages = library.tables.iter().map(|table| {
            let name = if table.name.is_empty() { &table.language } else { &table.name };
            record(&[("code", &table.language), ("name", name)])
        });
        let credits = self.credits.iter().map(|Credit { source, author, licence, .. }| {
            record(&[("source", source), ("author", author), ("licence", licence)])
        });
        let toast = |it: &Toast| record(&[("text", speech.say(&it.text)), ("tone", it.tone)]);
        let captions = items(&self.told["captions"]).iter().map(|it| speech.say(text(it)));

        let mut page = record(&[("name", &self.name), ("device", device)]);
        for flag in ["launched", "locked", "portrait"] {
            page[flag] = (self.told[flag] == true).into();
        }
        page["settings"] = self.settings.in_force(&self.told, library);
        page["quality"] = self.quality.map_or("", |(_, tier)| tier.name()).into();
        if let Some((choice, _)) = self.quality {
            page["settings"]["quality"] = self.settings.picked_quality.unwrap_or(choice).into();
        }
        page["languages"] = languages.collect();
        page["saves"] = library.has_saves.into();
        page["credits"] = credits.collect();
        page["captions"] = captions.collect();
        page["toasts"] = self.toasts.iter().map(toast).collect();
        page["stick"] = bound("TouchStick").is_some().into();
        page["tap"] = tap.unwrap_or_default().into();
        page["remapped"] = self.settings.is_remapped().into();
        page["rebinding"] = self.rebinding.is_some().into();
        page["controls"] = self.controls(input, speech).into();
        for action in input.actions() {
            page["keys"][action] = self.keys(action, device == "gamepad", input, speech).into();
        }
        page
    }

    /// A row for each action, or each direction of one, with the controls that can be swapped.
    fn controls(&self, input: &InputMap, speech: &Speech) -> Vec<Value> {
        let mut rows: Vec<Value> = Vec::new();
        for (action, control, way) in input.bindings() {
            let Some(family) = family(control) else { continue };
            let label = action_label(action, way, speech);
            let at = rows.iter().position(|row| row["label"] == *label).unwrap_or(rows.len());
            if at == rows.len() {
                rows.push(record(&[("label", &label)]));
                ["keys", "buttons"]
                    .into_iter()
                    .for_each(|it| rows[at][it] = Value::Array(Vec::new()));
            }
            let name = control_label(self.settings.pressed(control), speech);
            let mut cell = record(&[("control", control), ("name", &name)]);
            cell["waiting"] = (self.rebinding.as_deref() == Some(control)).into();
            if let Some(cells) = rows[at][family].as_array_mut().filter(|it| !it.contains(&cell)) {
                cells.push(cell);
            }
        }
        rows
    }

    /// What to press for an action: its first control, or the first for each direction.
    fn keys(&self, action: &str, has_pad: bool, input: &InputMap, speech: &Speech) -> String {
        let fits = |it: &str| {
            if has_pad {
                it.starts_with("Gamepad")
            } else {
                family(it) == Some("keys") || it == "Escape"
            }
        };
        let first = |way| {
            let found = input.bindings().find(|it| it.0 == action && it.2 == way && fits(it.1))?;
            Some(control_label(self.settings.pressed(found.1), speech))
        };
        let ways = ["up", "left", "down", "right"].into_iter().filter_map(|way| first(Some(way)));
        first(None).unwrap_or_else(|| Vec::from_iter(ways).join(" "))
    }
}

fn record(fields: &[(&str, &str)]) -> Value {
    let mut record = Value::Null;
    fields.iter().for_each(|&(name, text)| record[name] = text.into());
    record
}

/// The string `action.move.up` or `action.jump`, or else those names as words.
pub(super) fn action_label(action: &str, way: Option<&str>, speech: &Speech) -> String {
    let name = way.map_or_else(|| action.to_owned(), |way| format!("{action}.{way}"));
    speech.get(&format!("action.{name}")).map_or_else(|| words(&name), str::to_owned)
}

/// The string `control.Space`, or else the name as words: `KeyW` is "W".
pub(super) fn control_label(control: &str, speech: &Speech) -> String {
    let bare = ["Key", "Digit", "Gamepad"].iter().find_map(|it| control.strip_prefix(it));
    let found = speech.get(&format!("control.{control}"));
    found.map_or_else(|| words(bare.unwrap_or(control)), str::to_owned)
}

/// `quickSave` and `quick.save` are "Quick save".
fn words(name: &str) -> String {
    let mut text = String::new();
    for letter in name.chars() {
        match letter {
            _ if text.is_empty() => text.push(letter.to_ascii_uppercase()),
            '.' | '_' | '-' => text.push(' '),
            'A'..='Z' => text.extend([' ', letter.to_ascii_lowercase()]),
            _ => text.push(letter),
        }
    }
    text
}
