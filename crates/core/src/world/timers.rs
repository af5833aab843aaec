//! Waiting. A timer is an event that the world holds until its tick, so it survives a snapshot and
//! a script swap, as no closure could.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::events::Message;
use crate::{Digest, SchemaId, TICK_RATE, World};

/// Names a timer, for cancelling it. The first is 1, so a field that holds 0 names none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct TimerId(pub u32);

#[derive(Clone, Serialize, Deserialize)]
struct Timer {
    /// Ticks between repeats.
    period: Option<u32>,
    message: Message,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Timers {
    /// By the tick on which they fire, and then by age.
    waiting: BTreeMap<(u32, TimerId), Timer>,
    due: BTreeMap<TimerId, u32>,
    started: u32,
    /// A hash of every start and cancellation, which stands for the state without a walk over it.
    history: u64,
}

impl Timers {
    pub fn len(&self) -> usize {
        self.waiting.len()
    }

    pub fn messages(&self) -> impl Iterator<Item = &Message> {
        self.waiting.values().map(|timer| &timer.message)
    }

    pub fn messages_mut(&mut self) -> impl Iterator<Item = &mut Message> {
        self.waiting.values_mut().map(|timer| &mut timer.message)
    }

    pub fn hash(&self) -> u64 {
        self.history
    }

    fn wait(&mut self, id: TimerId, tick: u32, timer: Timer) {
        self.waiting.insert((tick, id), timer);
        self.due.insert(id, tick);
    }
}

impl World {
    /// Emits an event after `seconds`, rounded to whole ticks and at least one, and again after
    /// each such span if it `repeats`. The row must be as long as the schema says.
    pub fn start_timer(
        &mut self,
        seconds: f64,
        repeats: bool,
        schema: SchemaId,
        row: &[u32],
    ) -> TimerId {
        let ticks = ((seconds * f64::from(TICK_RATE)).round() as u32).max(1);
        let payload = self.hash_row(schema, row, 0);
        let timers = &mut self.timers;
        timers.started = timers.started.wrapping_add(1);
        timers.history = Digest::seeded(timers.history)
            .add(self.tick)
            .add(ticks)
            .add(repeats)
            .add(payload)
            .finish();
        let message = Message { schema, row: row.into() };
        let timer = Timer { period: repeats.then_some(ticks), message };
        let id = TimerId(timers.started);
        timers.wait(id, self.tick.saturating_add(ticks), timer);
        id
    }

    /// Stops a timer, and says whether it was still waiting.
    pub fn cancel_timer(&mut self, id: TimerId) -> bool {
        let Some(tick) = self.timers.due.remove(&id) else { return false };
        self.timers.waiting.remove(&(tick, id));
        self.timers.history = Digest::seeded(self.timers.history).add(id.0).finish();
        true
    }

    pub(super) fn fire_timers(&mut self) {
        while let Some(first) = self.timers.waiting.first_entry()
            && first.key().0 <= self.tick
        {
            let ((_, id), timer) = first.remove_entry();
            self.timers.due.remove(&id);
            self.events.push(timer.message.clone());
            if let Some(next) = timer.period.and_then(|ticks| self.tick.checked_add(ticks.max(1))) {
                self.timers.wait(id, next, timer);
            }
        }
    }
}
