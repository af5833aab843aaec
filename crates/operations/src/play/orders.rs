//! What one step is to do, and what came of it. All but what it does on screens is checked before
//! any of it is done.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use serde::Serialize;
use serde_json::{Map, Value};
use trefoil_core::{Hud, TICK_RATE};
use trefoil_engine::Engine;
use trefoil_workspace::Refusal;

use super::console::Line;
use super::events::Events;
use super::expression::Expression;
use super::input::{Input, Schedule, held};
use super::path::Path;
use super::run::Run;
use super::screens;
use super::trace::{Trace, Watch};
use crate::code;

/// Ten minutes of game time.
pub const MAX_TICKS: u32 = 36_000;
/// A call ends after this long, before a client gives up on it.
const MAX_TIME: Duration = Duration::from_secs(40);
/// How many lines of the console a step's reply has: the last.
const LINES_SHOWN: usize = 8;

#[derive(Clone, Default)]
pub struct Orders {
    pub ticks: Option<u32>,
    pub input: Vec<Input>,
    pub until: Option<String>,
    pub watch: Vec<String>,
    pub every: Option<u32>,
    pub events: Option<Vec<String>>,
    pub set: Map<String, Value>,
    pub ui: Vec<Value>,
    pub release: bool,
}

struct Prepared {
    until: Option<Expression>,
    watches: Vec<Watch>,
    events: Events,
    delayed: Vec<String>,
}

/// How long one call may go on.
pub struct Patience {
    stop: Arc<AtomicBool>,
    deadline: Instant,
}

/// Why a step ended.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Stopped {
    Ticks,
    Until,
    Error,
    Cancelled,
    TimeLimit,
}

/// Where a step ended. This much is told of a fork's twin too.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Ending {
    tick: u32,
    stopped: Stopped,
    until_met: Option<bool>,
    watch: Value,
    hud: String,
    screens: Map<String, Value>,
}

/// All that a step reports.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Played {
    scripts_reloaded: Option<bool>,
    ran: u32,
    #[serde(flatten)]
    pub ending: Ending,
    events: Value,
    sound: Value,
    diagnostics: Vec<Value>,
    /// How often each system threw. A mistake is a diagnostic only the first time.
    script_failures: Map<String, Value>,
    console: Vec<Value>,
    earlier_lines: Option<usize>,
    pressed_a_tick_late: Vec<String>,
    held: Map<String, Value>,
    inputs_waiting: Option<usize>,
    replay_ticks_left: Option<u32>,
    stale: Option<&'static str>,
    hash: String,
}

impl Patience {
    pub fn new(stop: &Arc<AtomicBool>) -> Self {
        Self { stop: Arc::clone(stop), deadline: Instant::now() + MAX_TIME }
    }

    /// Why the call must end now, if it must.
    pub fn lost(&self) -> Option<Stopped> {
        let cancelled = self.stop.load(Ordering::Relaxed).then_some(Stopped::Cancelled);
        cancelled.or((Instant::now() > self.deadline).then_some(Stopped::TimeLimit))
    }
}

impl Orders {
    /// Carries them out. `usual` is how many ticks run if nothing else says.
    pub fn play(&self, run: &mut Run, usual: u32, patience: &Patience) -> Result<Played, Refusal> {
        let Prepared { until, watches, mut events, delayed } =
            self.prepare(run.runner.engine_mut())?;
        let inputs_end =
            self.input.iter().map(Input::end).max().unwrap_or(0) + u32::from(!delayed.is_empty());
        let waiting = if until.is_some() { 10 * TICK_RATE } else { 0 };
        let ticks = self.ticks.unwrap_or(usual.max(inputs_end + waiting)).min(MAX_TICKS);
        let mut trace = Trace::new(watches, self.every, run.engine().world());
        let start = run.now();
        let is_met = |engine: &Engine| until.as_ref().map(|until| until.holds(engine.world()));

        run.runner.engine_mut().take_failures();
        let mut tick = || {
            let has_failed = run.tick();
            trace.note(run.engine().world());
            events.note(run.engine().world());
            match (has_failed, is_met(run.engine())) {
                (true, _) => Some(Stopped::Error),
                (_, Some(true)) => Some(Stopped::Until),
                _ => patience.lost(),
            }
        };
        let stopped = (0..ticks).find_map(|_| tick()).unwrap_or(Stopped::Ticks);

        let (problems, printed): (Vec<&Line>, Vec<_>) =
            run.console.news().partition(|line| line.problem.is_some());
        let unshown = printed.len().saturating_sub(LINES_SHOWN);
        let [diagnostics, console] = [&problems, &printed[unshown..]]
            .map(|lines| lines.iter().map(|line| line.to_json()).collect());
        let engine = run.runner.engine_mut();
        let world = engine.world();
        let hud = world.arena.text(world.resource::<Hud>().text).to_owned();
        Ok(Played {
            scripts_reloaded: std::mem::take(&mut run.has_new_scripts).then_some(true),
            ran: world.tick() - start,
            ending: Ending {
                tick: world.tick(),
                stopped,
                until_met: is_met(engine),
                watch: trace.watched(),
                hud,
                screens: engine.screens(),
            },
            events: events.summary(),
            sound: run.transcript.summary(world, start),
            diagnostics,
            script_failures: engine
                .take_failures()
                .into_iter()
                .map(|(id, count)| (id, count.into()))
                .collect(),
            console,
            earlier_lines: (unshown > 0).then_some(unshown),
            pressed_a_tick_late: delayed,
            held: held(engine),
            inputs_waiting: Some(engine.waiting_inputs()).filter(|&count| count > 0),
            replay_ticks_left: engine.replay_ticks_left(),
            stale: run.staleness,
            hash: format!("{:016x}", engine.hash()),
        })
    }

    /// Checks everything, and then gives the engine its values and its input.
    fn prepare(&self, engine: &mut Engine) -> Result<Prepared, Refusal> {
        let has_values = !self.set.is_empty() || !self.ui.is_empty();
        let changes = self.release || !self.input.is_empty() || has_values;
        if changes && engine.replay_ticks_left().is_some_and(|left| left > 0) {
            let remedy = "Step it to its end, or fork it with `from` in runtime_run.";
            return Err(Refusal::new(
                code::RUN_STATE,
                "A replay takes no input and no values.",
                remedy,
            ));
        }
        let schedule = Schedule::new(&self.input, self.release, engine)?;
        let parse = |text: &str| Expression::parse(text, engine, schedule.last_tick(engine));
        let until = self.until.as_deref().map(parse).transpose()?;
        let watch = |text: &String| parse(text).map(|it| Watch::new(text, it));
        let watches = self.watch.iter().map(watch).collect::<Result<_, _>>()?;
        let mut edits = Vec::new();
        for (path, value) in &self.set {
            let added = Path::parse(path, engine)
                .and_then(|it| it.set(engine.world(), value.clone(), &mut edits));
            added.map_err(|error| Refusal::from(error).after(&format!("In set {path:?}:")))?;
        }
        let events = Events::new(engine.world(), self.events.as_deref())?;
        let delayed = schedule.delayed.clone();

        edits.into_iter().try_for_each(|edit| engine.edit(edit).map(drop))?;
        screens::operate(engine, &self.ui)?;
        schedule.post(engine)?;
        Ok(Prepared { until, watches, events, delayed })
    }
}
