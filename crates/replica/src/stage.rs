//! The open files, and the one engine that shows one of them or plays it. Its methods only note
//! what has changed; [`Stage::sync`] takes all of that to the engine at once.

use std::collections::{BTreeMap, BTreeSet};

use trefoil_core::{Diagnostic, World};
use trefoil_document::{Command, Delta, Entity, MAX_PROBLEMS};
use trefoil_engine::{Engine, Game, Scripts};

use crate::mirror::{Mirror, Sublevels};
use crate::stock::Stock;
use crate::tree::Nodes;
use crate::{HashSet, Replica, Tree};

/// What the editor keeps beside its engine.
#[derive(Default)]
pub struct Stage {
    stock: Stock,
    sublevels: Sublevels,
    replicas: BTreeMap<String, Replica>,
    shown: String,
    is_playing: bool,
    /// What the ids of new entities end in.
    pub(crate) signature: String,
    pub(crate) mirror: Mirror,
    /// Whether the engine is the one that the mirror was made for.
    is_staged: bool,
    nodes: Nodes,
    is_tree_current: bool,
}

/// What [`Stage::sync`] did to the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Synced {
    /// Nothing.
    Same,
    /// It wrote some values.
    Changed,
    /// It changed which entities and components there are, or their names, parents or order.
    Reshaped,
    /// It put a new engine in place of the old.
    Replaced,
}

impl Stage {
    /// All of a game but its level.
    pub fn stock(&self) -> &Game {
        &self.stock.game
    }

    /// The file that is on the stage, unless it cannot be read.
    pub fn shown(&self) -> Option<&Replica> {
        self.replicas.get(&self.shown)
    }

    /// Whether the engine runs a game, which the file's changes do not reach.
    pub fn is_playing(&self) -> bool {
        self.is_playing
    }

    /// Takes new scripts, prefabs and settings. Assets that it has stay until they are replaced.
    pub fn restock(&mut self, game: Game) {
        if let Some(replica) = self.replicas.get_mut(&self.shown) {
            let (old, new) = (&self.stock.game.prefabs, &game.prefabs);
            let changed = old.keys().chain(new.keys()).filter(|&it| old.get(it) != new.get(it));
            let changed: HashSet<&String> = changed.collect();
            let is_stale = |it: &&Entity| it.prefab.as_ref().is_some_and(|it| changed.contains(it));
            let stale = Vec::from_iter(replica.entities().filter(is_stale).map(|it| it.id.clone()));
            replica.dirty.extend(stale);
        }
        self.is_staged &= !self.stock.renew(game);
    }

    /// Takes new scripts alone.
    pub fn rescript(&mut self, scripts: Scripts) {
        self.is_staged &= self.stock.game.scripts.schemas == scripts.schemas;
        self.stock.game.scripts = scripts;
    }

    /// Takes what came of cooking `paths`. One that `assets` lacks could not be cooked.
    pub fn supply(&mut self, paths: &[String], mut assets: Game, problems: &[Diagnostic]) {
        self.sublevels.supply(paths, std::mem::take(&mut assets.sublevels));
        self.is_staged &= !self.stock.supply(paths, assets, problems);
    }

    /// The assets that cooking found errors in.
    pub fn failed(&self) -> impl Iterator<Item = &String> {
        let faults = self.stock.faults.iter();
        faults.filter(|(_, faults)| faults.iter().any(Diagnostic::is_error)).map(|(path, _)| path)
    }

    /// Lets the world name these assets, which the presenter has loaded or given up on.
    pub fn settle_assets(&mut self, paths: Vec<String>) {
        self.stock.settled.extend(paths);
        if let Some(replica) = self.replicas.get_mut(&self.shown) {
            replica.dirty.extend(self.mirror.waiting.iter().cloned());
        }
    }

    /// The assets that the shown file has come to name, and that are not settled.
    pub fn take_wanted(&mut self) -> BTreeSet<String> {
        self.mirror.wanted.drain().collect()
    }

    /// Opens a file, or takes its whole text anew. One that cannot be read is closed.
    pub fn read(&mut self, path: &str, text: impl AsRef<[u8]>) -> Result<(), Vec<Diagnostic>> {
        let read = match self.replicas.get_mut(path) {
            Some(replica) => replica.reread(text, &self.stock.game.prefabs),
            None => Replica::read(path, text).map(|replica| {
                self.is_staged &= path != self.shown;
                self.replicas.insert(path.to_owned(), replica);
            }),
        };
        read.inspect_err(|_| self.close(path))
    }

    /// Forgets a file.
    pub fn close(&mut self, path: &str) {
        self.is_staged &= self.replicas.remove(path).is_none() || path != self.shown;
    }

    /// Puts a file on the stage. The stage is empty while no such file is open.
    pub fn show(&mut self, path: &str) {
        self.is_staged &= path == self.shown;
        path.clone_into(&mut self.shown);
    }

    /// [`Replica::apply`].
    pub fn apply(&mut self, path: &str, delta: &Delta) -> bool {
        self.replicas.get_mut(path).is_some_and(|it| it.apply(delta, &self.stock.game.prefabs))
    }

    /// [`Replica::expect`], for the shown file.
    pub fn expect(&mut self, ticket: u32, commands: Vec<Command>) {
        if let Some(replica) = self.replicas.get_mut(&self.shown) {
            replica.expect(ticket, commands, &self.stock.game.prefabs);
        }
    }

    /// [`Replica::settle`].
    pub fn settle(&mut self, path: &str, ticket: u32) {
        if let Some(replica) = self.replicas.get_mut(path) {
            replica.settle(ticket, &self.stock.game.prefabs);
        }
    }

    /// [`Replica::preview`], for the shown file.
    pub fn preview(&mut self, commands: Vec<Command>) {
        if let Some(replica) = self.replicas.get_mut(&self.shown) {
            replica.preview(commands, &self.stock.game.prefabs);
        }
    }

    /// Makes the engine's world the shown file, unless a game is in play.
    pub fn sync(&mut self, engine: &mut Engine) -> Result<Synced, Diagnostic> {
        if self.is_playing {
            return Ok(Synced::Same);
        }
        let mut synced = Synced::Same;
        if !self.is_staged {
            *engine =
                Engine::new(Game { level: self.shown.clone(), ..self.stock.game.clone() }, 0)?;
            (self.mirror, self.is_staged, synced) = (Mirror::default(), true, Synced::Replaced);
        }
        if let Some(replica) = self.replicas.get_mut(&self.shown) {
            let dirty = std::mem::take(&mut replica.dirty);
            if std::mem::take(&mut replica.is_reordered) {
                synced = synced.max(Synced::Reshaped);
            }
            let mut ids = Vec::from_iter(dirty.iter().map(String::as_str));
            match synced {
                Synced::Replaced => ids = replica.entities().map(|it| it.id.as_str()).collect(),
                _ => ids.sort_unstable(),
            }
            if !ids.is_empty() {
                let is_reshaped =
                    self.mirror.update(engine.world_mut(), replica, &ids, &self.stock);
                synced = synced.max(if is_reshaped { Synced::Reshaped } else { Synced::Changed });
            }
        }
        if self.mirror.update_likenesses(engine.world_mut(), &self.stock, &mut self.sublevels) {
            synced = synced.max(Synced::Changed);
        }
        self.is_tree_current &= synced < Synced::Reshaped;
        Ok(synced)
    }

    /// What is wrong with the shown file as it is saved, each thing once and errors first.
    pub fn problems(&self) -> Vec<Diagnostic> {
        let Some(replica) = self.shown() else { return Vec::new() };
        let saved = self.mirror.faults.iter().filter(|(id, _)| !replica.guess.touches(id));
        let distinct: BTreeSet<_> = saved.flat_map(|(_, faults)| faults).collect();
        let (errors, warnings): (Vec<_>, Vec<_>) =
            distinct.into_iter().partition(|it| it.is_error());
        let all = replica.problems().chain(errors.into_iter().chain(warnings).cloned());
        all.take(MAX_PROBLEMS)
            .map(|it| if it.file.is_some() { it } else { it.in_file(replica.path()) })
            .collect()
    }

    /// Puts a new game of the shown file in place of the engine, unless the file has errors.
    pub fn play(&mut self, engine: &mut Engine, seed: u64) -> Result<(), Vec<Diagnostic>> {
        self.preview(Vec::new());
        self.is_playing = false;
        self.sync(engine).map_err(|error| vec![error])?;
        let errors = Vec::from_iter(self.problems().into_iter().filter(Diagnostic::is_error));
        let replica = self.shown().filter(|_| errors.is_empty()).ok_or(errors)?;
        let entities = replica.blueprints(&self.stock.game.prefabs, engine.world().registry());
        let game = Game { level: self.shown.clone(), entities, ..self.stock.game.clone() };
        *engine = Engine::new(game, seed).map_err(|error| vec![error])?;
        (self.is_playing, self.is_staged, self.is_tree_current) = (true, false, false);
        Ok(())
    }

    /// Ends the game. The next [`Self::sync`] shows the file as it is by now.
    pub fn stop(&mut self) {
        self.is_playing = false;
    }

    /// Notes that the game in play may have changed which entities there are.
    pub fn note_play(&mut self) {
        self.is_tree_current &= !self.is_playing;
    }

    /// The hierarchy of the stage's world.
    pub fn tree<'a>(&'a mut self, world: &'a World) -> Tree<'a> {
        if !std::mem::replace(&mut self.is_tree_current, true) {
            let (replica, prefabs) = (self.replicas.get(&self.shown), &self.stock.game.prefabs);
            self.nodes.rebuild(world, replica, prefabs, self.is_playing);
        }
        Tree { nodes: &mut self.nodes, world }
    }
}
