//! `trefoil run`: the game with no browser, as fast as it goes, hashed on every tick.
//!
//! The clock is read here only to report the speed; nothing in the simulation sees it.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Instant;

use clap::Args;
use serde_json::json;
use trefoil_core::{Diagnostic, TICK_RATE};
use trefoil_document::{Kind, Source};
use trefoil_engine::{Engine, Game, Recording};
use trefoil_script::Runner;

use crate::report::{Outcome, Report, file_error, outside_file};
use crate::{embedded, terminal};

/// Ten seconds of game time.
const USUAL_TICKS: u32 = 10 * TICK_RATE;

/// Several times the longest recording that the engine makes.
const MAX_FILE_BYTES: u64 = 1 << 30;

/// `--json` has to keep the console until the end, and a script may print on every tick.
const MAX_CONSOLE_BYTES: usize = 64 << 20;

/// The command's options.
#[derive(Args)]
pub struct Run {
    /// The project's folder
    #[arg(default_value = ".")]
    pub dir: PathBuf,
    /// Draw nothing; to see the game, use `trefoil play`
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
}

impl Run {
    /// Loads the game, simulates it, and reports where it ended.
    pub fn run(&self, json: bool) -> Outcome {
        self.record.iter().chain(&self.snapshot).try_for_each(|path| self.guard(path))?;
        let loading = Instant::now();
        let sdk = embedded::sdk()?;
        let recording = self.replay.as_deref().map(read_recording).transpose()?;
        let level = self.level.as_deref().or(recording.as_ref().map(Recording::level));
        let build = trefoil_workspace::build(&self.dir, &sdk, level);
        let mut diagnostics = build.diagnostics;
        let Some(game) = build.game else { return Err(diagnostics.into()) };
        let engine = self.start(game, recording.as_ref())?;
        let recorded = engine.replay_ticks_left();
        let mut runner = Runner::new(engine, &sdk)?;
        let load_time = loading.elapsed();

        let running = Instant::now();
        let wanted = self.ticks.or(recorded).unwrap_or(USUAL_TICKS);
        let mut console = Console { keep: json, ..Console::default() };
        let mut ticks = 0;
        while ticks < wanted && runner.engine().divergence().is_none() {
            runner.tick();
            ticks += 1;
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
        if json {
            report = report.field("entities", engine.entities());
            report = report.field("resources", engine.resources());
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

    /// Refuses an output that would take the place of a document, a script or an asset.
    fn guard(&self, output: &Path) -> Result<(), Diagnostic> {
        let real = fs::canonicalize(output).unwrap_or_else(|_| output.to_owned());
        let name = real.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_asset =
            fs::canonicalize(self.dir.join("assets")).is_ok_and(|it| real.starts_with(it));
        if is_asset || Kind::of_path(&name).is_some() || name.ends_with(".ts") {
            let cause = format!("{} is a name for a project's own file.", output.display());
            let remedy = "Write to another, such as run.replay or end.snapshot.";
            return Err(Diagnostic::error("T0707", cause, remedy));
        }
        Ok(())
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

/// What scripts print: shown as it comes, or kept for the JSON report.
#[derive(Default)]
struct Console {
    keep: bool,
    lines: Vec<String>,
    levels: Vec<&'static str>,
    bytes: usize,
}

impl Console {
    fn take(&mut self, lines: Vec<String>) {
        for (level, text) in lines.iter().map(|line| split_level(line)) {
            if !self.keep {
                terminal::say(&if level == "log" {
                    text.to_owned()
                } else {
                    format!("{level}: {text}")
                });
            } else if self.bytes <= MAX_CONSOLE_BYTES {
                self.bytes += size_of::<String>() + text.len();
                self.lines.push(text.to_owned());
                self.levels.push(level);
            }
        }
    }

    fn overflow(&self) -> Option<Diagnostic> {
        (self.bytes > MAX_CONSOLE_BYTES).then(|| {
            let cause = "The scripts printed over 64 MiB; the rest is left out.";
            Diagnostic::warning("T0706", cause, "Print less, or run without --json to see it all.")
        })
    }
}

/// The method of `console` that printed a line, and its text: see web/sdk/src/runtime/levels.ts.
fn split_level(line: &str) -> (&'static str, &str) {
    let marked = line.strip_prefix('\u{1f}').and_then(|rest| rest.split_once(' '));
    let known = |(name, text)| {
        Some((["log", "info", "warn", "error", "debug"].into_iter().find(|&it| it == name)?, text))
    };
    marked.and_then(known).unwrap_or(("log", line))
}

fn play_inputs(engine: &mut Engine, path: &Path) -> Result<(), Report> {
    let (name, bytes) = (outside_file(path), read(path)?);
    Ok(Source::new(&name, &bytes)?.read_with(|inputs| engine.play_inputs(inputs))?)
}

/// Saves a file. A pipe or a device is written to, since a save would put a file in its place.
fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    match fs::metadata(path) {
        Ok(found) if !found.is_file() => fs::write(path, bytes),
        _ => trefoil_workspace::save(path, bytes),
    }
}

fn read_recording(path: &Path) -> Result<Recording, Diagnostic> {
    Recording::from_bytes(&read(path)?).map_err(|fault| fault.in_file(outside_file(path)))
}

fn read(path: &Path) -> Result<Vec<u8>, Diagnostic> {
    let read = || {
        let file = File::open(path)?;
        let mut bytes = Vec::new();
        // A pipe has no length to look at first.
        let too_large = file.metadata()?.len() > MAX_FILE_BYTES
            || file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_FILE_BYTES;
        if too_large { Err(io::Error::other("it is larger than 1 GiB")) } else { Ok(bytes) }
    };
    read().map_err(|error| file_error("read", path, &error))
}
