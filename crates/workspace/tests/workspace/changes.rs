//! A move as a command: data that applies whole or not at all, and gives its inverse.

use std::fs;

use trefoil_workspace::{Change, plan_move, undo};

use crate::{LEVEL, Project, prop, scene};

fn planned() -> (Project, Change) {
    let project = Project::new(&[prop("assets/a.gltf")]);
    project.model("assets/a.gltf", 1.0);
    project.write("prefabs/p.prefab.json", scene("Prefab", &[prop("assets/a.gltf")]));
    let change =
        plan_move(&project.dir, "assets/a.gltf", "assets/new/b.gltf", true).unwrap().change;
    assert!(!project.dir.join(".trefoil").exists());
    (project, change)
}

#[test]
fn a_change_survives_as_json_and_the_inverse_of_its_inverse_redoes_it() {
    let (project, change) = planned();
    let level = project.read(LEVEL);
    let sent: Change = serde_json::from_str(&serde_json::to_string(&change).unwrap()).unwrap();
    let inverse = sent.apply(&project.dir).unwrap();
    assert!(project.build().game.unwrap().models.keys().eq(["assets/new/b.gltf"]));
    assert_eq!(&*change.apply(&project.dir).unwrap_err().code, "T0469");
    assert_eq!(inverse.apply(&project.dir).unwrap(), change);
    assert_eq!(project.read(LEVEL), level);
    assert!(!project.dir.join("assets/new").exists());
}

#[test]
fn a_step_that_fails_takes_back_those_before_it() {
    let (project, change) = planned();
    let prefab = project.read("prefabs/p.prefab.json");
    let mut permissions = fs::metadata(project.dir.join(LEVEL)).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(project.dir.join(LEVEL), permissions).unwrap();
    assert_eq!(change.steps[0].from, "prefabs/p.prefab.json");
    assert!(change.apply_undoably(&project.dir).unwrap_err().cause.contains("read-only"));
    assert_eq!(&*undo(&project.dir).unwrap_err().code, "T0470");
    assert_eq!(project.read("prefabs/p.prefab.json"), prefab);
    assert!(project.dir.join("assets/a.gltf").is_file());
}

#[test]
fn a_move_that_was_killed_halfway_can_be_undone() {
    let (project, change) = planned();
    let level = project.read(LEVEL);
    change.apply_undoably(&project.dir).unwrap();
    let moved = |name| project.dir.join("assets").join(name);
    fs::rename(moved("new/shape.bin"), moved("shape.bin")).unwrap();
    assert_eq!(undo(&project.dir).unwrap().steps.len(), change.steps.len() - 1);
    assert_eq!(project.read(LEVEL), level);
    assert!(project.build().game.is_some());
}
