//! Between a game and the streamer: which layout the level has, and which of its pieces to fetch.
//!
//! A whole game is laid out when a level is first entered. One that was split comes laid out, and
//! lacks pieces. Both have the same layout, and so the same ticks.

use std::collections::{BTreeMap, BTreeSet};

use trefoil_core::{Blueprint, CurrentLevel, Diagnostic, ModelData, Schema, State};
use trefoil_stream::{Layout, Scenes, Streamer, is_streamed, sublevel_paths};

use crate::{Engine, Game, plugins};

/// What an engine has of streaming outside its world, and so outside its snapshots.
#[derive(Default)]
pub(crate) struct Streams {
    /// Of the levels of a whole game that have been entered.
    made: Vec<Layout>,
    /// The index of the layout of the level that is being played.
    current: Option<usize>,
    /// Whether that has anything to load.
    is_active: bool,
    awaited: Option<String>,
    /// The pieces that the host is fetching ahead.
    asked: Vec<String>,
}

impl Streams {
    pub fn is_active(&self) -> bool {
        self.is_active
    }

    pub fn layouts<'a>(&'a self, game: &'a Game) -> &'a [Layout] {
        if game.whole.is_some() { &game.layouts } else { &self.made }
    }

    pub fn current<'a>(&'a self, game: &'a Game) -> Option<&'a Layout> {
        Some(&self.layouts(game)[self.current?])
    }

    pub fn choose(&mut self, game: &Game, layout: Option<usize>) {
        self.current = layout;
        self.is_active = self.current(game).is_some_and(Layout::has_parts);
    }
}

/// A level laid out, with warnings about it, if it streams.
type LaidOut = Result<Option<(Layout, Vec<Diagnostic>)>, Diagnostic>;

/// Lays out the level at `path`, which `scenes` gives as it does those that the level places.
pub fn lay_out(
    path: &str,
    scenes: Scenes,
    models: &BTreeMap<String, ModelData>,
    scripted: &[Schema],
) -> LaidOut {
    let Some(blueprints) = scenes(path).filter(|it| is_streamed(it)) else { return Ok(None) };
    let mut world = plugins::app(0).world;
    world.declare(scripted)?;
    world.models = models.clone().into();
    Layout::new(&mut world, path, blueprints, scenes).map(Some)
}

impl Game {
    /// The entities of a level, and of each that it places at any depth.
    pub fn scenes_of(&self, level: &str) -> Vec<&[Blueprint]> {
        let mut scenes = Vec::from_iter(self.scene(level));
        let (mut seen, mut next) = (BTreeSet::new(), 0);
        while let Some(&scene) = scenes.get(next) {
            let new = sublevel_paths(scene).filter(|&path| seen.insert(path));
            scenes.extend(new.filter_map(|path| self.scene(path)));
            next += 1;
        }
        scenes
    }

    /// Takes the cells and sublevels out of a part of a game that was [split](Game::split), as
    /// named files. The first part keeps those that the game starts with.
    pub fn take_pieces(&mut self) -> Result<Vec<(String, Vec<u8>)>, Diagnostic> {
        let starts = self.whole.is_some() && !self.layouts.is_empty();
        let started = starts.then(|| Engine::new(self.clone(), 0)).transpose()?;
        let streamer = started.as_ref().map(|engine| engine.world.state::<Streamer>());
        Ok(self.layouts.iter_mut().flat_map(|layout| layout.take_pieces(streamer)).collect())
    }

    pub(crate) fn lay_out(&self, path: &str) -> LaidOut {
        lay_out(path, &|path| self.scene(path), &self.models, &self.scripts.schemas)
    }

    fn scene(&self, path: &str) -> Option<&[Blueprint]> {
        let other = || self.levels.get(path).or_else(|| self.sublevels.get(path));
        if path == self.level { Some(&self.entities) } else { other().map(Vec::as_slice) }
    }
}

impl Engine {
    /// The name of a piece of a level that the tick cannot go on without, and that the game has yet
    /// to be [given](Engine::add_piece).
    pub fn awaited_piece(&self) -> Option<&str> {
        self.streams.awaited.as_deref()
    }

    /// The name of the piece to fetch next, so that no tick will have to wait for it. It is not named
    /// again unless it is [given up](Engine::give_up_piece).
    pub fn next_piece(&mut self) -> Option<String> {
        let piece = self.lacking_for_saves(&self.streams.asked).or_else(|| {
            let layout = self.streams.current(&self.game).filter(|_| self.streams.is_active)?;
            let asked = &self.streams.asked;
            self.world.with_state(|_, it: &mut Streamer| it.next_piece(layout, asked))
        })?;
        self.streams.asked.push(piece.clone());
        Some(piece)
    }

    /// Notes that a piece is no longer on its way.
    pub fn give_up_piece(&mut self, name: &str) {
        self.streams.asked.retain(|it| it != name);
    }

    /// Gives the game a piece that was [taken](Game::take_pieces) out of it, at any time and any
    /// number of times.
    pub fn add_piece(&mut self, name: &str, json: &str) -> serde_json::Result<()> {
        self.game.layouts.iter_mut().try_for_each(|layout| layout.add_piece(name, json))?;
        self.give_up_piece(name);
        Ok(())
    }

    /// The index of a level's layout, if it streams.
    pub(crate) fn lay_out(&mut self, path: &str) -> Result<Option<usize>, Diagnostic> {
        let known = self.streams.layouts(&self.game).iter().position(|it| it.level == path);
        if cfg!(feature = "play-only") || known.is_some() || self.game.whole.is_some() {
            return Ok(known);
        }
        let Some((layout, _)) = self.game.lay_out(path)? else { return Ok(None) };
        self.streams.made.push(layout);
        Ok(Some(self.streams.made.len() - 1))
    }

    /// Follows a level that has just been entered.
    pub(crate) fn begin_streaming(&mut self, layout: Option<usize>) {
        self.streams.choose(&self.game, layout);
        if let Some(layout) = self.streams.current(&self.game) {
            self.world.with_state(|_, streamer: &mut Streamer| streamer.begin(layout));
        }
    }

    /// Follows the level of a world that has just been restored.
    pub(crate) fn resume_streaming(&mut self) -> Result<(), Diagnostic> {
        let path = self.world.arena.text(self.world.resource::<CurrentLevel>().path).to_owned();
        let layout = self.lay_out(&path)?;
        self.streams.choose(&self.game, layout);
        self.world.with_state(|world, streamer: &mut Streamer| {
            match self.streams.current(&self.game) {
                Some(layout) => streamer.follow(layout),
                None => streamer.level_ended(world),
            }
        });
        Ok(())
    }

    /// Does a tick's streaming. False if a piece must be fetched first, and this be called again.
    pub(crate) fn stream(&mut self) -> bool {
        let Some(layout) = self.streams.current(&self.game) else { return true };
        let awaited = self.world.with_state(|world, it: &mut Streamer| it.step(world, layout));
        self.streams.awaited = awaited;
        self.streams.awaited.is_none()
    }

    /// [`Engine::stream`], if the level has only just begun.
    pub(crate) fn stream_new_level(&mut self) -> bool {
        !self.streams.is_active || !self.world.state::<Streamer>().is_fresh() || self.stream()
    }

    /// Whether the saved games that are about to take over can. If not, a piece is awaited.
    pub(crate) fn has_pieces_for_saves(&mut self) -> bool {
        self.streams.awaited = self.lacking_for_saves(&[]);
        self.streams.awaited.is_none()
    }

    fn lacking_for_saves(&self, asked: &[String]) -> Option<String> {
        self.upheaval.saves.iter().find_map(|(_, save)| {
            self.game.layouts.iter().find(|it| it.level == save.level)?.lacking_for(save, asked)
        })
    }
}
