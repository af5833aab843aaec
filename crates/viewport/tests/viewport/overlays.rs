use serde_json::json;
use trefoil_core::prelude::*;
use trefoil_frame::{Bounds, Mesh, MeshRequest, Run};

use crate::desk::{Desk, cube, floor};

fn ends(desk: &mut Desk) -> Vec<Vec3> {
    let (viewport, staged) = desk.parts();
    viewport.wires(staged).iter().map(|end| Vec3::from_slice(end)).collect()
}

#[test]
fn a_collider_is_drawn_when_it_is_selected_or_its_layer_is_on() {
    let ball = json!({ "Transform": { "position": [0, 5, 0], "scale": [1, 3, 1] },
        "Collider": { "shape": "sphere", "offset": [1, 0, 0] } });
    let mut desk = Desk::new(json!([floor(), { "id": "ball", "components": ball }]));
    assert_eq!(ends(&mut desk), []);
    desk.select(&["ball"]);
    let own = ends(&mut desk);
    assert!(own.len() > 100);
    assert!(own.iter().all(|end| (end.distance(Vec3::new(1.0, 5.0, 0.0)) - 1.5).abs() < 1e-3));
    desk.tools(json!({ "colliders": true }));
    assert_eq!(ends(&mut desk).len(), own.len() + 24);
}

#[test]
fn a_selected_portal_shows_itself_and_the_rooms() {
    let mut desk = Desk::new(json!([
        { "id": "hall", "components": { "Transform": {}, "Room": {} } },
        { "id": "door", "components": { "Transform": {}, "Portal": { "open": false } } },
    ]));
    assert_eq!(ends(&mut desk), []);
    desk.select(&["door"]);
    assert_eq!(ends(&mut desk).len(), 2 * (12 + 6));
}

#[test]
fn a_hull_shows_its_edges_and_no_diagonal() {
    let corners = (0..8).flat_map(|at| [at & 1, at >> 1 & 1, at >> 2]);
    let geometry = json!({ "positions": corners.collect::<Vec<_>>(), "indices": [0, 1, 2] });
    let components = json!({ "Geometry": geometry, "Collider": { "shape": "hull" } });
    let mut desk = Desk::new(json!([{ "id": "a", "components": components }]));
    desk.select(&["a"]);
    assert_eq!(ends(&mut desk).len(), 24);
}

#[test]
fn what_draws_nothing_has_an_icon_and_a_rig_has_it_where_it_will_be() {
    let at = |x: f32| json!({ "position": [x, 1, 0] });
    let mut desk = Desk::new(json!([
        cube("seen", [0.0; 3]),
        { "id": "sky", "components": { "Sun": {} } },
        { "id": "zone", "components": { "Transform": at(-2.0), "Collider": { "trigger": true } } },
        { "id": "guard", "components": { "Transform": at(2.0), "CharacterController": {} } },
        { "id": "rig", "components": { "Transform": {}, "Camera": {},
            "CameraRig": { "pitchDegrees": 0, "distance": 4 } } },
    ]));
    desk.look(0.0, -20.0, false);
    let icons = desk.ask(json!({ "op": "overlay" }))["icons"].clone();
    let kinds: Vec<_> = icons.as_array().unwrap().iter().map(|it| it["kind"].clone()).collect();
    assert_eq!(kinds, ["trigger", "character", "camera"]);
    assert_eq!(desk.click([0.0, 1.5, 4.0]), "rig");
}

#[test]
fn the_outline_has_the_clusters_of_the_selection_and_its_descendants() {
    let mut child = cube("child", [0.0, 1.0, 0.0]);
    child["parent"] = "a".into();
    let mut desk = Desk::new(json!([cube("a", [0.0; 3]), child, cube("b", [2.0, 0.0, 0.0])]));
    let bounds = Bounds { centre: Vec3::ZERO, half_size: Vec3::splat(0.5), radius: 0.9 };
    let run =
        Run { clusters: 1, cluster_triangles: 16, ..trefoil_core::bytemuck::Zeroable::zeroed() };
    for request in desk.framer.take_requests() {
        if let MeshRequest::Define { mesh, .. } = request {
            desk.framer.define(mesh, Mesh { bounds, view: vec![run], shadow: Vec::new() });
        }
    }
    desk.select(&["a"]);
    desk.viewport.aim(&mut desk.framer);
    assert_eq!(desk.framer.compose(1.0, 4.0 / 3.0).batches[0].len(), 3);
    let (viewport, staged) = desk.parts();
    let mut poses: Vec<_> = viewport.outlined(staged).iter().map(|it| it[1]).collect();
    poses.sort_unstable();
    assert_eq!(poses, ["a", "child"].map(|id| desk.world().find(id).unwrap().slot()));
}

#[test]
fn a_light_in_a_prefab_has_its_icon_once_the_instance_is_selected() {
    let lamp = json!({ "Transform": { "position": [0, 2, 0] }, "PointLight": {} });
    let mut desk = Desk::new(json!([
        cube("cart", [0.0; 3]), { "id": "cart/lamp", "parent": "cart", "components": lamp },
    ]));
    assert_eq!(desk.ask(json!({ "op": "overlay" }))["icons"], json!([]));
    desk.select(&["cart"]);
    assert_eq!(desk.click([0.0, 2.0, 0.0]), "cart/lamp");
}
