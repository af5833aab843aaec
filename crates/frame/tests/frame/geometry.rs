//! Meshes from arrays: how they are baked, shared and freed.

use trefoil_core::prelude::*;
use trefoil_core::{Geometry, Model};
use trefoil_frame::*;

use crate::stage::{Stage, assert_near};

const AHEAD: Vec3 = Vec3::new(0.0, 0.0, -10.0);

/// Two triangles that slope down to either side of a ridge along Z.
fn roof(stage: &mut Stage, height: f32) -> Geometry {
    let positions = [0.0, height, -1.0, 0.0, height, 1.0, 1.0, 0.0, 0.0, -1.0, 0.0, 0.0];
    Geometry {
        positions: stage.world.arena.add_list(&positions),
        indices: stage.world.arena.add_list(&[0, 1, 2, 1, 0, 3]),
        ..Geometry::default()
    }
}

#[test]
fn normals_are_smooth_flat_or_as_given() {
    let mut stage = Stage::new();
    let smooth = roof(&mut stage, 1.0);
    let normals = stage.world.arena.add_list(&[0.0, 0.0, 2.0].repeat(4));
    let slope = std::f32::consts::FRAC_1_SQRT_2;
    for (geometry, vertices, ridge) in [
        (smooth, 4, [0.0, 1.0, 0.0]),
        (Geometry { flat_shading: Flag::ON, normals, ..smooth }, 6, [slope, slope, 0.0]),
        (Geometry { normals, ..smooth }, 4, [0.0, 0.0, 1.0]),
    ] {
        let id = stage.spawn(AHEAD, geometry);
        let baked = Baked::of(&stage.world, id);
        assert_eq!((baked.vertices.len(), baked.triangles.len()), (vertices, 2));
        assert_near(baked.vertices[0].normal, ridge);
    }
}

#[test]
fn equal_arrays_share_a_mesh_which_goes_with_its_last_entity() {
    let mut stage = Stage::new();
    let [first, second] = [0xff0000, 0x00ff00].map(|color| {
        let geometry = Geometry { color: Color(color), ..roof(&mut stage, 1.0) };
        stage.spawn(AHEAD, geometry)
    });
    assert_near(stage.tick().draw(1.0).of(second).unwrap().1.tint, [0.0, 1.0, 0.0]);
    stage.world.destroy(first);
    for visible in [Flag::OFF, Flag::ON] {
        stage.world.insert(second, Appearance { visible, ..Appearance::default() });
        assert_eq!(stage.tick().draw(1.0).view.len(), usize::from(visible.get()));
    }
    assert_eq!((stage.sources.len(), stage.geometries.len()), (1, 1));
    assert_eq!(stage.framer.holder(&stage.sources[0]), Some(second.slot()));
    stage.world.remove::<Geometry>(second);
    assert!(stage.tick().draw(1.0).view.is_empty());
    assert!(stage.geometries.is_empty());
}

#[test]
fn a_geometry_under_a_model_takes_no_mesh() {
    let mut stage = Stage::new();
    let geometry = roof(&mut stage, 1.0);
    let id = stage.spawn(AHEAD, geometry);
    let asset = Asset(stage.world.arena.add_text("house.glb"));
    stage.world.insert(id, Model { asset });
    stage.tick().draw(1.0);
    assert!(stage.geometries.is_empty());
    stage.world.remove::<Model>(id);
    assert_eq!((stage.tick().draw(1.0).view.len(), stage.geometries.len()), (1, 1));
}

#[test]
fn a_new_mesh_on_every_tick_reuses_one_id_and_is_never_missing() {
    let mut stage = Stage::new();
    let id = stage.spawn(AHEAD, Geometry::default());
    for tick in 1..=300 {
        let geometry = roof(&mut stage, tick as f32);
        stage.world.insert(id, geometry);
        stage.tick();
        if tick % 3 == 0 {
            assert!(stage.draw(1.0).of(id).is_some());
            assert_eq!(Vec::from_iter(&stage.geometries), [&0]);
        }
    }
    assert_eq!(stage.sources.len(), 100, "only meshes that a frame shows are asked for");
}

#[test]
fn a_new_framer_releases_what_the_old_one_had() {
    let mut stage = Stage::new();
    let [gone, _] = [1.0, 2.0].map(|height| {
        let geometry = roof(&mut stage, height);
        stage.spawn(AHEAD, geometry)
    });
    stage.tick().draw(1.0);
    stage.world.destroy(gone);
    stage.framer = Framer::new(&mut stage.world);
    assert_eq!((stage.draw(1.0).view.len(), stage.geometries.len()), (1, 1));
}
