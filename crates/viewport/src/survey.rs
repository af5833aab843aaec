//! All that is drawn in a world at one moment, for rays to be cast at. Nothing is kept between
//! surveys, so none is ever stale.

use trefoil_core::prelude::*;
use trefoil_gameplay::CharacterController;

use crate::lens::{Lens, Ray};
use crate::solid::{Extent, Hit, Solid};

/// A world as one camera sees it.
#[derive(Clone, Copy)]
pub(crate) struct Sight<'w> {
    pub world: &'w World,
    pub lens: Lens,
    /// The player for whom a figure is drawn.
    pub stand_in: Option<EntityId>,
    pub is_instance: &'w dyn Fn(&str) -> bool,
}

impl<'w> Sight<'w> {
    pub fn solid(&self, id: EntityId) -> Option<Solid<'w>> {
        Solid::of(self.world, id, self.lens.shot.rotation, Some(id) == self.stand_in)
    }

    pub fn survey(&self) -> Survey<'w> {
        self.survey_of(self.world.entities())
    }

    pub fn survey_of(&self, ids: impl IntoIterator<Item = EntityId>) -> Survey<'w> {
        Survey { solids: ids.into_iter().filter_map(|id| self.solid(id)).collect() }
    }

    /// What can be stood on, other than characters, these entities and their descendants.
    pub fn ground(&self, without: &[EntityId]) -> Survey<'w> {
        let skipped =
            Family::of(self.world, &[without, &self.world.ids::<CharacterController>()].concat());
        let mut survey =
            self.survey_of(self.world.entities().filter(|&id| !skipped.has(id.slot())));
        survey.solids.retain(|solid| !solid.is_card());
        survey
    }
}

pub(crate) struct Survey<'w> {
    pub solids: Vec<Solid<'w>>,
}

impl Survey<'_> {
    pub fn cast(&self, ray: &Ray) -> Option<Hit> {
        cast(&self.solids, ray)
    }

    /// A box that holds the boxes of all its solids.
    pub fn extent(&self) -> Option<Extent> {
        Extent::of(self.solids.iter().flat_map(Solid::corners))
    }

    /// The least box that holds all its vertices.
    pub fn tight_extent(&self) -> Option<Extent> {
        self.solids.iter().filter_map(Solid::tight_extent).reduce(Extent::union)
    }
}

/// The nearest front that a ray meets, or else the nearest back.
pub(crate) fn cast<'s>(solids: impl IntoIterator<Item = &'s Solid<'s>>, ray: &Ray) -> Option<Hit> {
    let near = solids.into_iter().filter_map(|solid| Some((solid.approach(ray, 0.0)?, solid)));
    let mut near: Vec<_> = near.collect();
    near.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut best: Option<Hit> = None;
    for (least, solid) in near {
        if best.is_some_and(|best| best.is_front && best.distance < least) {
            break;
        }
        let hits = best.into_iter().chain(solid.hit(ray));
        best = hits.min_by_key(|hit| (!hit.is_front, hit.distance.to_bits()));
    }
    best
}

/// Some entities and all their descendants, by slot.
pub(crate) struct Family(Vec<bool>);

impl Family {
    pub fn of(world: &World, heads: &[EntityId]) -> Self {
        let mut slots = vec![false; if heads.is_empty() { 0 } else { world.slots() as usize }];
        let mut waiting = heads.to_vec();
        while let Some(id) = waiting.pop() {
            if !std::mem::replace(&mut slots[id.slot() as usize], true) {
                waiting.extend(world.children(id));
            }
        }
        Self(slots)
    }

    pub fn has(&self, slot: u32) -> bool {
        self.0.get(slot as usize) == Some(&true)
    }
}
