//! Brings the parts of a layout into the world and takes them out, tick by tick.
//!
//! A part is loaded from its first group on and unloaded from its last, so one number says how far
//! it has come. A step changes nothing that a second try would not, until it has all the pieces that
//! it needs: waiting for one leaves no trace.

mod grid;
mod loose;
mod memory;
mod reach;
mod saves;
mod work;

use serde::{Deserialize, Serialize};
use trefoil_core::Origin;
use trefoil_core::prelude::*;

pub(crate) use grid::Grid;
use loose::Loose;
use memory::Memory;
use reach::Source;

use crate::cost::{Purse, TICK_BUDGET};
use crate::layout::{Plan, Rule};
use crate::{Layout, StreamState};

/// Every part is looked at once in so many ticks. Those next to a source are looked at in each.
const SURVEY_TICKS: u32 = 6;
/// A part can hold sublevels and sources, which call for more parts. This many rounds end that.
const MOST_ROUNDS: u32 = 16;

/// How far a part has come.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Progress {
    state: StreamState,
    /// How many of its groups have had their turn to be loaded.
    made: u32,
    /// Whether it is kept from loading, so that nothing should wait for it.
    is_barred: bool,
}

/// All that a snapshot holds.
#[derive(Default, Serialize, Deserialize)]
struct Course {
    parts: Vec<Progress>,
    /// By part and group.
    loose: Vec<Loose>,
    memory: Memory,
    /// Whether the level has just begun, and so is loaded with no budget.
    is_fresh: bool,
    is_survey_due: bool,
    /// A hash of every change to the parts and the loose groups so far.
    history: u64,
}

/// The state of streaming in the level that is being played.
#[derive(Default)]
pub struct Streamer {
    course: Course,
    /// Of the step that is under way.
    rounds: u32,
    // What follows is worked out from the layout and the world, and is in no snapshot.
    plan: Plan,
    grid: Grid,
    sources: Vec<Source>,
    /// The parts that cannot wait for a later tick.
    urgent: Vec<usize>,
    /// By part, whether it has ever begun to load.
    started: Vec<bool>,
    // Scratch space.
    reached: [Vec<bool>; 2],
    hops: Vec<u8>,
    entities: Vec<EntityId>,
}

impl Streamer {
    /// Takes the layout of a level that has just been entered. The next step loads all that is near.
    pub fn begin(&mut self, layout: &Layout) {
        self.follow(layout);
        self.course.is_fresh = true;
    }

    /// Takes the layout of the level that a restored world is in.
    pub fn follow(&mut self, layout: &Layout) {
        self.plan = layout.plan.clone();
        self.grid = Grid::new(&self.plan.parts);
        self.started = vec![false; self.plan.parts.len()];
        // The level may have been edited since the snapshot.
        let (parts, course) = (&self.plan.parts, &mut self.course);
        course.parts.resize(parts.len(), Progress::default());
        course
            .parts
            .iter_mut()
            .zip(parts)
            .for_each(|(it, part)| it.made = it.made.min(part.groups));
        let exists = |part: usize, group| parts.get(part).is_some_and(|it| group < it.groups);
        course.loose.retain(|it| it.home().is_none_or(|part| exists(part, it.group)));
    }

    /// Whether the level has begun and has had no step.
    pub fn is_fresh(&self) -> bool {
        self.course.is_fresh
    }

    /// Does a tick's loading and unloading, just before physics steps. If it gives the name of a
    /// piece that `layout` lacks, it must be called again, and the tick cannot go on before that.
    pub fn step(&mut self, world: &mut World, layout: &Layout) -> Option<String> {
        while self.rounds < MOST_ROUNDS {
            self.find_sources(world);
            self.find_urgent(world);
            let Course { is_fresh, is_survey_due, .. } = self.course;
            if self.rounds > 0 && !is_fresh && self.urgent.is_empty() {
                break;
            }
            if is_fresh || is_survey_due || world.tick().is_multiple_of(SURVEY_TICKS) {
                self.survey(world);
            }
            if let Some(piece) = self.used().find_map(|part| layout.lacking(part)) {
                return Some(piece);
            }
            let mut purse = match self.rounds {
                _ if is_fresh => Purse::ENDLESS,
                0 => Purse::of(TICK_BUDGET),
                _ => Purse::of(0),
            };
            let before = self.course.history;
            self.work(world, layout, &mut purse);
            self.course.is_fresh &= self.course.history != before;
            self.course.is_survey_due = false;
            self.rounds += 1;
        }
        (self.rounds, self.course.is_fresh) = (0, false);
        None
    }

    /// Whether the groups of a part have been needed so far, if only for a moment.
    pub(crate) fn has_used(&self, part: usize) -> bool {
        self.started[part]
    }

    pub(crate) fn survey_soon(&mut self) {
        self.course.is_survey_due = true;
    }

    pub(crate) fn state_of(&self, name: &str) -> Option<StreamState> {
        Some(self.course.parts[self.plan.find(name)?].state)
    }

    /// That of a part at a point in the world which is not loaded, if there is one that could be.
    pub(crate) fn state_at(&self, world: &World, point: Vec3) -> StreamState {
        let mut states = self.parts_at(point + origin(world)).map(|it| self.course.parts[it].state);
        states.find(|&it| it != StreamState::Loaded).unwrap_or(StreamState::Loaded)
    }

    /// The parts around a place in the level that a source would load by coming there.
    fn parts_at(&self, place: Vec3) -> impl Iterator<Item = usize> {
        self.grid.near(place).filter(move |&index| {
            let part = &self.plan.parts[index];
            part.rule != Rule::Script && !self.course.parts[index].is_barred && part.holds(place)
        })
    }

    fn used(&self) -> impl Iterator<Item = usize> {
        let parts = self.course.parts.iter().enumerate();
        let started = parts.filter(|(_, it)| it.state != StreamState::Unloaded).map(|it| it.0);
        started.chain(self.course.loose.iter().filter_map(Loose::home))
    }

    fn set_state(&mut self, part: usize, state: StreamState) {
        self.started[part] = true;
        if std::mem::replace(&mut self.course.parts[part].state, state) != state {
            self.note(part as u32, u32::MAX - state as u32);
        }
    }

    fn note(&mut self, part: u32, change: u32) {
        self.course.history = Digest::seeded(self.course.history).add(part).add(change).finish();
    }
}

/// What turns a position in the world into a place in the level.
fn origin(world: &World) -> Vec3 {
    world.resource::<Origin>().get().as_vec3()
}

impl State for Streamer {
    fn name(&self) -> &'static str {
        "streaming"
    }

    fn hash(&self) -> u64 {
        self.course.history.wrapping_add(self.course.memory.hash())
    }

    fn save(&self) -> Vec<u8> {
        if cfg!(feature = "play-only") {
            return Vec::new();
        }
        postcard::to_allocvec(&self.course).expect("every length is known")
    }

    fn restore(&mut self, bytes: &[u8], _: &World) -> Result<(), Diagnostic> {
        let course =
            if cfg!(feature = "play-only") { None } else { postcard::from_bytes(bytes).ok() };
        let damaged = || Diagnostic::error("T0211", "The snapshot is damaged.", "Take it again.");
        self.course = course.ok_or_else(damaged)?;
        Ok(())
    }

    fn shift_origin(&mut self, offset: Vec3, world: &mut World) {
        self.course.memory.shift(world.registry(), offset);
    }

    fn level_ended(&mut self, _: &mut World) {
        *self = Self::default();
    }
}
