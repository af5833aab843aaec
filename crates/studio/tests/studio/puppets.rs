//! Poses, skeletons and reviews, on an arm whose hand slides along X.

use std::collections::BTreeMap;

use serde_json::json;
use trefoil_core::glam::{Vec3, Vec4};
use trefoil_engine::{Engine, Game};
use trefoil_rig::{Channel, Clip, Interpolation, Node, Property, Rig, Trs};
use trefoil_studio::{Orbit, Puppet, Reel, Review, animated, playing, readable_fields, skeleton};

fn arm(reach: f32) -> Rig {
    let node = |name: &str, parent, is_bone| {
        let rest = Trs { translation: Vec3::Y, ..Trs::IDENTITY };
        Node { name: name.to_owned(), parent, rest, is_bone }
    };
    let nodes = vec![
        node("shoulder", None, true),
        node("holder", Some(0), false),
        node("strap", Some(0), true),
        node("hand", Some(1), true),
    ];
    let channel = Channel {
        node: 3,
        property: Property::Translation,
        interpolation: Interpolation::Linear,
        times: vec![0.0, 2.0],
        values: vec![Vec4::Y, Vec4::new(reach, 1.0, 0.0, 0.0)],
    };
    let clips = vec![Clip { name: "Rig|reach".to_owned(), duration: 2.0, channels: vec![channel] }];
    Rig { nodes, clips, ..Rig::default() }
}

fn engine() -> Engine {
    let entity =
        json!({ "id": "it", "components": { "Transform": {}, "Model": { "asset": "arm.glb" } } });
    let (entities, rigs) =
        (vec![serde_json::from_value(entity).unwrap()], [("arm.glb".to_owned(), arm(4.0).into())]);
    Engine::new(Game { entities, rigs: rigs.into(), ..Game::default() }, 0).unwrap()
}

fn reel(name: &str, source: &str) -> Reel {
    Reel { name: name.to_owned(), source: source.to_owned(), ..Reel::default() }
}

#[test]
fn a_puppet_is_held_at_any_time_in_any_order() {
    let mut engine = engine();
    let mut puppet = Puppet::find(&mut engine, "it").unwrap();
    assert_eq!(puppet.load(Some(&reel("reach", ""))), Ok(2.0));
    for (seconds, x) in [(1.5, 3.0), (0.25, 0.5), (2.0, 4.0), (9.0, 4.0), (0.0, 0.0), (1.0, 2.0)] {
        puppet.hold(seconds).unwrap();
        assert!(puppet.places()[3].abs_diff_eq(Vec3::new(x, 3.0, 0.0), 1e-4), "{seconds}");
    }
    puppet.lend(BTreeMap::from([("other.glb".to_owned(), arm(-2.0).into())]));
    puppet.load(Some(&reel("reach", "other.glb"))).unwrap();
    puppet.hold(1.0).unwrap();
    assert!((puppet.places()[3].x + 1.0).abs() < 1e-4);
    assert_eq!(playing(engine.world_mut(), "it", 0).unwrap()["progress"], 0.5);
    assert_eq!(playing(engine.world_mut(), "it", 1), None);
    assert!(!engine.world().has_output());
    assert_eq!(
        animated(engine.world(), 9),
        [json!({ "id": "it", "name": "", "model": "arm.glb" })]
    );
}

#[test]
fn a_clip_that_cannot_play_leaves_the_stored_pose_each_time() {
    let mut engine = engine();
    let mut puppet = Puppet::find(&mut engine, "it").unwrap();
    assert_eq!(&*puppet.load(Some(&reel("raech", ""))).unwrap_err().code, "T1002");
    assert!(puppet.load(Some(&reel("raech", ""))).is_err());
    puppet.hold(1.0).unwrap();
    assert_eq!(puppet.places()[3], Vec3::Y * 3.0);
}

#[test]
fn a_bare_skeleton_is_framed_by_its_joints() {
    let mut engine = engine();
    let puppet = Puppet::find(&mut engine, "it").unwrap();
    let orbit = Orbit { yaw_degrees: 30.0, pitch_degrees: -20.0, zoom: 1.0, pan: [0.0; 2] };
    let (shot, _) = orbit.shot(&puppet, 1.0);
    let heights = puppet.places().into_iter().map(|place| {
        let seen = shot.rotation.inverse() * (place - shot.position);
        (seen.y / seen.z / shot.slope).abs()
    });
    assert!((0.4..1.0).contains(&heights.fold(0.0, f32::max)));
}

#[test]
fn the_tree_passes_over_what_is_no_bone() {
    let joints = skeleton(&arm(1.0));
    let rows = Vec::from_iter(joints.iter().map(|it| (it.name.as_str(), it.parent, it.depth)));
    assert_eq!(rows, [("shoulder", None, 0), ("hand", Some(0), 1), ("strap", Some(0), 1)]);
}

#[test]
fn a_review_tells_faults_and_accepts_every_field_that_is_offered() {
    let engine = engine();
    let review = |animator| Review::of(&engine.game().rigs, &[], "arm.glb", &animator).unwrap();
    let faulty =
        review(json!({ "start": "reach", "transitions": [{ "to": "reach", "when": "Helth" }] }));
    assert_eq!(faulty.clips, json!([{ "name": "Rig|reach", "duration": 2 }]));
    assert!(faulty.problems[0].remedy.contains("Health"), "{:?}", faulty.problems);

    let components = ["CharacterController", "RigidBody"].map(str::to_owned);
    let fields = readable_fields(engine.world().registry().schemas(), &components);
    assert!(fields.iter().any(|[path, _]| path == "CharacterController.velocity.level"));
    let transitions =
        Vec::from_iter(fields.iter().map(|[_, test]| json!({ "to": "reach", "when": test })));
    assert_eq!(review(json!({ "transitions": transitions })).problems, []);
}
