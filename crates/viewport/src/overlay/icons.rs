//! Icons, by which entities that draw nothing can be seen and picked.

use serde::Serialize;
use trefoil_core::prelude::*;
use trefoil_core::{Camera, Geometry, Model};
use trefoil_frame::{PointLight, Shape, SpotLight, Sprite, Sun, WorldText};
use trefoil_gameplay::{CameraRig, CharacterController};
use trefoil_physics::Collider;

use crate::picking::whole;
use crate::solid::draws;
use crate::survey::{Family, Sight};

/// The nearest so many are shown.
const MAX_ICONS: usize = 150;
/// An icon is left out where one pixel covers more than this many metres.
const COARSEST: f32 = 0.2;

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Icon {
    #[serde(skip)]
    pub entity: EntityId,
    pub kind: &'static str,
    pub at: Vec2,
    /// It fades with distance.
    pub opacity: f32,
    pub is_selected: bool,
}

/// Where an entity is, or for a camera rig where it will be once the game runs.
pub(crate) fn shown_pose(world: &World, id: EntityId) -> Transform {
    match world.get::<CameraRig>(id) {
        Some(rig) if world.tick() == 0 => rig.unhindered(world),
        _ => world.pose(id),
    }
}

/// The icons in the picture, from the farthest to the nearest.
pub(crate) fn icons(sight: &Sight, selected: &Family) -> Vec<Icon> {
    let Sight { world, lens, .. } = *sight;
    let drawing = [
        world.id_of::<Shape>(),
        world.id_of::<Geometry>(),
        world.id_of::<Sprite>(),
        world.id_of::<WorldText>(),
    ];
    let tables = world.tables([world.id_of::<Transform>()]);
    let tables =
        tables.filter(|&table| drawing.iter().all(|&it| world.column(table, it).is_none()));
    let mut found: Vec<_> = (tables.flat_map(|table| world.table_ids(table)))
        .filter(|&&id| world.get::<Model>(id).is_none_or(|model| model.asset == Asset::NONE))
        .filter_map(|&entity| {
            let (kind, point) = describe(sight, entity, selected)?;
            let at = lens.project(point).filter(|at| at.clamp(Vec2::ZERO, lens.size) == *at)?;
            let is_selected = selected.has(entity.slot());
            let fade = 3.0 * (1.0 - lens.pixel(point) / COARSEST);
            let opacity = if is_selected { 1.0 } else { fade.min(1.0) };
            let icon = Icon { entity, kind, at, opacity, is_selected };
            (opacity > 0.1).then(|| (lens.depth(point), icon))
        })
        .collect();
    found.sort_by(|a, b| a.0.total_cmp(&b.0));
    found.into_iter().take(MAX_ICONS).rev().map(|(_, icon)| icon).collect()
}

/// A part of a whole that can be seen has its icon only while it is selected, or the icon would
/// cover the whole. Its colliders and empty parts never have one.
fn describe(sight: &Sight, id: EntityId, selected: &Family) -> Option<(&'static str, Vec3)> {
    let world = sight.world;
    let is_bare = |id| world.subtree(id).into_iter().all(|part| !draws(world, part));
    let is_apart = || whole(sight, id) == id;
    let (kind, offset) = if world.has::<Camera>(id) {
        ("camera", Vec3::ZERO)
    } else if world.has::<SpotLight>(id) {
        ("spotLight", Vec3::ZERO)
    } else if world.has::<PointLight>(id) {
        ("pointLight", Vec3::ZERO)
    } else if world.has::<Sun>(id) {
        ("sun", Vec3::ZERO)
    } else if let Some(character) = world.get::<CharacterController>(id) {
        let is_unseen = sight.stand_in != Some(id) && is_bare(id);
        is_unseen.then_some(("character", Vec3::Y * character.height / 2.0))?
    } else if let Some(collider) = world.get::<Collider>(id) {
        let kind = if collider.trigger.get() { "trigger" } else { "collider" };
        (is_bare(id) && (collider.trigger.get() || is_apart()))
            .then_some((kind, collider.offset))?
    } else {
        (world.children(id).next().is_none() && is_apart()).then_some(("empty", Vec3::ZERO))?
    };
    let is_shown = selected.has(id.slot()) || is_apart() || is_bare(whole(sight, id));
    is_shown.then(|| (kind, shown_pose(world, id).point(offset)))
}
