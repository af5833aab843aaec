//! Chooses the simplest collider that fits a model.

use glam::Vec3;
use serde_json::{Map, Value, json};
use trefoil_core::ModelData;

use super::fit::{self, Fit};
use super::{Model, Suggestion, number, object, rounded};
use crate::{ColliderKind, Settings};

/// The share of a prop's outline at which its collider may stop things in mid-air.
const PROP_MISFIT: f32 = 0.06;
/// The same for scenery, of whose outline a door is a small share.
const SCENERY_MISFIT: f32 = 0.02;
/// What is longer than this is scenery, and too large for the voxels of a decomposition (m).
const PROP_SIZE: f32 = 8.0;

/// What the settings ask for, with `auto` resolved.
pub(crate) fn collider_of(data: &ModelData, settings: &Settings) -> ColliderKind {
    match settings.collider {
        _ if data.triangles.is_empty() && data.parts.is_empty() => ColliderKind::None,
        ColliderKind::Auto => choose(data, 1.0).0,
        kind => kind,
    }
}

/// For the model at `scale` times its size, which is what accepting its size will make it.
pub(super) fn suggest(model: Model, scale: f32) -> Option<Suggestion> {
    if model.settings.collider != ColliderKind::None || model.humanoid().is_some() {
        return None;
    }
    let is_skinned = model.rig.is_some_and(|rig| rig.nodes.iter().any(|node| node.is_bone));
    let (kind, reason) = if is_skinned && model.data.parts.is_empty() {
        (ColliderKind::Box, "Its shape changes as it moves, so a box serves as well as any.".into())
    } else {
        choose(model.data, scale)
    };
    let message = format!("{reason} Accepting writes a prefab with that collider.");
    let suggestion =
        Suggestion::new("collider", message, json!({ "collider": kind, "prefab": true }));
    Some(Suggestion { entity: Some(entity(model, kind)), ..suggestion })
}

fn choose(data: &ModelData, scale: f32) -> (ColliderKind, String) {
    if !data.parts.is_empty() {
        return (
            ColliderKind::Parts,
            "It comes with meshes that were made as convex parts of its collider.".into(),
        );
    }
    let Some(Fit { box_misfit, hull_misfit, is_sheet }) = fit::measure(data, scale) else {
        return (ColliderKind::Mesh, "It is too intricate for anything but its own mesh.".into());
    };
    let is_prop = (data.max - data.min).max_element() * scale <= PROP_SIZE;
    let allowed = if is_prop { PROP_MISFIT } else { SCENERY_MISFIT };
    let [of_box, of_hull] = [box_misfit, hull_misfit].map(|it| ((1.0 - it) * 100.0).round());
    let fits = format!("A box fits {of_box}% of its outline and a hull {of_hull}%");
    let (kind, verdict) = if box_misfit <= allowed {
        (ColliderKind::Box, "a box will do")
    } else if hull_misfit <= allowed {
        (ColliderKind::Hull, "a hull suits it")
    } else if is_sheet {
        (ColliderKind::Mesh, "it needs its own mesh, being a surface with no inside")
    } else if is_prop {
        (ColliderKind::Parts, "it needs several convex parts, which keep its hollows open")
    } else {
        (ColliderKind::Mesh, "it needs its own mesh, being too large to cut into parts")
    };
    (kind, format!("{fits}, so {verdict}."))
}

/// A thing that stands still.
pub(super) fn entity(model: Model, kind: ColliderKind) -> Map<String, Value> {
    let ModelData { min, max, .. } = *model.data;
    let listed = |vector: Vec3| {
        // What is left of a zero after rounding errors is not worth writing.
        let noise = (max - min).max_element() * 1.0e-4;
        vector.to_array().map(|it| number(if it.abs() < noise { 0.0 } else { rounded(it, 4) }))
    };
    let mut components = object(json!({ "Transform": {}, "Model": { "asset": model.path } }));
    let collider = match kind {
        ColliderKind::None | ColliderKind::Auto => return components,
        ColliderKind::Box => {
            json!({ "shape": kind, "size": listed(max - min), "offset": listed(min.midpoint(max)) })
        }
        ColliderKind::Hull | ColliderKind::Parts | ColliderKind::Mesh => json!({ "shape": kind }),
    };
    components.insert("Collider".into(), collider);
    components
}
