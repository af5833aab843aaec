//! One run, from Play to Stop.

use serde::Serialize;
use trefoil_core::Diagnostic;
use trefoil_document::Command;
use trefoil_engine::{Engine, Scripts, Step};

use crate::hand::{Hand, Sources};
use crate::output::Output;
use crate::preview::Preview;
use crate::profile::Stopwatch;
use crate::timeline::Timeline;
use crate::{Leftovers, MAX_TIMELINE_BYTES, Mark, MarkKind, Profile, Said};

/// What the editor keeps beside an engine whose game is in play.
pub struct Session {
    timeline: Timeline,
    hand: Hand,
    preview: Preview,
    output: Output,
    stopwatch: Stopwatch,
    /// The project's scripts, once they are no longer those that the run began with.
    scripts: Option<Scripts>,
    has_strayed: bool,
}

/// Where a run stands.
#[derive(Debug, Serialize)]
pub struct Status<'a> {
    /// The tick that comes next.
    pub tick: u32,
    /// The latest tick that can be gone to.
    pub end: u32,
    /// How much memory the checkpoints take.
    pub bytes: usize,
    /// In the order of their ticks.
    pub marks: &'a [Mark],
    /// The name of the edit that [`Session::undo`] would take back.
    pub undo: Option<&'a str>,
    /// The name of the edit that [`Session::redo`] would make again.
    pub redo: Option<&'a str>,
}

/// What is left to do to reach a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Way {
    /// Whether the engine has a new world, which whatever watched the old one must follow.
    pub is_new_world: bool,
    /// How many ticks the host must run, with no input of its own.
    pub ticks: u32,
}

impl Session {
    /// Starts to record a game that has not run yet.
    pub fn begin(engine: &mut Engine) -> Self {
        Self::within(engine, MAX_TIMELINE_BYTES)
    }

    /// [`Session::begin`], with another limit on the memory of the checkpoints.
    pub fn within(engine: &mut Engine, bytes: usize) -> Self {
        engine.record();
        Self {
            timeline: Timeline::new(engine, bytes),
            hand: Hand::default(),
            preview: Preview::default(),
            output: Output::default(),
            stopwatch: Stopwatch::default(),
            scripts: None,
            has_strayed: false,
        }
    }

    /// [`Engine::resume`], which every tick of the run must go through. With a clock it is timed.
    pub fn resume(&mut self, engine: &mut Engine, clock: Option<&dyn Fn() -> f64>) -> Step {
        self.preview.lift(engine.world_mut());
        let step = match clock {
            Some(clock) => self.stopwatch.resume(engine, clock),
            None => engine.resume(),
        };
        if step == Step::Done {
            self.listen(engine);
            if !engine.is_revisiting() {
                self.timeline.note_tick(engine);
            }
            self.preview.lay(engine.world_mut());
        }
        step
    }

    /// Sets out for an earlier or later tick of the run.
    pub fn seek(&mut self, engine: &mut Engine, tick: u32) -> Result<Way, Diagnostic> {
        self.preview(engine, Vec::new());
        self.listen(engine);
        let (now, target) = (engine.world().tick(), tick.min(end_of(engine)));
        let checkpoint = self.timeline.before(target);
        let is_new_world = now > target || now < checkpoint.tick();
        if is_new_world {
            engine.go_back(checkpoint)?;
        }
        Ok(Way { is_new_world, ticks: target - engine.world().tick() })
    }

    /// Makes the present tick the last, and has the project's scripts run from it. Call it before
    /// any tick that takes new input.
    pub fn go_on(&mut self, engine: &mut Engine) {
        if engine.is_revisiting() {
            self.listen(engine);
            engine.go_on();
            self.timeline.cut(engine.world().tick());
            self.hand.cut(engine.world().tick());
            self.settle_scripts(engine);
        }
    }

    /// Has new scripts run from the next tick, with all state kept. At an earlier tick of the run
    /// they wait for [`Session::go_on`], so that saving a script drops nothing.
    pub fn swap_scripts(&mut self, engine: &mut Engine, scripts: Scripts) {
        self.scripts = Some(scripts);
        if !engine.is_revisiting() {
            self.settle_scripts(engine);
        } else if engine.world().tick() == end_of(engine) {
            self.go_on(engine);
        }
    }

    /// Makes commands, all or none, as one step. Gives the ids of the entities that they made.
    pub fn edit(
        &mut self,
        engine: &mut Engine,
        name: &str,
        commands: Vec<Command>,
        sources: Sources,
    ) -> Result<Vec<String>, Diagnostic> {
        self.preview(engine, Vec::new());
        // A value that is mistyped must not cost the later ticks.
        self.hand.check(engine.world(), &commands, sources)?;
        self.go_on(engine);
        let made = self.hand.make(engine, name, commands, sources)?;
        self.timeline.mark(engine.world().tick(), MarkKind::Edit, name.to_owned());
        Ok(made)
    }

    /// Shows `setField`s of plain values in place of the last ones. No tick ever sees them.
    pub fn preview(&mut self, engine: &mut Engine, commands: Vec<Command>) {
        self.preview.show(engine.world_mut(), commands);
    }

    /// Puts back what the last step replaced, now and not back then. Gives what to say of it.
    pub fn undo(&mut self, engine: &mut Engine) -> Option<String> {
        let said = format!("Undo: {}", self.status(engine).undo?);
        self.retrace(engine, Hand::undo, said)
    }

    /// Makes the last step that was undone again.
    pub fn redo(&mut self, engine: &mut Engine) -> Option<String> {
        let said = format!("Redo: {}", self.status(engine).redo?);
        self.retrace(engine, Hand::redo, said)
    }

    /// Notes the present values of entities and their descendants, to be offered at the end as if
    /// they had been set by hand. The game does not change.
    pub fn hold_values(&mut self, engine: &mut Engine, labels: &[String]) {
        self.preview(engine, Vec::new());
        self.hand.hold_values(engine, labels);
    }

    /// Notes that a script is printing a line, from where a JavaScript stack trace says.
    pub fn note_print(&mut self, engine: &Engine, stack: &str) {
        let place = engine.scripts().lines.frames(stack).find(|it| it.0.starts_with("scripts/"));
        self.output.places.push(place.map(|(file, line)| (file.to_owned(), line)));
    }

    /// What the game has said since the last call.
    pub fn take_output(&mut self, engine: &mut Engine) -> Vec<Said> {
        self.listen(engine);
        self.output.waiting.drain(..).collect()
    }

    /// What the timed ticks since the last call have cost.
    pub fn take_profile(&mut self) -> Profile {
        std::mem::take(&mut self.stopwatch.profile)
    }

    /// Where the run stands.
    pub fn status(&self, engine: &Engine) -> Status<'_> {
        let tick = engine.world().tick();
        let (undo, redo) = self.hand.next(tick);
        let (bytes, marks) = (self.timeline.bytes(), &self.timeline.marks);
        Status { tick, end: end_of(engine), bytes, marks, undo, redo }
    }

    /// Ends the run, and gives what was done by hand in all of it.
    pub fn finish(self, engine: &Engine) -> Leftovers {
        Leftovers::new(self.hand.into_steps(), engine.game())
    }

    fn retrace(
        &mut self,
        engine: &mut Engine,
        retrace: fn(&mut Hand, &mut Engine),
        said: String,
    ) -> Option<String> {
        self.preview(engine, Vec::new());
        self.go_on(engine);
        retrace(&mut self.hand, engine);
        self.timeline.mark(engine.world().tick(), MarkKind::Edit, said.clone());
        Some(said)
    }

    fn settle_scripts(&mut self, engine: &mut Engine) {
        let Some(scripts) = self.scripts.as_ref().filter(|&it| it != engine.scripts()) else {
            return;
        };
        // New schemas lay the rows out anew.
        self.preview.lift(engine.world_mut());
        engine.settle_scripts(scripts.clone());
        self.preview.lay(engine.world_mut());
        self.timeline.mark(engine.world().tick(), MarkKind::Swap, "New scripts".to_owned());
    }

    fn listen(&mut self, engine: &mut Engine) {
        for cause in self.output.gather(engine) {
            self.timeline.mark(engine.world().tick(), MarkKind::Error, cause);
        }
        if let Some(tick) = engine.strayed_at().filter(|_| !self.has_strayed) {
            self.has_strayed = true;
            let cause = format!("Tick {tick} did not end as it had the first time.");
            let remedy = "If a model has changed since then, press Stop and Play. If not, this is a \
                bug in Trefoil.";
            let problem = Diagnostic::warning("T1552", cause, remedy);
            self.output.waiting.push_back(Said::Problem { problem });
        }
    }
}

fn end_of(engine: &Engine) -> u32 {
    engine.recorded_until().unwrap_or_default()
}
