//! Each entity's world pose at the last two ticks, so that frames can fall between ticks.

use trefoil_core::prelude::*;
use trefoil_core::{Parent, Record, TableId};

/// A step longer than this many metres in one tick is a jump to a new place, and is not smoothed.
const TELEPORT: f32 = 4.0;
/// An entity counts as a mover until it has been still for this long, or up to twice as long. One
/// that stops and starts then does not hop between the two parts of the spatial index.
const SETTLING_TICKS: u32 = 16;

#[derive(Clone, Copy)]
pub(crate) struct Track {
    id: EntityId,
    /// Meaningful only while `moved` is the latest tick.
    pub previous: Transform,
    pub current: Transform,
    moved: u32,
    /// Whether the slot is in [`Motion::movers`].
    pub is_mover: bool,
}

/// Tracks by slot.
#[derive(Default)]
pub(crate) struct Motion {
    tracks: Vec<Track>,
    movers: Vec<u32>,
    tick: u32,
}

impl Motion {
    pub fn begin_tick(&mut self, slots: u32) {
        self.tick = self.tick.wrapping_add(1);
        let pose = Transform::default();
        let vacant =
            Track { id: EntityId::NONE, previous: pose, current: pose, moved: 0, is_mover: false };
        self.tracks.resize(slots as usize, vacant);
    }

    /// How many ticks have been observed.
    pub fn tick(&self) -> u32 {
        self.tick
    }

    #[inline]
    pub fn track(&self, slot: u32) -> &Track {
        &self.tracks[slot as usize]
    }

    pub fn knows(&self, id: EntityId) -> bool {
        self.tracks.get(id.slot() as usize).is_some_and(|track| track.id == id)
    }

    /// Subtracts `offset` from every position.
    pub fn shift(&mut self, offset: Vec3) {
        for track in &mut self.tracks {
            track.previous.position -= offset;
            track.current.position -= offset;
        }
    }

    /// Notes where an entity is in this tick, at most once. Returns whether that is news.
    #[inline(always)]
    pub fn record(&mut self, id: EntityId, pose: Transform) -> bool {
        let track = &mut self.tracks[id.slot() as usize];
        if track.id != id {
            *track = Track { id, previous: pose, current: pose, ..*track };
            return true;
        }
        let step = pose.position - track.current.position;
        let rescaled = pose.scale != track.current.scale;
        if step == Vec3::ZERO && !rescaled && pose.rotation == track.current.rotation {
            return false;
        }
        let leapt = step.length_squared() > TELEPORT * TELEPORT;
        // Half-way through a flip, a thing would be flat.
        let flipped = rescaled && (track.current.scale * pose.scale).min_element() < 0.0;
        track.previous = if leapt || flipped { pose } else { track.current };
        track.current = pose;
        track.moved = self.tick;
        if !track.is_mover {
            track.is_mover = true;
            self.movers.push(id.slot());
        }
        true
    }

    /// Replaces `settled` with the slots that stop being movers in this tick.
    pub fn settle(&mut self, settled: &mut Vec<u32>) {
        settled.clear();
        if self.tick.is_multiple_of(SETTLING_TICKS) {
            settled.extend(self.movers.extract_if(.., |&mut slot| {
                let track = &mut self.tracks[slot as usize];
                track.is_mover = self.tick.wrapping_sub(track.moved) < SETTLING_TICKS;
                !track.is_mover
            }));
        }
    }

    /// The pose `alpha` of the way from the tick before the last to the last.
    #[inline]
    pub fn pose(&self, slot: u32, alpha: f32) -> Transform {
        let Track { previous, current, moved, .. } = self.track(slot);
        if *moved != self.tick {
            return *current;
        }
        Transform {
            position: previous.position.lerp(current.position, alpha),
            rotation: turn(previous.rotation, current.rotation, alpha),
            scale: previous.scale.lerp(current.scale, alpha),
        }
    }
}

/// [`Quat::lerp`] with the processor's own square root.
#[inline]
fn turn(from: Quat, to: Quat, alpha: f32) -> Quat {
    if from == to {
        return to;
    }
    let nearer = if from.dot(to) < 0.0 { -to } else { to };
    let between = from * (1.0 - alpha) + nearer * alpha;
    between * between.length_squared().sqrt().recip()
}

/// [`World::pose`] for long runs of entities. Neighbours mostly share a table, so it keeps the last
/// table's column at hand, and reads a pose that has no parent straight from it.
pub(crate) struct PoseReader<'w> {
    world: &'w World,
    table: Option<TableId>,
    /// Empty if the table's entities have parents, or no transforms.
    column: &'w [u32],
}

impl<'w> PoseReader<'w> {
    pub fn new(world: &'w World) -> Self {
        Self { world, table: None, column: &[] }
    }

    #[inline]
    pub fn pose(&mut self, id: EntityId) -> Transform {
        const WORDS: usize = size_of::<Transform>() / 4;
        let world = self.world;
        let Some((table, row)) = world.locate(id) else { return Transform::default() };
        if self.table.replace(table) != Some(table) {
            let is_root = world.column(table, world.id_of::<Parent>()).is_none();
            let column = world.column(table, world.id_of::<Transform>());
            self.column = column.filter(|_| is_root).unwrap_or_default();
        }
        match self.column.get(row * WORDS..(row + 1) * WORDS) {
            Some(words) => Transform::from_words(words).normalized(),
            None => world.pose(id),
        }
    }
}
