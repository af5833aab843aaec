//! Waiting. A timer is an event that the world holds until its tick, so it survives a snapshot and
//! a script swap, as no closure could.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::events::Message;
use crate::{
    Diagnostic, Digest, MAX_TIME_SCALE, SchemaId, TICK_RATE, TICK_TOLERANCE, World, whole_ticks,
};

/// Names a timer, for cancelling it. The first is 1, so a field that holds 0 names none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct TimerId(pub u32);

#[derive(Clone, Serialize, Deserialize)]
struct Timer {
    /// Ticks between repeats.
    period: Option<u32>,
    message: Message,
}

/// The index of the time group whose time a timer counts; `None` for the game's clock.
type Clock = Option<u32>;
/// A clock, and a time on it in ticks. The time is the bits of an `f64`, which sort as it does.
type Due = (Clock, u64);

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Timers {
    /// By when they fire, and then by age.
    waiting: BTreeMap<(Due, TimerId), Timer>,
    due: BTreeMap<TimerId, Due>,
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

    pub fn cancel_all(&mut self) {
        self.history = Digest::seeded(self.history).add(self.len() as u64).finish();
        self.waiting.clear();
        self.due.clear();
    }

    fn wait(&mut self, id: TimerId, clock: Clock, ticks: f64, timer: Timer) {
        let due = (clock, ticks.to_bits());
        self.waiting.insert((due, id), timer);
        self.due.insert(id, due);
    }

    fn take(&mut self, id: TimerId) -> Option<Timer> {
        self.waiting.remove(&(self.due.remove(&id)?, id))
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
        let ticks = whole_ticks(seconds).max(1);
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
        timers.wait(id, None, f64::from(self.tick) + f64::from(ticks), timer);
        id
    }

    /// Makes a timer count what is left of its wait, and its repeats, in a time group's time.
    pub fn move_timer(&mut self, id: TimerId, group: &str) -> Result<(), Diagnostic> {
        let index = self.groups.enrol(group)? as u32;
        if let Some(left) = self.ticks_left(id)
            && let Some(timer) = self.timers.take(id)
        {
            self.timers.wait(id, Some(index), self.time_on(Some(index)) + left, timer);
            self.timers.history = Digest::seeded(self.timers.history).add(id.0).add(index).finish();
        }
        Ok(())
    }

    /// Stops a timer, and says whether it was still waiting.
    pub fn cancel_timer(&mut self, id: TimerId) -> bool {
        let was_waiting = self.timers.take(id).is_some();
        if was_waiting {
            self.timers.history = Digest::seeded(self.timers.history).add(id.0).finish();
        }
        was_waiting
    }

    /// The seconds until a timer fires, by its own clock; `None` if it is not waiting.
    pub fn timer_remaining(&self, id: TimerId) -> Option<f64> {
        Some(self.ticks_left(id)? / f64::from(TICK_RATE))
    }

    pub(super) fn fire_timers(&mut self) {
        // The bound ends the loop even for a timer far in the past, which only a forged snapshot has.
        let mut firings = 0..self.timers.len() * (MAX_TIME_SCALE as usize + 1);
        for clock in std::iter::once(None).chain((0..self.groups.len() as u32).map(Some)) {
            let now = (self.time_on(clock) + TICK_TOLERANCE).max(0.0);
            let ripe = ((clock, 0), TimerId(0))..=((clock, now.to_bits()), TimerId(u32::MAX));
            while let Some((&key, _)) = self.timers.waiting.range(ripe.clone()).next()
                && firings.next().is_some()
                && let Some(timer) = self.timers.waiting.remove(&key)
            {
                let ((_, due), id) = key;
                self.timers.due.remove(&id);
                self.events.push(timer.message.schema, &timer.message.row);
                if let Some(ticks) = timer.period {
                    let next = f64::from_bits(due) + f64::from(ticks.max(1));
                    self.timers.wait(id, clock, next, timer);
                }
            }
        }
    }

    fn ticks_left(&self, id: TimerId) -> Option<f64> {
        let &(clock, due) = self.timers.due.get(&id)?;
        Some(f64::from_bits(due) - self.time_on(clock))
    }

    fn time_on(&self, clock: Clock) -> f64 {
        clock.map_or(self.tick.into(), |index| self.groups.elapsed(index as usize, self.tick))
    }
}
