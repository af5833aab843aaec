use proptest::prelude::*;
use serde_json::json;
use trefoil_core::prelude::*;
use trefoil_core::{Record, System};

use crate::scene::{Critter, Ping, Tag, app, scripted, seeded};

/// Does something of everything, chosen by the random stream and by the order of a query, so that
/// any difference in either spreads.
fn churn(world: &mut World) {
    let rung = world.events::<Ping>().count();
    let ids = world.ids::<Transform>();
    let mut pick = |count: usize| (world.random.next("") * count as f64) as usize;
    let (action, first, second) = (pick(9), pick(ids.len()), pick(ids.len()));
    match (action, ids.get(first).copied()) {
        (0, Some(id)) => world.destroy(id),
        (1, Some(id)) => world.insert(id, Tag {}),
        (2, Some(id)) => world.remove::<Tag>(id),
        (3, Some(id)) => _ = world.set_parent(id, Some(ids[second])),
        (4, Some(id)) => {
            let call = world.arena.add_text(&format!("tick {}", world.tick()));
            world.insert(id, Critter { call, friend: ids[second], ..world.default() });
        }
        (5, _) => {
            world.emit(Ping::default());
            world.start_timer(0.1, first % 4 == 0, world.id_of::<Ping>(), Ping::default().words());
        }
        _ => {
            let id = world.spawn().unwrap();
            world.insert(id, Transform::at(Vec3::X * rung as f32));
        }
    }
}

fn churning() -> (World, Vec<System>) {
    let mut app = app();
    app.system(Stage::Fixed, "churn", churn).system(Stage::Late, "churn again", churn);
    app.finish()
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_restored_world_goes_on_as_the_unbroken_one(ticks in 0..150) {
        let (mut unbroken, systems) = churning();
        unbroken.declare(&[scripted("Late", json!([{ "name": "x", "kind": "text" }]))]).unwrap();
        for _ in 0..ticks {
            unbroken.run_tick(&systems);
            unbroken.hash();
        }
        let mut restored = churning().0.restore(&unbroken.snapshot()).unwrap();
        for _ in 0..60 {
            prop_assert_eq!(restored.hash(), unbroken.hash());
            unbroken.run_tick(&systems);
            restored.run_tick(&systems);
        }
        prop_assert_eq!(restored.snapshot(), unbroken.snapshot());
    }

    #[test]
    fn a_snapshot_cut_short_is_refused(kept in 0.0..1.0) {
        let (mut world, systems) = churning();
        (0..30).for_each(|_| world.run_tick(&systems));
        let bytes = world.snapshot();
        let refusal = churning().0.restore(&bytes[..(bytes.len() as f64 * kept) as usize]).err();
        prop_assert_eq!(refusal.map(|it| it.code), Some("T0211".into()));
    }
}

#[test]
fn a_snapshot_of_another_engine_is_refused() {
    let refusal = App::new(0).world.restore(&churning().0.snapshot()).err().unwrap();
    assert!(refusal.cause.contains("other components"));
}

#[test]
fn a_forged_time_scale_does_not_hang_a_repeating_timer() {
    let mut world = app().world;
    world.set_time_scale("world", 0.375, None, 0.0).unwrap();
    let timer = world.start_timer(0.0, true, world.id_of::<Ping>(), Ping::default().words());
    world.move_timer(timer, "world").unwrap();
    world.run_tick(&[]);
    let mut bytes = world.snapshot();
    while let Some(at) = bytes.windows(8).position(|it| it == 0.375f64.to_le_bytes()) {
        bytes[at..at + 8].copy_from_slice(&1e300f64.to_le_bytes());
    }
    let mut forged = app().world.restore(&bytes).unwrap();
    forged.run_tick(&[]);
    assert_eq!(forged.pace("world").scale, trefoil_core::MAX_TIME_SCALE);
}
