//! Jumps, and the two allowances for a player's timing.

use serde_json::json;
use trefoil_gameplay::{CharacterController, Jumped, Landed};

use crate::playing;
use crate::scene::*;

#[test]
fn a_jump_reaches_its_height_at_its_time() {
    for (height, ticks) in [(0.3, 9.0), (1.2, 22.8), (1.2, 12.5), (5.0, 60.0)] {
        let character = json!({ "jumpHeight": height, "timeToApex": ticks / 60.0 });
        let mut scene = playing(character, json!({ "floor": floor() }));
        scene.run(5);
        scene.jump();
        assert_near(scene.peak(f32::round(ticks) as u32 - 1), height, height * 0.002);
        assert_near(scene.feet().y, height, height * 0.002);
        assert_eq!(scene.collect::<Landed>(90).len(), 1);
        assert_near(scene.feet().y, 0.0, 1e-4);
    }
}

#[test]
fn a_new_height_waits_for_the_next_jump() {
    let arc = |raised: bool| {
        let mut scene = playing(json!({}), json!({ "floor": floor() }));
        scene.run(5);
        scene.jump();
        scene.run(8);
        if raised {
            scene.edit::<CharacterController>("player").jump_height = 3.0;
        }
        let heights = Vec::from_iter((0..60).map(|_| scene.peak(1)));
        scene.jump();
        (heights, scene.peak(60))
    };
    let ((plain, plain_next), (raised, raised_next)) = (arc(false), arc(true));
    assert_eq!(plain, raised);
    assert_near(plain_next, 1.2, 0.01);
    assert_near(raised_next, 3.0, 0.01);
}

#[test]
fn a_script_can_change_the_gravity_of_one_flight() {
    let mut scene =
        playing(json!({ "jumpHeight": 1, "timeToApex": 0.5 }), json!({ "floor": floor() }));
    scene.run(5);
    let character = scene.edit::<CharacterController>("player");
    (character.velocity.y, character.flight_gravity) = (4.0, 4.0);
    assert_near(scene.peak(130), 2.0, 0.01);
    scene.jump();
    assert_near(scene.peak(60), 1.0, 0.01);
}

#[test]
fn a_ceiling_ends_a_jump() {
    let mut scene = playing(
        json!({}),
        json!({ "floor": floor(), "roof": block([0.0, 2.8, 0.0], [4.0, 1.0, 4.0]) }),
    );
    scene.jump();
    assert_near(scene.peak(25), 0.5, 0.002);
    assert!(scene.is_grounded());
}

#[test]
fn it_can_jump_just_after_running_off_an_edge() {
    for (late_ticks, jumps) in [(4, 1), (10, 0)] {
        let mut scene =
            playing(json!({}), json!({ "ledge": block([0.0, -0.5, 0.0], [4.0, 1.0, 4.0]) }));
        scene.hold("move", [1.0, 0.0]);
        scene.run(1);
        while scene.is_grounded() {
            scene.run(1);
        }
        scene.run(late_ticks);
        scene.hold("jump", [1.0, 0.0]);
        assert_eq!(scene.collect::<Jumped>(30).len(), jumps);
    }
}

#[test]
fn a_jump_asked_for_just_before_landing_waits_for_it() {
    // The first jump lasts 46 ticks.
    for (second_press, jumps) in [(2, 0), (30, 0), (42, 1)] {
        let mut scene = playing(json!({}), json!({ "floor": floor() }));
        scene.run(5);
        scene.jump();
        scene.run(second_press);
        scene.hold("jump", [1.0, 0.0]);
        assert_eq!(scene.collect::<Jumped>(200).len(), jumps);
    }
}

#[test]
fn a_script_can_launch_it() {
    let mut scene =
        playing(json!({ "jumpHeight": 1, "timeToApex": 0.5 }), json!({ "floor": floor() }));
    scene.run(5);
    scene.edit::<CharacterController>("player").velocity.y = 8.0;
    assert_near(scene.peak(90), 4.0, 0.01);
}

#[test]
fn it_can_jump_out_of_a_crevice() {
    let side = |sign: f32| {
        json!({
        "Transform": { "position": [0, -1, 0], "scale": [sign, 3, 9] },
        "Model": { "asset": "wedge.glb" }, "Collider": { "shape": "hull" } })
    };
    let mut scene = playing(json!({}), json!({ "left": side(-1.0), "right": side(1.0) }));
    scene.run(60);
    let rest = scene.feet().y;
    scene.jump();
    assert_near(scene.peak(40) - rest, 1.2, 0.02);
}
