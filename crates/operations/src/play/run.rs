//! One running game, which follows its project's scripts and keeps what it prints and costs.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use trefoil_audio::Transcript;
use trefoil_core::Diagnostic;
use trefoil_engine::{Engine, Game, Recording};
use trefoil_script::{Runner, console_level};
use trefoil_workspace::{Build, Folder, Refusal, build, fingerprint, locate};

use super::console::Console;

/// How many times of ticks are kept: the latest.
const MAX_TIMES: usize = 10_000;

const STALE: &str = "This run lacks changes to levels, prefabs, assets or settings. runtime_run \
    starts one that has them.";

pub struct Run {
    pub runner: Runner,
    /// The cooked files and the view scripts, for a picture. The game itself is the engine's.
    pub build: Build,
    pub console: Console,
    /// What has sounded.
    pub transcript: Transcript,
    /// How the run differs from the project now.
    pub staleness: Option<&'static str>,
    /// Whether it has taken in scripts since a step last said so.
    pub has_new_scripts: bool,
    pub tick_times: VecDeque<Duration>,
    /// The time of each script system, and the number of ticks, since the scripts last changed.
    pub system_times: (Vec<Duration>, u32),
    root: PathBuf,
    sdk: Arc<str>,
    /// Of the project's files, if the run is known to have their scripts.
    fingerprint: Option<u64>,
}

/// What a run starts from.
pub enum Origin<'a> {
    Seed(u64),
    Replay(&'a Recording),
}

impl Run {
    /// The project's game at its first tick, in `level` or else the start level.
    pub fn start(
        root: &Path,
        sdk: &str,
        level: Option<&str>,
        origin: Origin,
    ) -> Result<Self, Refusal> {
        // The command line's levels may be named from outside the project, but a caller's may not.
        level.map(|level| Folder::open(root)?.resolve(level)).transpose()?;
        let fingerprint = fingerprint(root);
        let mut build = build(root, sdk, level);
        let warnings = std::mem::take(&mut build.diagnostics);
        let Some(game) = build.game.take() else { return Err(warnings.into()) };
        let (mut engine, fingerprint) = match origin {
            Origin::Seed(seed) => (Engine::new(game, seed)?, Some(fingerprint)),
            Origin::Replay(recording) => (Engine::replay(game, recording, None)?, None),
        };
        engine.record();
        let mut run = Self { fingerprint, ..Self::new(engine, build, root, sdk.into())? };
        warnings.into_iter().for_each(|warning| run.console.report(0, warning));
        Ok(run)
    }

    /// A run of a copy of this one's engine.
    pub fn beside(&self, engine: Engine) -> Result<Self, Refusal> {
        let (files, views) = (self.build.files.clone(), self.build.views.clone());
        Self::new(
            engine,
            Build { files, views, ..Build::default() },
            &self.root,
            Arc::clone(&self.sdk),
        )
    }

    fn new(engine: Engine, build: Build, root: &Path, sdk: Arc<str>) -> Result<Self, Refusal> {
        Ok(Self {
            runner: Runner::new(engine, &sdk)?,
            build,
            console: Console::default(),
            transcript: Transcript::default(),
            staleness: None,
            has_new_scripts: false,
            tick_times: VecDeque::new(),
            system_times: (Vec::new(), 0),
            root: root.to_owned(),
            sdk,
            fingerprint: None,
        })
    }

    pub fn engine(&self) -> &Engine {
        self.runner.engine()
    }

    pub fn now(&self) -> u32 {
        self.engine().world().tick()
    }

    /// Takes in the project's scripts, in place of the run's and of any that it was to get later.
    pub fn catch_up(&mut self) -> Result<(), Refusal> {
        let (fingerprint, engine) = (Some(fingerprint(&self.root)), self.runner.engine_mut());
        if fingerprint == self.fingerprint || engine.replay_ticks_left().is_some_and(|it| it > 0) {
            return Ok(());
        }
        let old = engine.game();
        let built = build(&self.root, &self.sdk, Some(&old.level));
        let Some(mut game) = built.game else { return Err(built.diagnostics.into()) };
        let scripts = std::mem::replace(&mut game.scripts, old.scripts.clone());
        self.staleness = (Game { name: old.name.clone(), ..game } != *old).then_some(STALE);
        (self.fingerprint, self.build.views) = (fingerprint, built.views);
        if engine.settle_scripts(scripts) {
            (self.has_new_scripts, self.system_times) = (true, (Vec::new(), 0));
        }
        Ok(())
    }

    /// Runs one tick, and says whether it gave a new error.
    pub fn tick(&mut self) -> bool {
        let (tick, started) = (self.now(), Instant::now());
        self.runner.timed_tick(&mut self.system_times.0);
        self.system_times.1 += 1;
        if self.tick_times.len() == MAX_TIMES {
            self.tick_times.pop_front();
        }
        self.tick_times.push_back(started.elapsed());

        let engine = self.runner.engine_mut();
        self.transcript.listen(engine.world_mut());
        for (level, text) in engine.world_mut().take_console().iter().map(|it| console_level(it)) {
            self.console.print(tick, level, text);
        }
        let mut problems = engine.world_mut().take_problems();
        problems.extend(engine.divergence().filter(|it| it.tick == tick).map(|it| it.diagnostic()));
        locate(&self.root, &engine.game().level, &mut problems);
        let has_failed = problems.iter().any(Diagnostic::is_error);
        problems.into_iter().for_each(|problem| self.console.report(tick, problem));
        has_failed
    }
}
