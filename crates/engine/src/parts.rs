//! A game in the parts that a published page fetches when it needs them.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::Game;

/// A part of a page's code that not every game needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Module {
    /// Sounds and music.
    Audio,
    /// Screens and touch controls.
    Ui,
    /// Sprites, trails, text in the world and debug lines.
    Flats,
}

impl Game {
    /// The modules that the game may need.
    pub fn modules(&self) -> BTreeSet<Module> {
        [Module::Audio, Module::Ui, Module::Flats].into()
    }

    /// The game without its other levels, and each of those by its path. A level takes along those
    /// of the `late` models, images, fonts and sounds that it names. Replays of the first part are
    /// those of the whole, even once its code has been minified.
    pub fn split(self, _late: &BTreeSet<String>) -> (Game, BTreeMap<String, Game>) {
        (self, BTreeMap::new())
    }
}
