//! What settings and picks do to a model, measured on the cooked file.

mod detail;
mod kits;
mod packs;
pub mod stage;

use glam::{Mat4, Vec3, Vec4};
use serde_json::json;
use trefoil_assets::scene::MorphTarget;
use trefoil_rig::{Channel, Interpolation, Property, Trs};

use stage::*;

/// A person with a sword, a morph, instanced rocks, and a clip that moves a root along a spline.
fn busy() -> Stage {
    let (mut stage, bones) = Stage::person(1.0);
    let mut blade = cube(0.2);
    blade.morphs = vec![MorphTarget { positions: vec![Vec3::Y; 8], normals: Vec::new() }];
    let sword = stage.thing("Sword", Some(bones[LEFT_HAND]), Vec3::Z * 0.1, blade);
    stage.scene.nodes[sword].morph_weights = vec![0.5];
    let rocks = stage.thing("Rocks", None, Vec3::X, cube(0.3));
    stage.scene.nodes[rocks].instances =
        [Vec3::Z, Vec3::X].map(|translation| Trs { translation, ..Trs::IDENTITY }).into();
    stage.swing("Wave", &[bones[LEFT_ARM]], 1.0);
    stage.scene.clips[0].channels.push(Channel {
        node: 0,
        property: Property::Translation,
        interpolation: Interpolation::Cubic,
        times: vec![0.0, 1.0],
        values: vec![Vec4::ZERO, Vec4::ZERO, Vec4::Y * 3.0, Vec4::X, Vec4::Z, Vec4::ZERO],
    });
    stage
}

#[test]
fn every_posed_vertex_is_scaled_tilted_turned_and_moved() {
    let stage = busy();
    let turned = Mat4::from_rotation_y(30_f32.to_radians())
        * Mat4::from_rotation_x(-90_f32.to_radians())
        * Mat4::from_scale(Vec3::splat(0.25));
    let body = posed(&stage.scene, "", "Body").into_iter().map(|it| turned.transform_point3(it));
    let (min, max) = body.fold((Vec3::MAX, Vec3::MIN), |(min, max), it| (min.min(it), max.max(it)));
    for (is_moved, base) in [(false, Vec3::ZERO), (true, min.midpoint(max).with_y(min.y))] {
        let settings = json!({ "scale": 0.25, "tiltDegrees": -90, "turnDegrees": 30, "baseAtOrigin": is_moved });
        let scene = stage.prepared(&[], settings);
        for (clip, mesh) in [("", "Body"), ("Wave", "Body"), ("Wave", "Sword"), ("Wave", "Rocks")] {
            let wanted = posed(&stage.scene, clip, mesh)
                .into_iter()
                .map(|it| turned.transform_point3(it) - base);
            assert_same(posed(&scene, clip, mesh), wanted);
        }
        // Or whatever a game attaches to a bone would shrink too.
        assert!(scene.nodes.iter().all(|node| node.rest.scale == Vec3::ONE));
    }
}

#[test]
fn hidden_meshes_go_and_their_nodes_stay() {
    let mut stage = busy();
    stage.thing("Round_Shield", Some(1), Vec3::ZERO, cube(0.1));
    let spiked = stage.thing("Spike_Shield", Some(1), Vec3::ZERO, cube(0.1));
    stage.thing("Spike", Some(spiked), Vec3::ZERO, cube(0.1));
    let settings = json!({ "hide": ["*_Shield", "Sword", "Rokcs", "Bow*"] });
    let cooked = stage.cook(&[], settings.clone());
    assert_eq!(meshes(&reread(&cooked)), ["Body", "Rocks"]);
    assert!(cooked.rig.as_ref().unwrap().nodes.iter().any(|node| node.name == "Sword"));
    assert_eq!(codes(&cooked), ["T0443"]);
    assert!(cooked.warnings[0].remedy.contains("\"Rocks\""));
    assert_eq!(meshes(&stage.prepared(&["Sword"], settings)), ["Sword"]);
}

#[test]
fn settings_out_of_range_are_refused_by_name() {
    let cases = [
        (json!({ "scale": 0 }), "\"scale\" is 0, and must be from 0.000001 to 1000000"),
        (json!({ "turnDegrees": 400 }), "\"turnDegrees\" is 400"),
        (json!({ "lods": 4 }), "\"lods\" is 4, and must be from 0 to 3"),
        (json!({ "atlas": "../atlas.png" }), "\"atlas\" names \"../atlas.png\""),
        (json!({ "variants": { "a#b": "atlas.png" } }), "the name \"a#b\""),
        (json!({ "hide": [""] }), "empty name"),
    ];
    for (settings, clause) in cases {
        let error = Stage::of(cube(1.0)).try_cook(&[], settings).unwrap_err();
        assert!(&*error.code == "T0440" && error.to_string().contains(clause), "{error}");
    }
    let error = Stage::of(cube(1.0e35)).try_cook(&[], json!({ "scale": 1.0e6 })).unwrap_err();
    assert_eq!(&*error.code, "T0440");
}
