//! What a replay or a snapshot was made with, so that using it with something else can say so.

use serde::{Deserialize, Serialize};
use trefoil_core::bytemuck::cast_slice;
use trefoil_core::{Blueprint, Definitions, Diagnostic, Digest, Registry, content_hash};

use crate::{Engine, Game, Scripts};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Fingerprint {
    engine: String,
    scripts: u64,
    level: u64,
    prefabs: u64,
    models: u64,
    settings: u64,
}

impl Fingerprint {
    /// Of the game that `engine` started with, and `scripts`.
    pub fn of(engine: &Engine, scripts: &Scripts) -> Self {
        match &engine.game().whole {
            Some(whole) => whole.fingerprint.clone(),
            None => Self::of_game(engine.game(), engine.world().registry(), scripts),
        }
    }

    pub fn of_game(game: &Game, registry: &Registry, scripts: &Scripts) -> Self {
        let (mut prefabs, mut models) = (Digest::default(), Digest::default());
        for (path, blueprints) in &game.prefabs {
            prefabs.text(path).add(hash_blueprints(blueprints, registry));
        }
        let mut levels = Digest::default();
        for (path, blueprints) in game.levels.iter().chain(&game.sublevels) {
            levels.text(path).add(hash_blueprints(blueprints, registry));
        }
        for (path, model) in &game.models {
            models.text(path).add(model.hash);
            models.add(content_hash(cast_slice(&model.vertices)));
            models.add(content_hash(cast_slice(&model.triangles)));
        }
        let input = serde_json::to_vec(&game.input).expect("an input map is JSON");
        let definitions = game.definitions.iter().map(|(path, body)| (path.as_str(), body));
        Self {
            engine: env!("CARGO_PKG_VERSION").to_owned(),
            scripts: content_hash(scripts.code.as_bytes()),
            level: levels.add(hash_blueprints(&game.entities, registry)).finish(),
            prefabs: prefabs.finish(),
            models: models.finish(),
            settings: content_hash(&input).wrapping_add(Definitions::digest_of(definitions)),
        }
    }

    /// A warning if `what`, a file with this fingerprint, is used with a game that has another.
    pub fn compare(&self, now: &Self, what: &str) -> Option<Diagnostic> {
        let engine = format!("the engine (it was {})", self.engine);
        let parts = [
            (self.engine != now.engine, engine.as_str()),
            (self.scripts != now.scripts, "the scripts"),
            (self.level != now.level, "the level"),
            (self.prefabs != now.prefabs, "the prefabs"),
            (self.models != now.models, "the models"),
            (self.settings != now.settings, "the input map, the screens or the audio"),
        ];
        let changed: Vec<_> = parts.iter().filter(|part| part.0).map(|part| part.1).collect();
        let cause = format!("Changed since the {what} was made: {}.", changed.join(", "));
        let remedy = "For the very same run, go back to the project as it was then.";
        (!changed.is_empty()).then(|| Diagnostic::warning("T0602", cause, remedy))
    }
}

/// A hash of what the blueprints mean, which formatting their file does not change.
fn hash_blueprints(blueprints: &[Blueprint], registry: &Registry) -> u64 {
    let mut digest = Digest::default();
    for Blueprint { id, name, parent, components } in blueprints {
        digest.text(id).text(name).text(parent.as_deref().unwrap_or_default());
        let known =
            components.iter().filter_map(|(name, given)| Some((registry.get(name)?, given)));
        let hashes = known.map(|(schema, given)| {
            let mut digest = Digest::default();
            for field in &schema.fields {
                let value = given.get(&field.name).map(|value| field.kind.canonical(value));
                if let Some(value) = value.filter(|value| *value != field.default) {
                    digest.text(&field.name).text(&value.to_string());
                }
            }
            digest.text(&schema.name).finish()
        });
        digest.add(hashes.fold(0, u64::wrapping_add));
    }
    digest.finish()
}
