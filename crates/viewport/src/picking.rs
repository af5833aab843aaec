//! What a click or a box selects.

use std::collections::BTreeMap;
use std::iter::once;

use trefoil_core::Name;
use trefoil_core::prelude::*;
use trefoil_gameplay::CharacterController;
use trefoil_physics::RigidBody;
use trefoil_stream::Sublevel;

use crate::overlay::Icon;
use crate::solid::Extent;
use crate::survey::Sight;

/// From an icon's middle to its rim, in pixels.
const ICON_RADIUS: f32 = 12.0;
/// A click that meets nothing tries again this many pixels to each side, for what is thin.
const TOLERANCE: f32 = 3.0;

/// The whole that an entity is a part of: the outermost prefab instance, character or body.
pub(crate) fn whole(sight: &Sight, id: EntityId) -> EntityId {
    let (world, id) = (sight.world, standing_for(sight.world, id));
    let level_id = |id| world.get::<Name>(id).map_or("", |name| world.arena.text(name.id));
    let own = level_id(id);
    let holds = |&above: &EntityId| {
        let is_instance = match level_id(above) {
            // What a game has spawned has no ids.
            "" => own.is_empty(),
            outer => {
                own.strip_prefix(outer).is_some_and(|rest| rest.starts_with('/'))
                    && (sight.is_instance)(outer)
            }
        };
        is_instance || world.has::<CharacterController>(above) || world.has::<RigidBody>(above)
    };
    world.ancestors(id).filter(holds).last().unwrap_or(id)
}

/// The entity itself, or the one that places a sublevel if it only shows what is in that.
fn standing_for(world: &World, id: EntityId) -> EntityId {
    let has_id = |&id: &EntityId| world.get::<Name>(id).is_some_and(|name| name.id != Text::EMPTY);
    let nearest = once(id).chain(world.ancestors(id)).find(has_id);
    nearest.filter(|&it| world.has::<Sublevel>(it)).unwrap_or(id)
}

/// The entity whose icon or surface is at a pixel.
fn under(sight: &Sight, icons: &[Icon], at: Vec2) -> Option<EntityId> {
    let icons = icons.iter().map(|icon| (icon.at.distance(at), icon.entity));
    let icon = icons.filter(|it| it.0 <= ICON_RADIUS).min_by(|a, b| a.0.total_cmp(&b.0));
    icon.map(|(_, id)| id).or_else(|| {
        let survey = sight.survey();
        let around = [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y].map(|side| at + side * TOLERANCE);
        Some(once(at).chain(around).find_map(|at| survey.cast(&sight.lens.ray(at)))?.id)
    })
}

/// What a click means: the whole at first, and the part once the whole or another part is selected.
pub(crate) fn clicked(
    sight: &Sight,
    icons: &[Icon],
    at: Vec2,
    selected: &[EntityId],
    is_adding: bool,
) -> Option<EntityId> {
    let part = standing_for(sight.world, under(sight, icons, at)?);
    let owner = whole(sight, part);
    let is_inside = |&id: &EntityId| whole(sight, id) == owner;
    let wants_part = match selected {
        _ if is_adding => !selected.contains(&owner) && selected.iter().any(is_inside),
        [only] => *only != part && is_inside(only),
        _ => false,
    };
    Some(if wants_part { part } else { owner })
}

/// The wholes whose middle is in a box of pixels, with a third or more of the area that they span.
/// So a floor that only lies under the box is left out.
pub(crate) fn boxed(sight: &Sight, icons: &[Icon], from: Vec2, to: Vec2) -> Vec<EntityId> {
    let (min, max) = (from.min(to), from.max(to));
    // `None` stands for a whole that reaches behind the camera.
    let mut spans: BTreeMap<EntityId, Option<Extent>> = BTreeMap::new();
    let mut add = |id, span: Option<Extent>| {
        let known = spans.entry(whole(sight, id)).or_insert(span);
        *known = known.zip(span).map(|(known, span)| known.union(span));
    };
    let is_alone =
        |id| sight.world.parent(id).is_none() && sight.world.children(id).next().is_none();
    let solids = sight.world.entities().filter_map(|id| sight.solid(id));
    for solid in solids.filter(|solid| solid.may_be_seen(&sight.lens) || !is_alone(solid.id)) {
        let corners = solid.corners().map(|corner| sight.lens.project(corner));
        let span = Extent::of(corners.into_iter().flatten().map(|at| at.extend(0.0)));
        add(solid.id, span.filter(|_| corners.iter().all(Option::is_some)));
    }
    for icon in icons {
        add(icon.entity, Extent::of([icon.at.extend(0.0)]));
    }
    let is_boxed = |span: Extent| {
        let (low, high) = (span.min.truncate() - 0.5, span.max.truncate() + 0.5);
        let shared = (high.min(max) - low.max(min)).max(Vec2::ZERO) / (high - low);
        let middle = span.centre().truncate();
        middle.clamp(min, max) == middle && shared.element_product() >= 1.0 / 3.0
    };
    spans.into_iter().filter(|(_, span)| span.is_some_and(is_boxed)).map(|(id, _)| id).collect()
}

/// A pixel at which a click selects an entity's whole. It tries the middle of each of the entity's
/// first parts, and then places nearer to their corners.
pub(crate) fn locate(sight: &Sight, icons: &[Icon], id: EntityId) -> Option<Vec2> {
    let parts = sight.survey_of(sight.world.subtree(id)).solids;
    let points = [0.0, 0.4, 0.8].into_iter().flat_map(|share| {
        parts.iter().take(8).flat_map(move |solid| {
            let corners = solid.corners();
            let middle = corners[0].midpoint(corners[7]);
            corners.into_iter().map(move |corner| middle.lerp(corner, share)).rev()
        })
    });
    let own = icons.iter().filter(|icon| icon.entity == id).map(|icon| icon.at);
    let mut pixels = own.chain(points.filter_map(|point| sight.lens.project(point)));
    pixels.find(|&at| {
        let is_shown = at.clamp(Vec2::ZERO, sight.lens.size) == at;
        is_shown && clicked(sight, icons, at, &[], false) == Some(whole(sight, id))
    })
}
