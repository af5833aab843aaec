//! Time groups: parts of the world that run slower or faster than the game's clock, or stand still.
//!
//! A scale is settled when a tick begins, so that every system of the tick sees the same one and a
//! group's deltas add up to its elapsed time.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::{Diagnostic, Digest, EntityId, TICK_RATE, Text, World, component};

/// The group of every entity that is in no other.
pub const WORLD_GROUP: &str = "world";
/// How many times as fast as the game's clock a group can run.
pub const MAX_TIME_SCALE: f64 = 8.0;
/// Sums of scales round, so a time that is this near a whole tick has reached it.
pub const TICK_TOLERANCE: f64 = 1e-6;
const MAX_GROUPS: usize = 256;
const MAX_NAME_BYTES: usize = 64;

component! {
    /// Puts an entity and its descendants in a time group, which scripts can slow, freeze or speed
    /// up. Everything else is in the group "world".
    pub struct TimeGroup [persist, replicate] {
        /// The name of the group.
        name: Text = Text::EMPTY => or("world"),
    }
}

/// A span of time in whole ticks.
pub fn whole_ticks(seconds: f64) -> u32 {
    (seconds * f64::from(TICK_RATE)).round() as u32
}

/// The nearest scale that a group can have, whatever a caller or a snapshot says.
fn possible(scale: f64) -> f64 {
    if scale > 0.0 { scale.min(MAX_TIME_SCALE) } else { 0.0 }
}

/// How time passes for a group or an entity in the running tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pace {
    /// How many of its own ticks pass in this one.
    pub scale: f64,
    /// How many passed before this one.
    pub elapsed: f64,
}

impl Pace {
    /// How many whole ticks of its own end in this one, for whatever counts in those.
    pub fn whole_ticks(self) -> u32 {
        let whole = |ticks: f64| (ticks + TICK_TOLERANCE).floor();
        (whole(self.elapsed + self.scale) - whole(self.elapsed)) as u32
    }
}

/// A scale, and where it is going.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Dial {
    value: f64,
    target: f64,
    /// The ticks until the value is the target.
    fading: u32,
    /// The ticks until it turns back to 1, and how many that takes.
    back: Option<(u32, u32)>,
}

impl Dial {
    const EVEN: Self = Self { value: 1.0, target: 1.0, fading: 0, back: None };

    fn advance(&mut self) {
        match &mut self.back {
            Some((0, fade)) => *self = Self { value: self.value, fading: *fade, ..Self::EVEN },
            Some((wait, _)) => *wait -= 1,
            None => {}
        }
        self.value = match self.fading {
            0 | 1 => self.target,
            left => self.value + (self.target - self.value) / f64::from(left),
        };
        self.value = possible(self.value);
        self.fading = self.fading.saturating_sub(1);
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct Group {
    dial: Dial,
    /// The ticks of hit-stop to come.
    stopped: u32,
    /// How many rewinds keep it still.
    holds: u32,
    scale: f64,
    /// How many ticks it is behind the game's clock.
    lag: f64,
}

impl Default for Group {
    fn default() -> Self {
        Self { dial: Dial::EVEN, stopped: 0, holds: 0, scale: 1.0, lag: 0.0 }
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Groups {
    /// In the order in which they were first named. None is ever removed.
    named: Vec<(String, Group)>,
    /// Stands for every group that has not been named yet.
    others: Group,
    held: BTreeSet<EntityId>,
    /// Whether any group's scale is other than 1.
    is_uneven: bool,
    /// A hash of every order so far, which stands for the state without a walk over it.
    history: u64,
}

impl Groups {
    pub fn hash(&self) -> u64 {
        self.history
    }

    pub fn begin_tick(&mut self) {
        let mut is_uneven = false;
        for group in self.all() {
            group.lag += 1.0 - group.scale;
            group.dial.advance();
            group.scale = if group.stopped > 0 || group.holds > 0 { 0.0 } else { group.dial.value };
            group.stopped = group.stopped.saturating_sub(1);
            is_uneven |= group.scale != 1.0;
        }
        self.is_uneven = is_uneven;
    }

    pub fn end_level(&mut self) {
        for group in self.all() {
            (group.dial, group.stopped, group.holds) = (Dial::EVEN, 0, 0);
        }
        self.held.clear();
    }

    pub fn len(&self) -> usize {
        self.named.len()
    }

    /// The time of the group with this index, in ticks, when the game's clock shows `tick`.
    pub fn elapsed(&self, index: usize, tick: u32) -> f64 {
        f64::from(tick) - self.named.get(index).map_or(0.0, |(_, group)| group.lag)
    }

    /// The index of a group, which is added if it is new.
    pub fn enrol(&mut self, name: &str) -> Result<usize, Diagnostic> {
        if let Some(index) = self.named.iter().position(|(known, _)| known == name) {
            return Ok(index);
        }
        if name.is_empty() || name.len() > MAX_NAME_BYTES || self.len() == MAX_GROUPS {
            let cause = format!(
                "A game has {MAX_GROUPS} time groups at most, with names of 1 to {MAX_NAME_BYTES} \
                 bytes."
            );
            let remedy = "Use a few short names, such as \"world\" and \"player\".";
            return Err(Diagnostic::error("T0901", cause, remedy));
        }
        self.named.push((name.to_owned(), self.others.clone()));
        self.history = Digest::seeded(self.history).text(name).finish();
        Ok(self.len() - 1)
    }

    fn all(&mut self) -> impl Iterator<Item = &mut Group> {
        self.named.iter_mut().map(|(_, group)| group).chain([&mut self.others])
    }

    fn note(&mut self, tick: u32, order: &[u64]) {
        let mut digest = Digest::seeded(self.history);
        self.history = order.iter().fold(digest.add(tick), |digest, &it| digest.add(it)).finish();
    }
}

impl World {
    /// Whether everything keeps to the game's clock in this tick.
    #[inline]
    pub fn time_is_even(&self) -> bool {
        !self.groups.is_uneven && self.groups.held.is_empty()
    }

    /// The name of the time group that an entity is in.
    pub fn group_of(&self, id: EntityId) -> &str {
        let mut line = std::iter::once(id).chain(self.ancestors(id));
        let name = line.find_map(|id| self.get::<TimeGroup>(id)).map(|group| group.name);
        name.filter(|&name| name != Text::EMPTY).map_or(WORLD_GROUP, |name| self.arena.text(name))
    }

    /// How time passes for a group.
    pub fn pace(&self, group: &str) -> Pace {
        let named = self.groups.named.iter().find(|(name, _)| name == group);
        let group = named.map_or(&self.groups.others, |(_, group)| group);
        Pace { scale: group.scale, elapsed: f64::from(self.tick) - group.lag }
    }

    /// How time passes for an entity.
    pub fn pace_of(&self, id: EntityId) -> Pace {
        let pace = self.pace(self.group_of(id));
        if self.is_held(id) { Pace { scale: 0.0, ..pace } } else { pace }
    }

    /// The scale of [`World::pace_of`], which costs next to nothing while time is even.
    #[inline]
    pub fn scale_of(&self, id: EntityId) -> f64 {
        if self.time_is_even() { 1.0 } else { self.pace_of(id).scale }
    }

    /// From the next tick on, takes a group to `scale` over `fade` seconds. After `seconds`, it
    /// fades back to 1 likewise. Both count on the game's clock.
    pub fn set_time_scale(
        &mut self,
        group: &str,
        scale: f64,
        seconds: Option<f64>,
        fade: f64,
    ) -> Result<(), Diagnostic> {
        let index = self.groups.enrol(group)?;
        let target = possible(scale);
        let (wait, fading) =
            (seconds.map(|seconds| whole_ticks(seconds).max(1)), whole_ticks(fade));
        let dial = &mut self.groups.named[index].1.dial;
        *dial = Dial { value: dial.value, target, fading, back: wait.map(|wait| (wait, fading)) };
        let order = [index as u64, target.to_bits(), wait.unwrap_or(0).into(), fading.into()];
        self.groups.note(self.tick, &order);
        Ok(())
    }

    /// Freezes every group but those in `except`, from the next tick on. Of two hit-stops that
    /// overlap, the one that ends later counts.
    pub fn hit_stop(&mut self, seconds: f64, except: &[&str]) -> Result<(), Diagnostic> {
        let spared = except.iter().map(|name| self.groups.enrol(name));
        let spared: Vec<usize> = spared.collect::<Result<_, _>>()?;
        let ticks = whole_ticks(seconds).max((seconds > 0.0).into());
        for (_, group) in self.groups.all().enumerate().filter(|(at, _)| !spared.contains(at)) {
            group.stopped = group.stopped.max(ticks);
        }
        let order: Vec<u64> = spared.iter().map(|&at| at as u64).chain([ticks.into()]).collect();
        self.groups.note(self.tick, &order);
        Ok(())
    }

    /// Stops time at once for an entity and its descendants while something else moves them, as a
    /// rewind does, or lets it go on.
    pub fn hold(&mut self, id: EntityId, is_held: bool) {
        let held = &mut self.groups.held;
        if if is_held { held.insert(id) } else { held.remove(&id) } {
            self.groups.note(self.tick, &[id.0.into()]);
        }
    }

    /// Stops a group at once, or lets it go on from the next tick. Each hold needs its own release.
    pub fn hold_group(&mut self, group: &str, is_held: bool) -> Result<(), Diagnostic> {
        let index = self.groups.enrol(group)?;
        let group = &mut self.groups.named[index].1;
        group.holds = group.holds.saturating_add_signed(if is_held { 1 } else { -1 });
        if is_held {
            (group.scale, self.groups.is_uneven) = (0.0, true);
        }
        self.groups.note(self.tick, &[index as u64, is_held.into()]);
        Ok(())
    }

    /// Whether [`World::hold`] holds an entity or one of its ancestors.
    #[inline]
    pub fn is_held(&self, id: EntityId) -> bool {
        let held = &self.groups.held;
        self.holds_any() && (held.contains(&id) || self.ancestors(id).any(|id| held.contains(&id)))
    }

    /// Whether any entity is held.
    #[inline]
    pub fn holds_any(&self) -> bool {
        !self.groups.held.is_empty()
    }
}
