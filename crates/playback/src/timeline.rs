//! The moments of a run that can be gone back to at once, and those that are worth pointing out.
//! Any other tick is reached by running the log again from the checkpoint before it.

use serde::Serialize;
use trefoil_core::TICK_RATE;
use trefoil_engine::{Checkpoint, Engine};

/// How much memory a run's checkpoints take at most, unless the first alone is larger.
pub const MAX_TIMELINE_BYTES: usize = 128 << 20;
/// A large world is saved less often, so that saving it stays a small share of the ticks' time.
const BYTES_A_TICK: usize = 16 << 10;
/// Later errors are only in the console.
const MAX_ERROR_MARKS: usize = 500;

/// Something that happened just before a tick.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Mark {
    /// The tick that came next.
    pub tick: u32,
    /// What kind of thing it was.
    pub kind: MarkKind,
    /// What to call it.
    pub text: String,
}

/// What a mark stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum MarkKind {
    /// An edit by hand, or its undoing.
    Edit,
    /// New scripts.
    Swap,
    /// An error of a script or of the engine.
    Error,
}

pub(crate) struct Timeline {
    /// By tick. The first is the start of the run, and always stays.
    checkpoints: Vec<Checkpoint>,
    /// The fewest ticks between two of them.
    spacing: u32,
    limit: usize,
    pub marks: Vec<Mark>,
}

impl Timeline {
    pub fn new(engine: &Engine, limit: usize) -> Self {
        let checkpoints = vec![engine.checkpoint()];
        Self { checkpoints, spacing: TICK_RATE, limit, marks: Vec::new() }
    }

    pub fn bytes(&self) -> usize {
        self.checkpoints.iter().map(Checkpoint::bytes).sum()
    }

    /// Takes a checkpoint of a tick that has just run for the first time, if one is due.
    pub fn note_tick(&mut self, engine: &Engine) {
        let now = engine.world().tick();
        let last = self.before(now);
        let wait = self.spacing.max((last.bytes() / BYTES_A_TICK) as u32);
        if now - last.tick() < wait || engine.recorded_until() != Some(now) {
            return;
        }
        self.checkpoints.push(engine.checkpoint());
        while self.bytes() > self.limit && self.checkpoints.len() > 1 {
            let mut is_kept = false;
            self.checkpoints.retain(|_| {
                is_kept = !is_kept;
                is_kept
            });
            self.spacing = self.spacing.max(wait).saturating_mul(2);
        }
    }

    /// The last checkpoint that is not after `tick`.
    pub fn before(&self, tick: u32) -> &Checkpoint {
        let after = self.checkpoints.partition_point(|it| it.tick() <= tick);
        &self.checkpoints[after.saturating_sub(1)]
    }

    pub fn mark(&mut self, tick: u32, kind: MarkKind, text: String) {
        let errors = || self.marks.iter().filter(|it| it.kind == MarkKind::Error).count();
        if kind != MarkKind::Error || errors() < MAX_ERROR_MARKS {
            self.marks.push(Mark { tick, kind, text });
        }
    }

    /// Forgets what came after `tick`.
    pub fn cut(&mut self, tick: u32) {
        self.checkpoints.retain(|it| it.tick() <= tick);
        self.marks.retain(|it| it.tick <= tick);
    }
}
