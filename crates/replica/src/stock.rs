//! All of a game but its level, with every asset that the page has fetched since it was opened.

use trefoil_core::Diagnostic;
use trefoil_engine::Game;

use crate::{HashMap, HashSet};

#[derive(Default)]
pub(crate) struct Stock {
    pub game: Game,
    /// The assets that the presenter has loaded or given up on.
    pub settled: HashSet<String>,
    /// What cooking found wrong, by asset.
    pub faults: HashMap<String, Vec<Diagnostic>>,
}

impl Stock {
    /// Takes new scripts, prefabs and settings, and keeps the assets that `game` does not have.
    /// Gives whether a world that was made with the old must be made anew.
    pub fn renew(&mut self, mut game: Game) -> bool {
        let is_redeclared = self.game.scripts.schemas != game.scripts.schemas;
        let has_other_tiers = self.game.quality != game.quality;
        std::mem::swap(&mut self.game.models, &mut game.models);
        std::mem::swap(&mut self.game.rigs, &mut game.rigs);
        std::mem::swap(&mut self.game.files, &mut game.files);
        std::mem::swap(&mut self.game.sounds, &mut game.sounds);
        let assets = std::mem::replace(&mut self.game, game);
        self.supply(&[], assets, &[]) || is_redeclared || has_other_tiers
    }

    /// Takes what came of cooking `paths`. Gives the same as [`Self::renew`].
    pub fn supply(&mut self, paths: &[String], assets: Game, problems: &[Diagnostic]) -> bool {
        let version = |game: &Game, path: &str| {
            let file = game.files.get(path).or(game.sounds.get(path).map(|it| &it.hash));
            (game.models.get(path).map(|it| it.hash), file.cloned())
        };
        let mut is_stale = false;
        for path in paths {
            let is_cooked = version(&assets, path) != (None, None);
            let is_own = |problem: &&Diagnostic| {
                concerns(problem, path)
                    || !is_cooked && !paths.iter().any(|it| concerns(problem, it))
            };
            let faults = Vec::from_iter(problems.iter().filter(is_own).cloned());
            let old = self.faults.remove(path).unwrap_or_default();
            is_stale |= old != faults && self.settled.contains(path);
            self.faults.extend((!faults.is_empty()).then(|| (path.clone(), faults)));
        }
        let game = &mut self.game;
        let files = assets.files.keys().chain(assets.sounds.keys());
        for path in paths.iter().chain(assets.models.keys()).chain(files) {
            let is_known = self.settled.contains(path) || version(game, path) != (None, None);
            let is_same = version(game, path) == version(&assets, path)
                && game.models.get(path) == assets.models.get(path)
                && game.rigs.get(path) == assets.rigs.get(path);
            is_stale |= is_known && !is_same;
        }
        for path in paths.iter().chain(assets.models.keys()) {
            game.models.remove(path);
            game.rigs.remove(path);
            game.files.remove(path);
            game.sounds.remove(path);
        }
        game.models.extend(assets.models);
        game.rigs.extend(assets.rigs);
        game.files.extend(assets.files);
        game.sounds.extend(assets.sounds);
        is_stale
    }
}

fn concerns(problem: &Diagnostic, path: &str) -> bool {
    let rest = problem.file.as_ref().and_then(|file| path.strip_prefix(file));
    rest.is_some_and(|picks| picks.is_empty() || picks.starts_with('#'))
        || problem.cause.contains(path)
}
