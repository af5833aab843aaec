use serde_json::json;
use trefoil_core::prelude::*;
use trefoil_viewport::Lookout;

use crate::desk::{Desk, cube, floor};

fn lookout(desk: &mut Desk) -> Lookout {
    serde_json::from_value(desk.ask(json!({ "op": "lookout" }))).unwrap()
}

#[test]
fn what_is_under_the_pointer_stays_there_in_a_zoom_and_follows_a_pan() {
    for is_flat in [false, true] {
        let mut desk = Desk::new(json!([floor()]));
        desk.look(30.0, -40.0, is_flat);
        let (point, before) = ([4.0, 0.0, -3.0], lookout(&mut desk));
        let at = desk.pixel(point);
        desk.ask(json!({ "op": "focus", "at": at }));
        assert!(lookout(&mut desk).eye().distance(before.eye()) < 1e-3);
        desk.ask(json!({ "op": "zoom", "at": at, "factor": 0.5 }));
        assert!(desk.pixel(point).distance(at) < 0.1);
        assert!(lookout(&mut desk).distance < 0.7 * before.distance);
        desk.ask(json!({ "op": "pan", "by": [50, -20] }));
        assert!(desk.pixel(point).distance(at + Vec2::new(50.0, -20.0)) < 0.1);
    }
}

#[test]
fn an_orbit_keeps_the_target_and_a_turn_keeps_the_eye() {
    let mut desk = Desk::new(json!([]));
    let start = lookout(&mut desk);
    desk.ask(json!({ "op": "orbit", "by": [40, 500] }));
    let orbited = lookout(&mut desk);
    assert_eq!((orbited.target, orbited.pitch_degrees), (start.target, -90.0));
    desk.ask(json!({ "op": "turn", "by": [10, -90] }));
    desk.ask(json!({ "op": "fly", "by": [0, 2, 0] }));
    assert!(lookout(&mut desk).eye().distance(orbited.eye() + Vec3::Y * 2.0) < 1e-3);
}

#[test]
fn framing_shows_all_of_the_selection_and_little_else() {
    let mut desk = Desk::new(json!([floor(), cube("a", [15.0, 0.5, 3.0])]));
    desk.select(&["a"]);
    let from = desk.ask(json!({ "op": "frame", "all": false }));
    desk.ask(json!({ "op": "look", "from": from }));
    let corners = [[14.5, 0.0, 3.5], [15.5, 1.0, 2.5], [15.5, 0.0, 3.5], [14.5, 1.0, 2.5]];
    let offsets = corners.map(|it| (desk.pixel(it) - Vec2::new(400.0, 300.0)).abs());
    let farthest = offsets.into_iter().reduce(Vec2::max).unwrap();
    assert!((150.0..300.0).contains(&farthest.y) && farthest.x < 400.0, "{farthest}");
    assert!(desk.ask(json!({ "op": "frame", "all": true }))["distance"].as_f64().unwrap() > 40.0);
}

#[test]
fn a_side_view_is_flat_until_it_is_orbited() {
    let mut desk = Desk::new(json!([]));
    for side in [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::Z, Vec3::NEG_Z] {
        let from = desk.ask(json!({ "op": "side", "side": side }));
        desk.ask(json!({ "op": "look", "from": from }));
        let seen = lookout(&mut desk);
        assert!(seen.is_flat && seen.eye().distance(side * seen.distance) < 1e-3, "{side}");
    }
    desk.ask(json!({ "op": "orbit", "by": [5, 5] }));
    assert!(!lookout(&mut desk).is_flat);
}

#[test]
fn a_level_is_first_seen_at_its_player_and_a_pause_from_the_games_camera() {
    let mut desk = Desk::new(json!([
        floor(),
        { "id": "hero", "components": { "Transform": { "position": [9, 0, 4] }, "PlayerInput": {} } },
        { "id": "eye", "components": { "Camera": { "fovDegrees": 70 },
            "Transform": { "position": [1, 6, 9], "rotation": [-0.2588, 0, 0, 0.9659] } } },
    ]));
    desk.ask(json!({ "op": "look" }));
    assert_eq!(lookout(&mut desk).target, Vec3::new(9.0, 1.0, 4.0));

    desk.ask(json!({ "op": "adopt" }));
    let seen = lookout(&mut desk);
    assert!(seen.eye().distance(Vec3::new(1.0, 6.0, 9.0)) < 0.01, "{seen:?}");
    assert!((seen.pitch_degrees + 30.0).abs() < 0.01 && seen.target.y.abs() < 0.1, "{seen:?}");
}

#[test]
fn no_request_leaves_the_camera_without_a_picture() {
    let mut desk = Desk::new(json!([floor()]));
    for request in [
        json!({ "op": "zoom", "at": [1, 1], "factor": 0 }),
        json!({ "op": "zoom", "at": [1e38, 1], "factor": 1e38 }),
        json!({ "op": "fly", "by": [3e38, 3e38, 3e38] }),
        json!({ "op": "resize", "size": [0, 0] }),
        json!({ "op": "pan", "by": [1e38, 0] }),
        json!({ "op": "look" }),
    ] {
        desk.ask(request);
        let seen = lookout(&mut desk);
        assert!(seen.eye().is_finite() && seen.distance > 0.0, "{seen:?}");
    }
}
