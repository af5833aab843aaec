//! What the docs promise of the looks and the props, and that the template has them as generated.

use std::fs;

use glam::Vec3;
use trefoil_assets::scene::{Primitive, Scene};
use trefoil_kit::{SEAT_HEIGHT, characters, files, props};

fn primitives(scene: &Scene) -> impl Iterator<Item = &Primitive> {
    scene.meshes.iter().flat_map(|mesh| &mesh.primitives)
}

#[test]
fn the_template_holds_what_the_generator_makes() {
    let files = files();
    for (path, bytes) in &files {
        let is_fresh = fs::read(path).is_ok_and(|stored| stored == *bytes);
        assert!(is_fresh, "{} is stale; run `cargo xtask kit`", path.display());
    }
    let stored = fs::read_dir(files[0].0.parent().unwrap()).unwrap().map(|it| it.unwrap().path());
    for path in stored.filter(|path| path.extension().is_some_and(|end| end == "glb")) {
        assert!(files.iter().any(|file| file.0 == path), "nothing generates {}", path.display());
    }
}

#[test]
fn every_file_cooks_with_no_warning() {
    for (path, bytes) in files() {
        let cooked = trefoil_assets::cook("model.glb", &mut |_| Ok(bytes.clone())).unwrap();
        assert_eq!(cooked.warnings, [], "{}", path.display());
    }
}

#[test]
fn the_looks_share_a_skeleton_and_stand_on_the_ground() {
    let looks = characters();
    let first = looks[0].1.rig();
    for (name, look) in &looks {
        let rig = look.rig();
        assert_eq!((&rig.nodes, &rig.morphs), (&first.nodes, &first.morphs), "{name}");
        let triangles: usize = primitives(look).map(|it| it.indices.len() / 3).sum();
        assert!((1500..=3000).contains(&triangles), "{name} has {triangles} triangles");
        let (min, max) = look.bounds().unwrap();
        assert!(min.y.abs() < 1e-5 && (1.4..1.9).contains(&max.y), "{name}: {min} to {max}");
        let face = &look.meshes[1].primitives[0];
        assert!(face.positions.iter().all(|point| point.z < 0.0), "{name} faces −Z");
        for morph in &face.morphs {
            assert!(morph.positions.iter().any(|offset| offset.length() > 0.02), "{name}");
        }
    }
}

#[test]
fn everything_has_one_material() {
    let all: Vec<_> = characters().into_iter().chain(props()).collect();
    for (name, scene) in &all {
        assert!(scene.materials.len() == 1 && scene.materials == all[0].1.materials, "{name}");
    }
}

#[test]
fn the_bench_is_as_high_as_the_sitter_expects() {
    let (_, bench) = props().into_iter().find(|prop| prop.0 == "bench").unwrap();
    assert!((bench.bounds().unwrap().1.y - SEAT_HEIGHT).abs() < 1e-4);
}

#[test]
fn the_chest_opens_upward() {
    let rig = props().into_iter().find(|prop| prop.0 == "chest").unwrap().1.rig();
    let clasp = |time| {
        let pose = rig.sample(rig.clip("open").unwrap(), time);
        rig.in_model_space(&pose)[1].transform_point3(Vec3::NEG_Z * 0.54)
    };
    assert!(clasp(0.0).y < 0.4 && clasp(1.0).y > 0.9, "{} to {}", clasp(0.0), clasp(1.0));
}
