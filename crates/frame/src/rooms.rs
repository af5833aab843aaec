//! Rooms and portals, by which an interior draws only what can be seen.

mod components;
mod glimpses;
mod plan;
mod tree;

use trefoil_core::LevelLoaded;
use trefoil_core::prelude::*;

pub use components::*;
pub(crate) use glimpses::Glimpses;
pub(crate) use plan::Plan;

pub(crate) fn declare(app: &mut App) {
    app.register::<Room>().register::<Portal>();
    app.system(Stage::Late, "rooms.check", report_stray_portals);
}

/// A system, so that `check` and a headless run say so too. It changes nothing.
fn report_stray_portals(world: &mut World) {
    if world.events::<LevelLoaded>().next().is_none() || world.each::<Portal>().next().is_none() {
        return;
    }
    let plan = Plan::of(world);
    for id in
        world.walk::<Portal>().filter(|&id| plan.is_stray(&world.pose(id))).collect::<Vec<_>>()
    {
        let cause =
            "This portal has the same room, or none, on both sides, so nothing is seen through it.";
        let remedy = "Put it on a face of a Room, and turn it so that its Z goes through the wall.";
        world.report_on::<Portal>(id, Diagnostic::warning("T0840", cause, remedy));
    }
}

/// Notices when a world needs a new [`Plan`].
#[derive(Default)]
pub(crate) struct Survey {
    /// By slot, as far as the last that has been one: whether it is a room or a portal.
    is_part: Vec<bool>,
    is_stale: bool,
}

impl Survey {
    /// Notes that the entity in `slot` has other components than before, or is another.
    pub fn dress(&mut self, world: &World, slot: u32) {
        self.moved(slot);
        let id = world.at_slot(slot);
        if id.is_some_and(|id| world.get::<Room>(id).is_some() || world.get::<Portal>(id).is_some())
        {
            self.is_part.resize(self.is_part.len().max(slot as usize + 1), false);
            (self.is_part[slot as usize], self.is_stale) = (true, true);
        } else if let Some(is_part) = self.is_part.get_mut(slot as usize) {
            *is_part = false;
        }
    }

    #[inline]
    pub fn moved(&mut self, slot: u32) {
        self.is_stale |= self.is_part.get(slot as usize) == Some(&true);
    }

    pub fn redo(&mut self) {
        self.is_stale = true;
    }

    /// The world's plan, if the last one no longer holds.
    pub fn take_plan(&mut self, world: &World) -> Option<Plan> {
        std::mem::take(&mut self.is_stale).then(|| Plan::of(world))
    }
}
