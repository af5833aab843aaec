//! `trefoil run`: the game with no browser, as fast as it goes, hashed on every tick.
//!
//! The clock is read here only to report the speed; nothing in the simulation sees it.

mod capture;
mod console;
pub(super) mod files;

use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use serde_json::json;
use trefoil_core::{Diagnostic, TICK_RATE};
use trefoil_engine::{Engine, Game, Recording};
use trefoil_script::Runner;
use trefoil_workspace::SaveFolder;

use self::capture::Picture;
use self::console::Console;
use self::files::{guard, play_inputs, read, read_recording, write};
use crate::embedded;
use crate::report::{Outcome, Report, file_error, outside_file};

/// Ten seconds of game time.
const USUAL_TICKS: u32 = 10 * TICK_RATE;

/// The command's options.
#[derive(Args)]
pub struct Run {
    /// The project's folder
    #[arg(default_value = ".")]
    pub dir: PathBuf,
    /// Open no window; to play the game, use `trefoil play`
    #[arg(long, required = true)]
    headless: bool,
    /// How many ticks to run, at 60 to a second [default: 600, or the rest of the replay]
    #[arg(long, value_name = "N")]
    ticks: Option<u32>,
    /// The level to run, within the project [default: the start level, or the replay's]
    #[arg(long, value_name = "PATH")]
    level: Option<String>,
    /// The seed of the random numbers
    #[arg(long, value_name = "N", default_value_t = 0, conflicts_with_all = ["replay", "restore"])]
    seed: u64,
    /// Play a JSON list of { "tick", "action", "value" } and { "tick", "event", "values" }
    #[arg(long, value_name = "FILE", conflicts_with = "replay")]
    input: Option<PathBuf>,
    /// Write a replay of this run
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Repeat a recorded run, and stop at the first tick whose hash differs
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Write the state at the end
    #[arg(long, value_name = "FILE")]
    snapshot: Option<PathBuf>,
    /// Start from a snapshot; with --replay, go on with the replay from the snapshot's tick
    #[arg(long, value_name = "FILE")]
    restore: Option<PathBuf>,
    /// Keep the game's saves in this folder [default: in memory, for this run]
    #[arg(long, value_name = "DIR", conflicts_with = "replay")]
    saves: Option<PathBuf>,
    #[command(flatten)]
    picture: Picture,
}

impl Run {
    /// Loads the game, simulates it, and reports where it ended.
    pub fn run(&self, json: bool) -> Outcome {
        let outputs = [&self.record, &self.snapshot, &self.picture.capture];
        outputs.into_iter().flatten().try_for_each(|path| guard(&self.dir, path))?;
        let loading = Instant::now();
        let sdk = embedded::sdk()?;
        let recording = self.replay.as_deref().map(read_recording).transpose()?;
        let level = self.level.as_deref().or(recording.as_ref().map(Recording::level));
        let mut build = trefoil_workspace::build(&self.dir, &sdk, level);
        let mut diagnostics = std::mem::take(&mut build.diagnostics);
        let Some(game) = build.game.take() else { return Err(diagnostics.into()) };
        let mut engine = self.start(game, recording.as_ref())?;
        let saves =
            self.saves.as_ref().map(|dir| SaveFolder::attach(dir, &mut engine)).transpose()?;
        let recorded = engine.replay_ticks_left();
        let mut runner = Runner::new(engine, &sdk)?;
        let load_time = loading.elapsed();

        let running = Instant::now();
        let wanted = self.ticks.or(recorded).unwrap_or(USUAL_TICKS);
        let mut console = Console::new(json);
        let mut ticks = 0;
        while ticks < wanted && runner.engine().divergence().is_none() {
            runner.tick();
            ticks += 1;
            if let Some(saves) = &saves {
                saves.serve(runner.engine_mut());
            }
            console.take(runner.engine_mut().world_mut().take_console());
        }
        let run_time = running.elapsed();

        let engine = runner.engine_mut();
        let mut problems = engine.world_mut().take_problems();
        trefoil_workspace::locate(&self.dir, &engine.game().level, &mut problems);
        diagnostics.append(&mut problems);
        diagnostics.extend(engine.divergence().map(|divergence| divergence.diagnostic()));
        diagnostics.extend(console.overflow());
        diagnostics.extend(self.write_files(engine));
        let captured = self.picture.take(&build, engine, &mut diagnostics);

        let hash = format!("{:016x}", engine.hash());
        let rate = (f64::from(ticks) / run_time.as_secs_f64().max(1e-9)).round();
        let [load_ms, run_ms] = [load_time, run_time].map(|time| time.as_micros() as f64 / 1e3);
        let mut report = Report::from(diagnostics)
            .line(format!("Loaded in {load_ms:.0} ms; ran {ticks} ticks at {rate} a second"))
            .line(format!("Hash {hash} at tick {}", engine.world().tick()))
            .field("ticks", ticks)
            .field("tick", engine.world().tick())
            .field("hash", hash);
        if let Some(recorded) = recorded {
            let (checked, divergence) = (recorded.min(ticks), engine.divergence());
            let matched = divergence.is_none();
            let replay =
                json!({ "matched": matched, "checked": checked, "divergence": divergence });
            report = report.field("replay", replay);
            if matched {
                report = report.line(format!("The replay matches on all {checked} ticks"));
            }
        }
        if let Some(captured) = captured {
            report = report.line(captured.summary()).field("capture", captured);
        }
        if json {
            report = report.field("entities", engine.entities());
            report = report.field("resources", engine.resources());
            report = report.field("screens", engine.screens());
        }
        let perf = json!({ "loadMs": load_ms, "runMs": run_ms, "ticksPerSecond": rate });
        report = report.field("console", console.lines).field("consoleLevels", console.levels);
        Ok(report.field("perf", perf))
    }

    fn start(&self, game: Game, recording: Option<&Recording>) -> Result<Engine, Report> {
        let snapshot = self.restore.as_deref().map(read).transpose()?;
        let engine = match (recording, snapshot.as_deref()) {
            (Some(recording), snapshot) => Engine::replay(game, recording, snapshot),
            (None, Some(snapshot)) => Engine::restore(game, snapshot),
            (None, None) => Engine::new(game, self.seed),
        };
        let mut engine = engine.map_err(|fault| match (&fault.file, &self.restore) {
            (None, Some(path)) => fault.in_file(outside_file(path)),
            _ => fault,
        })?;
        if let Some(path) = &self.input {
            play_inputs(&mut engine, path)?;
        }
        engine.hash_every_tick();
        if self.record.is_some() {
            engine.record();
        }
        Ok(engine)
    }

    /// Writes the recording and the snapshot. They are wanted most when the run went wrong.
    fn write_files(&self, engine: &Engine) -> Vec<Diagnostic> {
        let recording = self.record.as_deref().zip(engine.recording());
        let snapshot = self.snapshot.as_deref().map(|path| (path, engine.snapshot()));
        let failures = recording.into_iter().chain(snapshot).filter_map(|(path, bytes)| {
            write(path, &bytes).err().map(|error| file_error("write", path, &error))
        });
        failures.collect()
    }
}
