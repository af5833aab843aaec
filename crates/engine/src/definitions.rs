//! Which feature each kind of definition belongs to, and changing them in a running game.

use serde_json::Value;
use trefoil_core::DefinitionKind::{Mixer, Music, Saves, Screen, Sounds, Strings, Theme};
use trefoil_core::{DefinitionFiles, DefinitionKind, Definitions, Finding, Surroundings};

use crate::Engine;
use crate::log::Entry;

/// What is wrong with the definition at `path`, which is among those of `around`.
pub fn check(kind: DefinitionKind, path: &str, around: Surroundings) -> Vec<Finding> {
    match kind {
        Screen | Strings | Theme => trefoil_ui::check(kind, path, around),
        Mixer | Sounds | Music => trefoil_audio::check(kind, path, around),
        Saves => trefoil_save::check(around),
    }
}

/// A definition with its keys in their order and its defaults left out. Nothing else is lost.
pub fn canonical(kind: DefinitionKind, body: Value) -> Value {
    match kind {
        Screen | Strings | Theme => trefoil_ui::canonical(kind, body),
        Mixer | Sounds | Music => trefoil_audio::canonical(kind, body),
        Saves => body,
    }
}

/// Whether any of them can lead to another level, as a button can.
pub fn name_a_level(files: &DefinitionFiles) -> bool {
    crate::texts(files.values()).iter().any(|text| text.ends_with(".level.json"))
}

impl Engine {
    /// Makes `files` the game's definitions from now on, between two ticks. All state stays.
    pub fn redefine(&mut self, files: &DefinitionFiles) {
        let changes = changes(self.world.definitions(), files);
        if !changes.is_empty() {
            self.record_first_definitions();
            self.enter_now(Entry::Redefine(changes));
        }
    }

    /// Once the project's definitions have moved on, a replay needs those that its run began with.
    fn record_first_definitions(&mut self) {
        let Some(recorder) = self.recorder.as_mut().filter(|_| self.revisit.is_none()) else {
            return;
        };
        let recording = &mut recorder.recording;
        if !matches!(recording.entries.first(), Some((_, Entry::Define(_)))) {
            let all = self.world.definitions().all();
            let all = all.map(|(path, body)| (path.to_owned(), body.clone())).collect();
            recording.entries.insert(0, (recording.first_tick, Entry::Define(all)));
        }
    }
}

/// What turns `now` into `files`.
pub(crate) fn changes(now: &Definitions, files: &DefinitionFiles) -> DefinitionFiles {
    let mut changes = DefinitionFiles::new();
    let gone = now.all().filter(|(path, _)| !files.contains_key(*path));
    changes.extend(gone.map(|(path, _)| (path.to_owned(), Value::Null)));
    let new = files.iter().filter(|&(path, body)| now.get(path) != Some(body));
    changes.extend(new.map(|(path, body)| (path.clone(), body.clone())));
    changes
}
