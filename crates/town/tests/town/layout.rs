//! What stands in the level, as read back from its file.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use glam::{Quat, Vec3};
use serde_json::Value;
use trefoil_core::Transform;
use trefoil_frame::{Portal, Room};
use trefoil_town::{Plan, Project};

use crate::generate;

static FULL: LazyLock<Vec<Value>> = LazyLock::new(|| entities(&generate(Plan::FULL, 1)));

fn entities(project: &Project) -> Vec<Value> {
    let (_, level) = project.files.iter().find(|it| it.0 == "scenes/main.level.json").unwrap();
    let mut level: Value = serde_json::from_slice(level).unwrap();
    serde_json::from_value(level["entities"].take()).unwrap()
}

fn having<'a>(entities: &'a [Value], component: &'a str) -> impl Iterator<Item = &'a Value> {
    entities.iter().filter(move |entity| entity["components"].get(component).is_some())
}

fn field<T: serde::de::DeserializeOwned>(entity: &Value, component: &str, name: &str) -> Option<T> {
    serde_json::from_value(entity["components"][component][name].clone()).ok()
}

fn pose(entity: &Value) -> Transform {
    Transform {
        position: field(entity, "Transform", "position").unwrap(),
        rotation: field(entity, "Transform", "rotation").unwrap_or(Quat::IDENTITY),
        scale: field(entity, "Transform", "scale").unwrap_or(Vec3::ONE),
    }
}

/// Props, characters, lights and rooms. Only characters are prefabs.
fn load(entities: &[Value]) -> [usize; 4] {
    let count = |component| having(entities, component).count();
    [
        having(entities, "Model").filter(|it| it.get("prefab").is_none()).count(),
        entities.iter().filter(|it| it.get("prefab").is_some()).count(),
        count("PointLight") + count("SpotLight"),
        count("Room"),
    ]
}

/// Gives the number of the room that a point is in, or nothing if it is outdoors.
fn room_finder(entities: &[Value]) -> impl Fn(Vec3) -> Option<usize> {
    let room = |entity| (Room { size: field(entity, "Room", "size").unwrap() }, pose(entity));
    let rooms: Vec<_> = having(entities, "Room").map(room).collect();
    move |point| rooms.iter().position(|(room, pose)| room.contains(pose, point))
}

#[test]
fn every_seed_gives_the_whole_load() {
    assert_eq!(load(&FULL), [16_700, 104, 300, 568]);
    assert_eq!(load(&entities(&generate(Plan::FULL, u64::MAX))), [16_700, 104, 300, 568]);
    assert_eq!(load(&entities(&generate(Plan::SMALL, 0))), [1_700, 12, 40, 73]);
}

#[test]
fn every_room_can_be_reached_from_outdoors_by_doorways_and_stairs() {
    let room_at = room_finder(&FULL);
    let mut ways = Vec::new();
    for portal in having(&FULL, "Portal") {
        let [one, other] = Portal::sides(&pose(portal)).map(&room_at);
        assert_ne!(one, other, "{} joins nothing", portal["id"]);
        if portal["name"] != "Window" {
            ways.extend([(one, other), (other, one)]);
        }
    }
    let (mut reached, mut open) = (BTreeSet::from([None]), vec![None]);
    while let Some(room) = open.pop() {
        let next = ways.iter().filter(|way| way.0 == room).map(|way| way.1);
        open.extend(next.filter(|&room| reached.insert(room)));
    }
    assert_eq!(reached.len(), 1 + 568);
}

#[test]
fn every_room_but_the_stairs_is_furnished() {
    let is_shell = |name: &str| {
        [" wall", " door", " arch", " window", " floor"].iter().any(|end| name.ends_with(end))
    };
    let room_at = room_finder(&FULL);
    let mut pieces = [0; 568];
    for prop in having(&FULL, "Model").filter(|it| !is_shell(it["name"].as_str().unwrap())) {
        let is_indoor = prop.get("prefab").is_none() && prop["name"] != "Palace glass";
        if let Some(room) = room_at(pose(prop).position + Vec3::Y * 0.1).filter(|_| is_indoor) {
            pieces[room] += 1;
        }
    }
    for (room, pieces) in having(&FULL, "Room").zip(pieces) {
        assert!(pieces >= 4 || room["name"] == "Stairs", "{} has {pieces} pieces", room["id"]);
    }
}

#[test]
fn many_props_are_mirrored() {
    assert!(having(&FULL, "Model").filter(|it| pose(it).scale.x < 0.0).count() > 1000);
}
