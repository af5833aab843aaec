//! Formatting, saving and watching.

use std::fs;
use std::sync::mpsc;
use std::time::Duration;

use serde_json::json;
use trefoil_workspace::{format, save, watch};

use crate::{LEVEL, Project, expect, prop, scene};

#[test]
fn format_rewrites_sound_files_once_and_leaves_faulty_ones() {
    let project =
        Project::new(&[json!({ "id": "a", "components": { "Buoyancy": { "lift": 2 } } })]);
    let faulty = scene("Level", &[json!({ "id": "a", "compnents": { "Transform": {} } })]);
    project.write("scenes/x.level.json", &faulty);
    let before = project.read(LEVEL);
    assert_eq!(format(&project.dir, "", false).changed, ["project.json", LEVEL]);
    assert_eq!(project.read(LEVEL), before);

    let first = format(&project.dir, "", true);
    assert_eq!((first.changed.len(), first.skipped), (2, vec!["scenes/x.level.json".to_owned()]));
    assert_eq!(project.read(LEVEL).lines().nth(7), Some(r#"        "Buoyancy": { "lift": 2 }"#));
    assert_eq!(project.read("scenes/x.level.json"), faulty);
    expect(
        &first.diagnostics,
        &[
            ("scenes/main.level.json:8:", "warning T0110", ""),
            ("scenes/x.level.json:2:", "T0108", ""),
        ],
    );
    assert_eq!(format(&project.dir, "", true).unchanged, ["project.json", LEVEL]);
}

#[test]
fn a_save_replaces_the_file_whole_and_leaves_nothing_behind() {
    let project = Project::new(&[]);
    let (file, before) = (project.dir.join(LEVEL), project.read(LEVEL));
    // A second name for the old file would show any write that was made in place.
    fs::hard_link(&file, project.dir.join("old")).unwrap();
    save(&file, b"new").unwrap();
    assert_eq!((project.read(LEVEL), project.read("old")), ("new".to_owned(), before));

    save(&project.dir.join("scenes"), b"not a file").unwrap_err();
    assert_eq!(fs::read_dir(&project.dir).unwrap().count(), 3);
    assert_eq!(fs::read_dir(project.dir.join("scenes")).unwrap().count(), 1);
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let project = Project::new(&[]);
    let (file, before) = (project.dir.join(LEVEL), project.read(LEVEL));
    let mut permissions = fs::metadata(&file).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&file, permissions).unwrap();
    expect(&format(&project.dir, "", true).diagnostics, &[(LEVEL, "T0753", "read-only")]);
    assert_eq!(project.read(LEVEL), before);
}

#[test]
fn the_watcher_reports_edits_but_not_builds_or_drafts() {
    let project = Project::new(&[prop("assets/a.gltf")]);
    project.model("assets/a.gltf", 1.0);
    fs::create_dir(project.dir.join("scripts")).unwrap();
    let (sender, changes) = mpsc::channel();
    let _watcher = watch(&project.dir, move || _ = sender.send(())).unwrap();
    let (patience, quiet) = (Duration::from_secs(60), Duration::from_millis(500));
    // macOS may still report the files that were made above.
    save(&project.dir.join("start"), b"").unwrap();
    changes.recv_timeout(patience).unwrap();
    while changes.recv_timeout(quiet).is_ok() {}

    assert!(project.build().game.is_some());
    project.write("scripts/a.ts~", "");
    changes.recv_timeout(quiet).unwrap_err();

    save(&project.dir.join("scripts/a.ts"), b"").unwrap();
    changes.recv_timeout(patience).unwrap();
}
