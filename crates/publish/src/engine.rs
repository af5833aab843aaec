//! Chooses between the two builds of the engine. They give the same hashes.

use serde::{Deserialize, Serialize};
use trefoil_core::{Blueprint, Diagnostic};
use trefoil_engine::Game;

use crate::code;
use crate::pack::{Bundle, require};
use crate::site::{Part, Site};

/// The most that a level may have, and still get the small engine unasked.
const MAX_ENTITIES: usize = 2000;
const MAX_COMPONENTS: [(&str, usize); 3] = [("RigidBody", 100), ("Animator", 50), ("Sublevel", 50)];

/// What the engine is optimised for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Engine {
    /// A short download.
    #[default]
    Small,
    /// A short tick.
    Fast,
}

impl Engine {
    /// The one that suits the levels of `game`. What its scripts will spawn is not known.
    pub(crate) fn suiting(game: &Game) -> Self {
        let is_heavy = |level: &Vec<Blueprint>| {
            let count = |name| level.iter().filter(|it| it.components.contains_key(name)).count();
            level.len() > MAX_ENTITIES || MAX_COMPONENTS.iter().any(|it| count(it.0) > it.1)
        };
        let mut levels =
            game.levels.values().chain(game.sublevels.values()).chain([&game.entities]);
        if levels.any(is_heavy) { Self::Fast } else { Self::Small }
    }

    /// Adds the module, and gives its path. A quick build has one module, which stands in for both.
    pub(crate) fn ship(
        self,
        bundle: Bundle,
        is_quick: bool,
        site: &mut Site,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<String, Diagnostic> {
        if is_quick {
            let cause = "This trefoil is a quick build, whose engine is several times too large.";
            let remedy =
                "For players, publish with one from `cargo install` or `cargo xtask dist`.";
            warnings.push(Diagnostic::warning(code::QUICK_BUILD, cause, remedy));
        }
        let is_small = self == Self::Small && !is_quick;
        let name = if is_small { "trefoil_small_bg.wasm" } else { "trefoil_wasm_bg.wasm" };
        let path = site.put_hashed("code/engine-#.wasm", Part::Engine, require(bundle, name)?);
        site.need_first(&path);
        Ok(path)
    }
}
