//! A game in the parts that a published page fetches when it needs them.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::fingerprint::Fingerprint;
use crate::{Engine, Game};

const FLAT_COMPONENTS: [&str; 3] = ["Sprite", "Trail", "WorldText"];

/// A part of a page's code that not every game needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Module {
    /// Sounds and music.
    Audio,
    /// Screens and touch controls.
    Ui,
    /// Sprites, trails, text in the world and debug lines.
    Flats,
    /// The post stack.
    Post,
    /// The host of script systems.
    Scripts,
}

/// What the first part of a game knows of all of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Whole {
    pub(crate) fingerprint: Fingerprint,
    modules: Vec<Module>,
    /// The levels that are still to be fetched, each with the assets that come with it.
    absent: Vec<(String, Vec<String>)>,
}

impl Game {
    /// The modules that the game may need. Every game has menus.
    pub fn modules(&self) -> BTreeSet<Module> {
        if let Some(whole) = &self.whole {
            return whole.modules.iter().copied().collect();
        }
        let levels = self.levels.values().chain(self.sublevels.values()).chain([&self.entities]);
        let scenes = levels.chain(self.prefabs.values());
        let components: BTreeSet<_> =
            scenes.flatten().flat_map(|it| it.components.keys()).collect();
        let is_named = |word: &str| self.scripts.code.contains(word);
        let uses = |word: &str| is_named(word) || components.iter().any(|it| *it == word);
        let has_audio = !self.sounds.is_empty()
            || self.definitions.keys().any(|path| path.starts_with("audio/"));
        let has_flats = FLAT_COMPONENTS.into_iter().any(uses) || is_named("debug");
        let modules = [
            (Module::Audio, has_audio),
            (Module::Ui, true),
            (Module::Flats, has_flats),
            (Module::Post, uses("PostStack")),
            (Module::Scripts, !self.scripts.systems.is_empty()),
        ];
        modules.into_iter().filter(|it| it.1).map(|it| it.0).collect()
    }

    /// The modules that a page has for the game: all, unless it is published and cannot change.
    pub fn modules_at_hand(&self) -> &[Module] {
        const ALL: &[Module] =
            &[Module::Audio, Module::Ui, Module::Flats, Module::Post, Module::Scripts];
        self.whole.as_ref().map_or(ALL, |whole| &whole.modules)
    }

    /// The game without its other levels, and each of those by its path. A level takes along those
    /// of the `late` models, images, fonts and sounds that it names. Replays of the first part are
    /// those of the whole, even once its code has been minified.
    ///
    /// A level that streams is laid out, and [`Game::take_pieces`] then takes most of it away.
    pub fn split(mut self, late: &BTreeSet<String>) -> (Game, BTreeMap<String, Game>) {
        let registry = crate::registry(&self.scripts.schemas).unwrap_or_default();
        let fingerprint = Fingerprint::of_game(&self, &registry, &self.scripts);
        let mut whole =
            Whole { fingerprint, modules: Vec::from_iter(self.modules()), absent: vec![] };
        let mut parts = BTreeMap::new();
        for path in self.levels.keys() {
            let scenes = self.scenes_of(path).into_iter().flatten();
            let named = texts(scenes.flat_map(|it| it.components.values()));
            let assets =
                Vec::from_iter(late.iter().filter(|it| named.contains(it.as_str())).cloned());
            let part = Game {
                models: only(&self.models, &assets),
                rigs: only(&self.rigs, &assets),
                files: only(&self.files, &assets),
                sounds: only(&self.sounds, &assets),
                ..self.bare_level(path)
            };
            whole.absent.push((path.clone(), assets));
            parts.insert(path.clone(), part);
        }
        Game { entities: self.entities, layouts: self.layouts, .. } = self.bare_level(&self.level);
        (self.levels, self.sublevels) = Default::default();
        for asset in whole.absent.iter().flat_map(|(_, assets)| assets) {
            self.models.remove(asset);
            self.rigs.remove(asset);
            self.files.remove(asset);
            self.sounds.remove(asset);
        }
        (Game { whole: Some(whole), ..self }, parts)
    }

    /// A game of nothing but one level, which is laid out if it streams.
    fn bare_level(&self, path: &str) -> Game {
        let level = path.to_owned();
        match self.lay_out(path) {
            Ok(Some((layout, _))) => Game { level, layouts: vec![layout], ..Game::default() },
            _ => {
                let entities = self.level_at(path).unwrap_or_default().to_vec();
                Game { level, entities, ..Game::default() }
            }
        }
    }

    /// The levels that are still to be fetched, each with its assets.
    pub(crate) fn absent(&self) -> impl Iterator<Item = (&str, &[String])> {
        let absent = self.whole.iter().flat_map(|whole| &whole.absent);
        absent.map(|(path, assets)| (path.as_str(), assets.as_slice()))
    }
}

fn only<T: Clone>(assets: &BTreeMap<String, T>, paths: &[String]) -> BTreeMap<String, T> {
    paths.iter().filter_map(|path| Some((path.clone(), assets.get(path)?.clone()))).collect()
}

impl Engine {
    /// Gives the game a level that was [split](Game::split) off it.
    pub fn add_level(&mut self, part: Game) {
        self.add_assets(&part);
        if let Some(whole) = &mut self.game.whole {
            whole.absent.retain(|(path, _)| *path != part.level);
        }
        self.game.layouts.extend(part.layouts);
        self.game.levels.insert(part.level, part.entities);
    }
}

/// Every text in some JSON.
pub fn texts<'a>(values: impl IntoIterator<Item = &'a Value>) -> BTreeSet<&'a str> {
    let mut pending = Vec::from_iter(values);
    let mut found = BTreeSet::new();
    while let Some(value) = pending.pop() {
        match value {
            Value::Array(items) => pending.extend(items),
            Value::Object(members) => pending.extend(members.values()),
            Value::String(text) => _ = found.insert(text.as_str()),
            _ => {}
        }
    }
    found
}
