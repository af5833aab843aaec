//! Runs ticks. A tick never calls into JavaScript: it stops where a script system is due and the
//! host resumes it, so neither host ever re-enters the engine.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde_json::{Map, Value};
use trefoil_core::{
    Blueprint, Definitions, Diagnostic, EntityId, Input, Stage, System, World, WorldHash,
};

use crate::bridge::Bridge;
use crate::levels::Upheaval;
use crate::log::Entry;
use crate::recording::Recorder;
use crate::replay::Playback;
use crate::revisit::Revisit;
use crate::saves::Saves;
use crate::streaming::Streams;
use crate::{Game, Scripts, plugins};

/// What the host must do before it resumes the tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// Evaluate the code of [`Engine::scripts`], in place of any earlier code.
    Load,
    /// Run the script system with this index.
    Script(usize),
    /// Fetch the [`Engine::awaited_level`], or else the [`Engine::awaited_piece`]. Only a game that was
    /// [split](Game::split) asks this.
    Fetch,
    /// Nothing: the tick is over, and resuming starts the next.
    Done,
}

/// A part of a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// Letting the log's entries in, and firing timers.
    Start,
    /// The engine's system with this id.
    System(&'static str),
    /// The script system that the host has just run, with the structural changes that it asked for.
    Script,
    /// Changing the level or the origin, and hashing.
    End,
}

#[derive(Clone, Copy)]
enum Task {
    Rust(System),
    Script(usize),
}

/// A running game.
pub struct Engine {
    pub(crate) world: World,
    /// The game as it started; its scripts may since have been swapped.
    pub(crate) game: Game,
    pub(crate) scripts: Scripts,
    pub(crate) bridge: Bridge,
    pub(crate) upheaval: Upheaval,
    pub(crate) saves: Saves,
    pub(crate) streams: Streams,
    pub(crate) seed: u64,
    /// What waits to come in, by tick.
    pub(crate) inbox: BTreeMap<u32, Vec<Entry>>,
    pub(crate) recorder: Option<Recorder>,
    pub(crate) playback: Option<Playback>,
    pub(crate) revisit: Option<Revisit>,

    systems: Vec<System>,
    schedule: Vec<Task>,
    /// The place in the schedule of the engine's first system of the fixed stage, which is physics.
    first_fixed: usize,
    /// The place in the schedule of the next task; `None` between ticks.
    next_task: Option<usize>,
    in_script: bool,
    load_due: bool,
    /// The hash after the last tick, if every tick is hashed.
    tick_hash: Option<WorldHash>,
}

impl Engine {
    /// Loads a game's level. The same game, seed and log always give the same run.
    pub fn new(game: Game, seed: u64) -> Result<Self, Diagnostic> {
        let mut engine = Self::before_level(game, seed)?;
        let layout = engine.enter_level(&engine.game.level.clone(), &[])?;
        engine.begin_streaming(layout);
        engine.stream_new_level();
        Ok(engine)
    }

    /// An engine that has the game's schemas, and no entity.
    fn before_level(game: Game, seed: u64) -> Result<Self, Diagnostic> {
        let scripts = game.scripts.clone();
        let mut engine = Self::empty(game, scripts, seed);
        engine.world.declare(&engine.scripts.schemas)?;
        Ok(engine)
    }

    /// An engine whose world has its plugins and nothing else.
    pub(crate) fn empty(game: Game, scripts: Scripts, seed: u64) -> Self {
        let (mut world, systems) = plugins::app(seed).finish();
        world.input = Input::new(game.input.clone());
        world.models = Rc::new(game.models.clone());
        trefoil_animation::set_rigs(&mut world, &game.rigs);
        trefoil_audio::set_sounds(&mut world, &game.sounds);
        world.with_state(|_, state: &mut Definitions| state.start_with(&game.definitions));
        let mut engine = Self {
            world,
            game,
            scripts: Scripts::default(),
            bridge: Bridge::default(),
            upheaval: Upheaval::default(),
            saves: Saves::default(),
            streams: Streams::default(),
            seed,
            inbox: BTreeMap::new(),
            recorder: None,
            playback: None,
            revisit: None,
            systems,
            schedule: Vec::new(),
            first_fixed: 0,
            next_task: None,
            in_script: false,
            load_due: false,
            tick_hash: None,
        };
        engine.use_scripts(scripts);
        engine
    }

    /// Starts a tick, or goes on with one, until the host is needed or the tick is over.
    pub fn resume(&mut self) -> Step {
        self.resume_watched(&mut |_| {})
    }

    /// [`Engine::resume`], which tells `watcher` of each part of the tick as it ends. The engine
    /// reads no clock, so this is how a host times it.
    pub fn resume_watched(&mut self, watcher: &mut dyn FnMut(Part)) -> Step {
        if std::mem::take(&mut self.in_script) {
            self.finish_script();
            watcher(Part::Script);
        }
        let mut next = self.next_task.unwrap_or_else(|| {
            self.admit_entries();
            self.queue_journey();
            self.world.begin_tick();
            watcher(Part::Start);
            0
        });
        let step = loop {
            if std::mem::take(&mut self.load_due) {
                break Step::Load;
            }
            let Some(&task) = self.schedule.get(next) else {
                if !self.upheave() {
                    break Step::Fetch;
                }
                self.end_tick();
                watcher(Part::End);
                return Step::Done;
            };
            if next == self.first_fixed && self.streams.is_active() {
                if !self.stream() {
                    break Step::Fetch;
                }
                watcher(Part::System("stream.load"));
            }
            next += 1;
            self.world.begin_system();
            match task {
                Task::Rust(system) => {
                    (system.run)(&mut self.world);
                    watcher(Part::System(system.id));
                }
                Task::Script(index) => {
                    self.in_script = true;
                    break Step::Script(index);
                }
            }
        };
        self.next_task = Some(next);
        step
    }

    /// What the engine finds wrong with a level in its first tick, with no script run. All of its own
    /// entities are there, even if it streams, and none of its sublevels.
    pub fn rehearse(game: Game) -> Vec<Diagnostic> {
        let rehearsal = Self::before_level(game, 0).and_then(|engine| {
            let Self { mut world, systems, game, .. } = engine;
            world.enter_level(&game.level, &game.entities, &[])?;
            trefoil_ui::check_nameplates(&mut world);
            world.run_tick(&systems);
            Ok(world.take_problems())
        });
        rehearsal.unwrap_or_else(|problem| vec![problem])
    }

    /// Whether a tick has begun and has not ended.
    pub fn is_in_tick(&self) -> bool {
        self.next_task.is_some()
    }

    /// The simulation.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The simulation, for watching it and taking its output. A change made through this is in no
    /// log, and so is missing from a replay.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// The game as it started.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Gives the game the models, rigs, files and sounds of `more`, as if it had started with them. Those
    /// that it has stay as they are, since what was made of them would not follow.
    pub fn add_assets(&mut self, more: &Game) {
        let rigs = self.game.rigs.len();
        for (path, model) in &more.models {
            if !self.game.models.contains_key(path) {
                self.game.models.insert(path.clone(), model.clone());
                Rc::make_mut(&mut self.world.models).insert(path.clone(), model.clone());
            }
        }
        for (path, rig) in &more.rigs {
            self.game.rigs.entry(path.clone()).or_insert_with(|| rig.clone());
        }
        for (path, hash) in &more.files {
            self.game.files.entry(path.clone()).or_insert_with(|| hash.clone());
        }
        if more.sounds.keys().any(|path| !self.game.sounds.contains_key(path)) {
            self.game.sounds.extend(more.sounds.clone());
            trefoil_audio::set_sounds(&mut self.world, &self.game.sounds);
        }
        if self.game.rigs.len() > rigs {
            trefoil_animation::set_rigs(&mut self.world, &self.game.rigs);
        }
    }

    /// The scripts that run now.
    pub fn scripts(&self) -> &Scripts {
        &self.scripts
    }

    /// The hash of the state between two ticks.
    pub fn hash(&mut self) -> u64 {
        self.world.hash()
    }

    /// Hashes the state after every tick, as recording and replaying do.
    pub fn hash_every_tick(&mut self) {
        self.tick_hash.get_or_insert_default();
    }

    /// Every entity, with every field spelled out.
    pub fn entities(&self) -> Vec<Blueprint> {
        self.world.entities().map(|id| self.world.describe(id)).collect()
    }

    /// Every resource by name, with every field spelled out.
    pub fn resources(&self) -> Map<String, Value> {
        self.world.describe(EntityId::RESOURCES).components
    }

    /// Lays out the tick for `scripts`: in each stage their systems, and then the engine's.
    pub(crate) fn use_scripts(&mut self, scripts: Scripts) {
        let scripted = scripts.systems.iter().enumerate();
        let mut tasks: Vec<(Stage, Task)> = scripted
            .map(|(index, system)| (system.stage, Task::Script(index)))
            .chain(self.systems.iter().map(|system| (system.stage, Task::Rust(*system))))
            .collect();
        tasks.sort_by_key(|&(stage, _)| stage);
        let is_fixed = |it: &(Stage, Task)| matches!(it, (Stage::Fixed, Task::Rust(_)));
        self.first_fixed = tasks.iter().position(is_fixed).unwrap_or_default();
        self.schedule = tasks.into_iter().map(|(_, task)| task).collect();
        self.load_due = !scripts.systems.is_empty();
        self.scripts = scripts;
    }

    fn end_tick(&mut self) {
        self.next_task = None;
        let errands = self.save_errands();
        self.world.end_tick();
        if !errands.is_empty() {
            self.dispatch(errands);
        }
        let Some(hash) = &mut self.tick_hash else { return };
        self.world.hash_into(hash);
        match (&mut self.recorder, &mut self.revisit) {
            (Some(recorder), Some(revisit)) => {
                revisit.check_tick(&recorder.recording, self.world.tick(), hash.whole);
            }
            (Some(recorder), None) => recorder.note_tick(&mut self.world, hash),
            (None, _) => {}
        }
        if let Some(playback) = &mut self.playback {
            playback.check_tick(&self.world, hash);
        }
        self.repeat_edits();
    }
}
