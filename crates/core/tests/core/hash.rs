use serde_json::json;
use trefoil_core::prelude::*;
use trefoil_core::{ActionValue, Record, WorldHash};

use crate::scene::{Critter, Glow, Ping, Tag, scripted, world};

fn pair() -> World {
    let parts = json!({ "Transform": {}, "Critter": {}, "Glow": {} });
    world(json!([{ "id": "a", "components": parts }, { "id": "b", "components": parts }]))
}

fn hash_after(change: impl FnOnce(&mut World, EntityId)) -> u64 {
    let mut world = pair();
    world.hash();
    let id = world.find("b").unwrap();
    change(&mut world, id);
    world.hash()
}

#[test]
fn every_part_of_the_state_counts() {
    let mut hashes = vec![
        hash_after(|_, _| {}),
        hash_after(|world, id| world.get_mut::<Transform>(id).unwrap().position.x = 1.0),
        hash_after(|world, id| world.get_mut::<Transform>(id).unwrap().position.y = 1.0),
        hash_after(|world, id| world.get_mut::<Critter>(id).unwrap().call = Text::EMPTY),
        hash_after(|world, id| world.insert(id, Tag {})),
        hash_after(|world, id| world.remove::<Critter>(id)),
        hash_after(|world, id| world.destroy(id)),
        hash_after(|world, id| world.set_parent(id, world.find("a")).unwrap()),
        hash_after(|world, _| _ = world.spawn()),
        hash_after(|world, _| _ = world.random.next("")),
        hash_after(|world, _| world.emit(Ping::default())),
        hash_after(|world, _| world.input.set(0, "jump", ActionValue([1, 0]))),
        hash_after(|world, _| world.run_tick(&[])),
        hash_after(|world, _| {
            world.start_timer(1.0, false, world.id_of::<Ping>(), Ping::default().words());
        }),
    ];
    let cases = hashes.len();
    hashes.sort_unstable();
    hashes.dedup();
    assert_eq!(hashes.len(), cases);
}

#[test]
fn what_differs_between_targets_does_not_count() {
    let with_x =
        |x: f32| hash_after(|world, id| world.insert(id, Transform::at(Vec3::X.with_x(x))));
    assert_eq!(with_x(0.0), with_x(-0.0));
    assert_eq!(with_x(f32::NAN), with_x(f32::from_bits(0xffc0_0001)));
}

#[test]
fn handles_views_and_unused_schemas_do_not_count() {
    let say = |world: &mut World, id| {
        world.get_mut::<Critter>(id).unwrap().call = world.arena.add_text("hello");
    };
    let detour = hash_after(|world, id| {
        world.arena.add_text("something else first");
        world.get_mut::<Glow>(id).unwrap().amount = 3.0;
        world.declare(&[scripted("Unused", json!([]))]).unwrap();
        say(world, id);
    });
    assert_eq!(detour, hash_after(say));
}

#[test]
fn the_parts_name_the_one_entity_that_differs() {
    let (mut ours, mut theirs) = (pair(), pair());
    let b = ours.find("b").unwrap();
    ours.get_mut::<Critter>(b).unwrap().legs = 3;
    let (mut our_hash, mut their_hash) = (WorldHash::default(), WorldHash::default());
    ours.hash_into(&mut our_hash);
    theirs.hash_into(&mut their_hash);
    let parts = ours.hash_part_names().zip(our_hash.parts.iter().zip(&their_hash.parts));
    let blamed: Vec<_> = parts
        .filter(|(_, (our, their))| our != their)
        .map(|(name, (&our, &their))| (name, ours.blame(our, their)))
        .collect();
    assert_eq!(blamed, [("Critter", Some(b))]);
}
