//! Damage, healing and death.

use serde_json::json;
use trefoil_core::prelude::*;
use trefoil_gameplay::{Damage, Damaged, Died, Health};

use crate::scene::Scene;

fn strike(scene: &mut Scene, amount: f32) {
    scene.world.emit(Damage { target: scene.id("hero"), amount, source: scene.id("trap") });
}

fn hero(invulnerable_time: f32) -> Scene {
    Scene::new(
        json!({ "trap": {}, "hero": { "Health": { "current": 3, "max": 3, "invulnerableTime": invulnerable_time } } }),
    )
}

#[test]
fn damage_kills_once_and_healing_stops_at_the_maximum() {
    let mut scene = hero(0.0);
    let (entity, source) = (scene.id("hero"), scene.id("trap"));
    strike(&mut scene, 1.0);
    strike(&mut scene, -5.0);
    assert_eq!(scene.collect::<Damaged>(3), [Damaged { entity, amount: 1.0, source }]);
    assert_eq!(scene.get::<Health>("hero").current, 3.0);
    for amount in [2.0, 2.0, 2.0, -1.0] {
        strike(&mut scene, amount);
    }
    assert_eq!(scene.collect::<Died>(3), [Died { entity, source }]);
    assert_eq!(scene.get::<Health>("hero").current, 0.0);
}

#[test]
fn a_script_can_kill_and_revive_by_writing() {
    let mut scene = hero(0.0);
    let death = Died { entity: scene.id("hero"), source: EntityId::NONE };
    for (current, deaths) in [(0.0, vec![death]), (2.0, vec![]), (0.0, vec![death])] {
        scene.edit::<Health>("hero").current = current;
        assert_eq!(scene.collect::<Died>(3), deaths);
    }
}

#[test]
fn a_hit_gives_a_moment_of_safety() {
    let mut scene = hero(0.5);
    for _ in 0..31 {
        assert!(scene.get::<Health>("hero").current >= 2.0);
        strike(&mut scene, 1.0);
        scene.run(1);
    }
    assert_eq!(scene.get::<Health>("hero").current, 1.0);
}
