//! One game that stands still between ticks, for a test or a bot to play. Nothing here changes the
//! simulation but through the engine's log.

mod ear;
mod hands;
mod memory;
mod questions;
mod requests;
mod screens;

use std::sync::Arc;

use trefoil_core::{CurrentLevel, Diagnostic, World};
use trefoil_engine::{Engine, Game};
use trefoil_script::Runner;
use trefoil_workspace::Folder;

use crate::cue::{Act, Cue};
use crate::parallel::Stop;
use crate::project::Project;
use ear::Ear;
pub use hands::Hands;
use memory::Memory;
pub use requests::answer;

pub struct Session {
    runner: Runner,
    /// The copy that answers questions before the first tick, until the game is edited.
    stand_in: Option<Engine>,
    game: Arc<Game>,
    folder: Arc<Folder>,
    stop: Stop,
    pub hands: Hands,
    /// All that the game has heard, without what changed nothing.
    pub heard: Vec<Cue>,
    pub memory: Memory,
    ear: Ear,
    /// Whether there is code that may ask about events.
    keeps_events: bool,
    /// The errors and warnings of the ticks that a test ran.
    pub problems: Vec<Diagnostic>,
}

impl Session {
    pub fn new(
        project: &Project,
        game: &Arc<Game>,
        seed: u64,
        stop: &Stop,
    ) -> Result<Self, Diagnostic> {
        Ok(Self {
            runner: Runner::new(Engine::new(Game::clone(game), seed)?, project.sdk)?,
            stand_in: None,
            game: Arc::clone(game),
            folder: Arc::clone(&project.folder),
            stop: stop.clone(),
            hands: Hands::default(),
            heard: Vec::new(),
            memory: Memory::default(),
            ear: Ear::default(),
            keeps_events: project.program.is_some(),
            problems: Vec::new(),
        })
    }

    /// Begins the game again. QuickJS, which takes longer to start than a level does, is kept.
    pub fn restart(&mut self, seed: u64) -> Result<(), Diagnostic> {
        *self.runner.engine_mut() = Engine::new(Game::clone(&self.game), seed)?;
        (self.hands, self.heard, self.memory, self.ear, self.stand_in) = Default::default();
        Ok(())
    }

    /// Runs one tick, and gives the problems that are new in it.
    pub fn tick(&mut self) -> Vec<Diagnostic> {
        let engine = self.runner.engine_mut();
        let mut problems = Vec::new();
        let due = self.hands.take_due(engine.world().tick());
        for (index, cue) in due.iter().enumerate() {
            match &cue.act {
                Act::Action { player, action, value } => {
                    let is_last = due[index + 1..].iter().all(|it| it.control() != cue.control());
                    if !is_last || engine.world().input.value(*player, action) == *value {
                        continue;
                    }
                    engine.set_action(*player, action.clone(), *value);
                }
                Act::Message { event, values } => problems.extend(engine.send(event, values).err()),
            }
            self.heard.push(cue.clone());
        }
        self.runner.tick();
        let world = self.runner.engine_mut().world_mut();
        problems.append(&mut world.take_problems());
        self.memory.note_lines(world.take_console());
        if self.keeps_events {
            self.memory.note_events(world);
            self.ear.listen(world);
        }
        problems
    }

    pub fn world(&self) -> &World {
        self.runner.engine().world()
    }

    /// For a bot that looks and plays at once.
    pub fn world_and_hands(&mut self) -> (&World, &mut Hands) {
        (self.runner.engine().world(), &mut self.hands)
    }

    /// For recording and watching. A change to the world goes through [`Engine::edit`].
    pub fn engine_mut(&mut self) -> &mut Engine {
        self.runner.engine_mut()
    }

    /// The path of the level that is being played.
    pub fn level(&self) -> &str {
        let world = self.world();
        world.arena.text(world.resource::<CurrentLevel>().path)
    }
}
