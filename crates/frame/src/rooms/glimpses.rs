//! Follows a lens through open portals, and finds the part of the picture in which each room shows.
//! It may find more than can be seen, and never less.

use std::collections::VecDeque;
use std::rc::Rc;

use trefoil_core::glam::Vec4;

use super::Plan;
use crate::lens::{Lens, Window};
use crate::volume::{Extent, Sphere};

#[derive(Clone, Copy, Default)]
struct Glimpse {
    /// Encloses every chain of portals that leads to the room.
    window: Option<Window>,
    sides: [Vec4; 4],
    is_queued: bool,
}

#[derive(Default)]
pub(crate) struct Glimpses {
    /// `None` while walls hide nothing.
    plan: Option<Rc<Plan>>,
    lens: Lens,
    /// By room, and last that of the outdoors.
    glimpses: Vec<Glimpse>,
    /// Those that have a window, in the order in which they were found.
    found: Vec<u32>,
    queue: VecDeque<u32>,
}

impl Glimpses {
    /// Looks from the rooms that `start` is in, or else from outdoors.
    pub fn look(&mut self, plan: Option<&Rc<Plan>>, lens: &Lens, start: Option<Extent>) {
        let plan = plan.filter(|plan| plan.outdoors() > 0);
        if self.lens == *lens && self.plan.as_ref().map(Rc::as_ptr) == plan.map(Rc::as_ptr) {
            return;
        }
        (self.plan, self.lens) = (plan.cloned(), *lens);
        for room in self.found.drain(..) {
            self.glimpses[room as usize].window = None;
        }
        let Some(plan) = plan else { return };
        let rooms = plan.outdoors() as usize + 1;
        self.glimpses.resize(rooms, Glimpse::default());
        self.found.reserve(rooms);
        self.queue.reserve(rooms);

        if let Some(start) = &start {
            for room in plan.showing(start) {
                self.widen(room, lens.picture);
                // A portal need not lie just on the room's face, and the lens may be between them.
                for exit in plan.exits(room).iter().filter(|exit| exit.is_at(start)) {
                    self.widen(exit.to, lens.picture);
                }
            }
        }
        if start.is_none_or(|start| !plan.covers(&start)) {
            self.widen(plan.outdoors(), lens.picture);
        }
        // This ends, since a window only grows, and each of its edges is some portal's.
        while let Some(room) = self.queue.pop_front() {
            let glimpse = &mut self.glimpses[room as usize];
            glimpse.is_queued = false;
            let through = glimpse.window.unwrap_or_default();
            for exit in plan.exits(room) {
                if lens.ray(exit.corners[0]).dot(exit.outward) > 0.0
                    && let Some(window) = lens.window(&exit.corners).within(&through)
                {
                    self.widen(exit.to, window);
                }
            }
        }
        for &room in &self.found {
            let glimpse = &mut self.glimpses[room as usize];
            glimpse.sides = lens.sides(&glimpse.window.unwrap_or_default());
        }
    }

    pub fn has_walls(&self) -> bool {
        self.plan.is_some()
    }

    /// The part of the picture in which the outdoors shows.
    pub fn outdoors(&self) -> Option<Window> {
        let Some(plan) = &self.plan else { return Some(self.lens.picture) };
        self.glimpses[plan.outdoors() as usize].window
    }

    /// The rooms that show, the nearest about first.
    pub fn rooms(&self) -> impl Iterator<Item = u32> {
        self.found.iter().copied().filter(|&room| room as usize + 1 < self.glimpses.len())
    }

    /// Whether a sphere shows in a room's part of the picture.
    pub fn frames(&self, room: u32, sphere: Sphere) -> bool {
        let (Glimpse { window, sides, .. }, centre) =
            (&self.glimpses[room as usize], sphere.centre);
        window.is_some() && sides.iter().all(|side| side.dot(centre.extend(1.0)) >= -sphere.radius)
    }

    /// Whether walls leave any of a thing in sight. Both `sphere` and `extent` enclose it.
    pub fn reach(&self, sphere: Sphere, extent: &Extent) -> bool {
        let Some(plan) = &self.plan else { return true };
        (self.frames(plan.outdoors(), sphere) && !plan.covers(extent))
            || plan.showing(extent).any(|room| self.frames(room, sphere))
    }

    fn widen(&mut self, room: u32, window: Window) {
        let glimpse = &mut self.glimpses[room as usize];
        let wider = glimpse.window.map_or(window, |known| known.with(&window));
        match glimpse.window.replace(wider) {
            Some(known) if known == wider => return,
            Some(_) => {}
            None => self.found.push(room),
        }
        if !std::mem::replace(&mut glimpse.is_queued, true) {
            self.queue.push_back(room);
        }
    }
}
