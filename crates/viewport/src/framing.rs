//! Cameras that are worked out from what there is to see.

use trefoil_core::CameraShot;
use trefoil_core::prelude::*;
use trefoil_frame::Framer;

use crate::Lookout;
use crate::lens::Lens;
use crate::overlay::shown_pose;
use crate::solid::Extent;
use crate::survey::Sight;

/// What is framed round an entity that draws nothing, in metres.
const SURROUNDINGS: f32 = 3.0;

/// Shows some entities from the side that `from` is on. With none, it shows everything.
pub(crate) fn framed(sight: &Sight, from: Lookout, ids: &[EntityId]) -> Lookout {
    let world = sight.world;
    let extent_of = |&id: &EntityId| {
        let around = || Extent::around(shown_pose(world, id).position, Vec3::splat(SURROUNDINGS));
        sight.survey_of(world.subtree(id)).extent().unwrap_or_else(around)
    };
    let extent =
        ids.iter().map(extent_of).reduce(Extent::union).or_else(|| sight.survey().extent());
    let aspect = sight.lens.size.x / sight.lens.size.y;
    extent.and_then(|extent| from.framing(extent, aspect).checked()).unwrap_or_default()
}

/// The view of the game's camera, or else of its last frame, orbiting what is in its middle.
pub(crate) fn adopted(sight: &Sight, framer: &Framer) -> Lookout {
    let view = framer.frame().scenery.view;
    let shot = CameraShot::shown(sight.world).unwrap_or(CameraShot {
        position: view.eye,
        rotation: Quat::from_array(view.rotation),
        half_height: view.half_height(0.0),
        slope: view.half_height(1.0) - view.half_height(0.0),
        ..sight.lens.shot
    });
    let size = sight.lens.size;
    let hit = sight.survey().cast(&Lens { shot, size }.ray(size / 2.0));
    let depth = hit.map_or(10.0, |hit| hit.distance.clamp(2.0, 100.0));
    Lookout::adopting(&shot, depth, size.x / size.y)
}
