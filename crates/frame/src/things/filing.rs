//! Files each thing where it is, and notes which of the lists that were made of the things at rest
//! no longer hold.

use std::rc::Rc;

use trefoil_core::prelude::*;

use super::{Kind, Things};
use crate::frame::{Frame, Pose};
use crate::index::{Among, SpatialIndex};
use crate::motion::{Motion, Track};
use crate::rooms::Plan;
use crate::shadows::MAX_CASCADES;
use crate::volume::{Extent, Sphere, Volume, length};

/// The things at rest in a volume, whose clusters a pass keeps.
#[derive(Default)]
pub(super) struct Gathering {
    pub volume: Volume,
    /// False once one of them has come, gone or changed.
    pub holds: bool,
}

/// What a cascade keeps.
#[derive(Default)]
pub(super) struct Casters {
    pub gathering: Gathering,
    /// The cascade's centre and radius, and the way to the sun, when they were gathered.
    pub fitted: (Sphere, Vec3),
    /// Where their shadows were asked to fall. With no planes, that is anywhere.
    pub receivers: Volume,
    /// Whether anything that roams was drawn with them in the last frame.
    pub is_restless: bool,
}

/// The things at rest that can be seen from inside a room.
#[derive(Default)]
pub(super) struct Furniture {
    pub things: Vec<(u32, Sphere)>,
    holds: bool,
}

#[derive(Default)]
pub(super) struct Filing {
    pub index: SpatialIndex,
    pub plan: Rc<Plan>,
    pub view: Gathering,
    pub viewed: Among,
    pub casters: [Casters; MAX_CASCADES],
    /// By room.
    pub furniture: Vec<Furniture>,
}

impl Filing {
    /// Notes that a caster at rest has changed.
    pub fn disturb_shadows(&mut self, sphere: Sphere) {
        for Casters { gathering, .. } in &mut self.casters {
            gathering.holds = gathering.holds && !gathering.volume.touches_sphere(sphere);
        }
    }

    /// Notes that the thing in `slot`, if it is at rest, has just come or is about to go.
    pub fn disturb(&mut self, slot: u32, casts_shadow: bool) {
        let index = &self.index;
        let Some((sphere, is_indoors)) = index.sphere(slot).zip(index.is_indoors(slot)) else {
            return;
        };
        if !is_indoors || self.viewed == Among::All {
            self.view.holds = self.view.holds && !self.view.volume.touches_sphere(sphere);
        }
        if casts_shadow {
            self.disturb_shadows(sphere);
        }
        for room in self.plan.showing(&Extent::around(sphere)) {
            self.furniture[room as usize].holds = false;
        }
    }
}

impl Things {
    pub fn plan(&self) -> &Rc<Plan> {
        &self.filing.plan
    }

    /// Makes every pass gather its things again.
    pub fn forget_passes(&mut self) {
        self.filing.view.holds = false;
        self.filing.casters.iter_mut().for_each(|casters| casters.gathering.holds = false);
    }

    /// Takes in new rooms or portals.
    pub fn replan(&mut self, plan: Plan, motion: &Motion, frame: &mut Frame) {
        if plan == *self.filing.plan {
            return;
        }
        let before = std::mem::replace(&mut self.filing.plan, Rc::new(plan));
        let Filing { plan, furniture, index, casters, .. } = &mut self.filing;
        // The sun may reach other rooms now.
        casters.iter_mut().for_each(|casters| casters.gathering.holds = false);
        if plan.has_rooms_of(&before) {
            return;
        }
        furniture.resize_with(plan.outdoors() as usize, Furniture::default);
        furniture.iter_mut().for_each(|furniture| furniture.holds = false);
        let Some((min, max)) = plan.difference(&before) else { return };
        self.volume.enclose(min, max);
        let mut found = std::mem::take(&mut self.found);
        index.cull_resting(Among::All, &self.volume, min, &mut found);
        for &slot in &found {
            let is_indoors = (self.extent(slot, &motion.track(slot).current))
                .map(|it| self.filing.plan.covers(&it));
            if is_indoors != self.filing.index.is_indoors(slot) {
                self.place(slot, motion, frame);
            }
        }
        self.found = found;
    }

    /// Files the thing in `slot` where `motion` says that it is.
    #[inline(always)]
    pub fn place(&mut self, slot: u32, motion: &Motion, frame: &mut Frame) {
        let track = motion.track(slot);
        let kind = self.things[slot as usize].as_ref().map(|thing| &thing.kind);
        let sphere = kind.and_then(|kind| kind.roaming_sphere(track));
        if !sphere.is_some_and(|sphere| self.filing.index.follow(slot, sphere)) {
            self.refile(slot, sphere, &track.current, frame);
        }
    }

    /// Kept out of line, so that the loop over the movers stays small.
    #[inline(never)]
    fn refile(&mut self, slot: u32, roaming: Option<Sphere>, pose: &Transform, frame: &mut Frame) {
        let (filing, kind) = (&mut self.filing, self.things[slot as usize].map(|it| it.kind));
        filing.disturb(slot, kind.is_some_and(|kind| kind.casts_shadow));
        if let Some(sphere) = roaming {
            return filing.index.roam(slot, sphere);
        }
        let kind = kind.filter(|it| it.reach.is_some());
        let Some((kind, levels)) = kind.and_then(|it| Some((it, self.meshes.get(it.mesh)?))) else {
            return filing.index.remove(slot);
        };
        let (pose, bounds) = (kind.sized(pose), &levels.finest.bounds);
        let is_indoors = filing.plan.outdoors() > 0 && filing.plan.covers(&bounds.extent(&pose));
        filing.index.rest(slot, bounds.sphere(&pose), is_indoors);
        filing.disturb(slot, kind.casts_shadow);
        frame.poses.set(slot, Pose::new(slot, &pose, self.fades[slot as usize].opacity));
    }

    /// Brings a room's furniture up to date.
    pub(super) fn furnish(&mut self, room: u32, motion: &Motion) {
        if self.filing.furniture[room as usize].holds {
            return;
        }
        let (min, max) = self.filing.plan.bounds(room);
        self.volume.enclose(min, max);
        self.filing.index.cull_resting(Among::All, &self.volume, min, &mut self.found);
        let mut things = std::mem::take(&mut self.filing.furniture[room as usize].things);
        things.clear();
        things.extend(self.found.iter().filter_map(|&slot| {
            let sphere = self.filing.index.sphere(slot)?;
            // A change to it is noticed by its sphere, and its box is often the tighter.
            let both = [Extent::around(sphere), self.extent(slot, &motion.track(slot).current)?];
            both.iter().all(|extent| self.filing.plan.shows(room, extent)).then_some((slot, sphere))
        }));
        self.filing.furniture[room as usize] = Furniture { things, holds: true };
    }

    /// Encloses a thing's mesh as it is stored, if its entity has this pose.
    pub(super) fn extent(&self, slot: u32, pose: &Transform) -> Option<Extent> {
        let kind = self.things[slot as usize]?.kind;
        let bounds = &self.meshes.get(kind.mesh)?.finest.bounds;
        Some(bounds.extent(&kind.sized(pose)))
    }
}

impl Kind {
    /// Encloses every pose between the last two ticks, if it moves or is animated.
    #[inline(always)]
    fn roaming_sphere(&self, track: &Track) -> Option<Sphere> {
        let reach = self.reach.filter(|_| track.is_mover || self.is_animated)?;
        let to = &track.current;
        let from = if track.is_mover { &track.previous } else { to };
        let stretch = from.scale.abs().max(to.scale.abs()).max_element();
        let radius = reach * stretch + length(to.position - from.position);
        Some(Sphere { centre: to.position, radius })
    }
}

impl Pose {
    #[inline]
    pub(super) fn new(slot: u32, pose: &Transform, opacity: f32) -> Self {
        let Transform { position, rotation, scale } = *pose;
        Self { position, slot: slot as f32, rotation: rotation.to_array(), scale, opacity }
    }
}
