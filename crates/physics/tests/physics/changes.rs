//! Physics skips entities that have no part in it, and must notice when they gain one.

use serde_json::json;
use trefoil_core::prelude::*;
use trefoil_physics::{Collider, Physics};

use crate::scene::Scene;

/// Moves `mover` along X, and says where the collider of `leaf` then is.
fn leaf_after_moving(scene: &mut Scene, mover: &str, x: f32) -> Option<f32> {
    scene.edit::<Transform>(mover).position.x = x;
    scene.run(1);
    scene.world.state::<Physics>().collider_pose(scene.id("leaf")).map(|pose| pose.position.x)
}

#[test]
fn a_collider_follows_plain_ancestors_however_it_came_to_be_below_them() {
    let mut scene = Scene::new(json!({
        "root": { "Transform": {} },
        "branch": { "parent": "root", "Transform": {} },
        "leaf": { "parent": "branch", "Transform": {} },
        "other": { "Transform": {} },
    }));
    assert_eq!(leaf_after_moving(&mut scene, "root", 1.0), None);
    scene.world.insert(scene.id("leaf"), Collider::default());
    scene.run(1);
    assert_eq!(leaf_after_moving(&mut scene, "root", 2.0), Some(2.0));

    scene.world.set_parent(scene.id("branch"), Some(scene.id("other"))).unwrap();
    scene.edit::<Transform>("branch").position.x = 0.0;
    scene.run(1);
    assert_eq!(leaf_after_moving(&mut scene, "other", 3.0), Some(3.0));

    let mut scene = scene.restored();
    scene.run(1);
    assert_eq!(leaf_after_moving(&mut scene, "other", 4.0), Some(4.0));
    scene.world.remove::<Collider>(scene.id("leaf"));
    assert_eq!(leaf_after_moving(&mut scene, "other", 5.0), None);
}
