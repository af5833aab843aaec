//! The scripts' state that no schema holds. It is hashed and saved like the rest of the world.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use trefoil_core::{Diagnostic, Digest, Record, State, Text, TimerId, World, event};

/// How many named timers can run at once.
const MAX_NAMED_TIMERS: usize = 1 << 16;
/// The longest name of a timer, in bytes.
const MAX_TIMER_NAME: usize = 256;

event! {
    /// A timer that a script started by name ran out.
    pub struct TimerFired {
        /// The name that it was started with.
        name: Text = Text::EMPTY,
    }
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct ScriptState {
    /// The world hashes each start with its name, and each cancellation.
    timers: BTreeMap<String, TimerId>,
    /// The indices of the systems that reached a limit.
    stopped: BTreeSet<u32>,
}

impl ScriptState {
    pub fn start_timer(
        &mut self,
        world: &mut World,
        name: &str,
        seconds: f64,
        repeats: bool,
    ) -> Result<TimerId, Diagnostic> {
        self.cancel_timer(world, name);
        if self.timers.len() >= MAX_NAMED_TIMERS {
            self.timers.retain(|_, timer| world.timer_remaining(*timer).is_some());
        }
        if self.timers.len() >= MAX_NAMED_TIMERS || name.len() > MAX_TIMER_NAME {
            let cause = format!(
                "At most {MAX_NAMED_TIMERS} named timers run at once, with names of at most \
                 {MAX_TIMER_NAME} bytes."
            );
            return Err(Diagnostic::error(
                "T0311",
                cause,
                "Use `timers.after`, which needs no name.",
            ));
        }
        let fired = TimerFired { name: world.arena.add_text(name) };
        let id = world.start_timer(seconds, repeats, world.id_of::<TimerFired>(), fired.words());
        self.timers.insert(name.to_owned(), id);
        Ok(id)
    }

    pub fn cancel_timer(&mut self, world: &mut World, name: &str) {
        if let Some(timer) = self.timers.remove(name) {
            world.cancel_timer(timer);
        }
    }

    pub fn seconds_left(&self, world: &World, name: &str) -> Option<f64> {
        world.timer_remaining(*self.timers.get(name)?)
    }

    pub fn is_stopped(&self, system: u32) -> bool {
        self.stopped.contains(&system)
    }

    pub fn stop_system(&mut self, system: u32) {
        self.stopped.insert(system);
    }

    pub fn restart_systems(&mut self) {
        self.stopped.clear();
    }
}

impl State for ScriptState {
    fn name(&self) -> &'static str {
        "stopped script systems"
    }

    fn hash(&self) -> u64 {
        let mut digest = Digest::default();
        for &system in &self.stopped {
            digest.add(system);
        }
        digest.finish()
    }

    fn save(&self) -> Vec<u8> {
        postcard::to_allocvec(self).expect("maps and integers can be written")
    }

    fn restore(&mut self, bytes: &[u8], _: &World) -> Result<(), Diagnostic> {
        *self = postcard::from_bytes(bytes).map_err(|_| {
            let cause = "The scripts' part of the snapshot is damaged.";
            Diagnostic::error("T0316", cause, "Take the snapshot again.")
        })?;
        Ok(())
    }

    fn level_ended(&mut self, _: &mut World) {
        self.timers.clear();
    }
}
