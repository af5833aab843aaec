//! Paths resolve alike on every system, and never out of the project.

use std::fs;

use serde_json::json;
use trefoil_workspace::build;

use crate::{LEVEL, Project, expect, prop, scene};

#[test]
fn spaces_and_accents_work_however_they_are_composed() {
    let paths =
        ["assets/caf\u{e9} noir.gltf", "assets/cre\u{300}me.gltf", "./scenes/../assets/a.gltf"];
    let project = Project::new(&paths.map(prop));
    for on_disk in ["assets/cafe\u{301} noir.gltf", "assets/cr\u{e8}me.gltf", "assets/a.gltf"] {
        project.model(on_disk, 1.0);
    }
    let built = project.build();
    expect(&built.diagnostics, &[]);
    let models = built.game.unwrap().models;
    assert!(paths.iter().all(|path| models.contains_key(*path)));
}

#[test]
fn wrong_letter_case_is_caught_on_every_system() {
    let project = Project::new(&[
        prop("assets/Barrel.gltf"),
        prop("Assets/barrel.gltf"),
        prop("assets/\u{c9}cu.gltf"),
        prop("assets\\barrel.gltf"),
        json!({ "id": "a", "prefab": "prefabs/Coin.prefab.json" }),
    ]);
    project.model("assets/barrel.gltf", 1.0);
    project.model("assets/e\u{301}cu.gltf", 1.0);
    project.write("prefabs/coin.prefab.json", scene("Prefab", &[json!({ "id": "coin" })]));
    let built = project.build();
    assert!(built.game.is_none());
    expect(
        &built.diagnostics,
        &[
            ("scenes/main.level.json:2:", "T0751", "Write \"assets/barrel.gltf\""),
            ("scenes/main.level.json:3:", "T0751", "Write \"assets/barrel.gltf\""),
            ("scenes/main.level.json:4:", "T0751", "Write \"assets/\u{e9}cu.gltf\""),
            ("scenes/main.level.json:5:", "T0751", "backslashes"),
            ("scenes/main.level.json:6:", "T0751", "Write \"prefabs/coin.prefab.json\""),
        ],
    );
}

#[test]
fn wrong_letter_case_is_caught_inside_a_model() {
    let project = Project::new(&[prop("assets/a.gltf")]);
    project.model("assets/a.gltf", 1.0);
    fs::rename(project.dir.join("assets/shape.bin"), project.dir.join("assets/Shape.bin")).unwrap();
    expect(&project.build().diagnostics, &[("assets/a.gltf", "error T04", "letter case")]);
}

#[test]
fn a_missing_asset_gets_the_nearest_name() {
    let project = Project::new(&["assets/barel.gltf", "crate.gltf", "assets"].map(prop));
    project.model("assets/barrel.gltf", 1.0);
    project.model("assets/props/crate.gltf", 1.0);
    expect(
        &project.build().diagnostics,
        &[
            ("scenes/main.level.json:2:", "T0117", "Did you mean \"assets/barrel.gltf\"?"),
            ("scenes/main.level.json:3:", "T0117", "Did you mean \"assets/props/crate.gltf\"?"),
            ("scenes/main.level.json:4:", "T0117", "no file \"assets\""),
        ],
    );
}

#[test]
fn nothing_outside_the_project_is_read() {
    let project = Project::new(&[]);
    project.model("../secret.gltf", 1.0);
    let absolute = project.outside.path().join("secret.gltf");
    for path in
        ["../secret.gltf", "scenes/../../secret.gltf", "C:/a.glb", absolute.to_str().unwrap()]
    {
        project.write(LEVEL, scene("Level", &[prop(path)]));
        expect(&project.build().diagnostics, &[("scenes/main.level.json:2:", "T0752", "out of")]);
    }
}

/// Windows lets only privileged users make links.
#[cfg(unix)]
#[test]
fn links_are_followed_only_within_the_project() {
    let project = Project::new(&["inside/a.gltf", "away/a.gltf"].map(prop));
    project.model("assets/a.gltf", 1.0);
    project.model("../other/a.gltf", 1.0);
    project.write("../other/broken.prefab.json", "");
    let links =
        [("assets", "inside"), ("../other", "away"), (".", "loop"), ("../other", ".trefoil")];
    for (target, link) in links {
        std::os::unix::fs::symlink(target, project.dir.join(link)).unwrap();
    }
    expect(&project.build().diagnostics, &[("scenes/main.level.json:3:", "T0752", "away/a.gltf")]);
    assert_eq!(fs::read_dir(project.outside.path().join("other")).unwrap().count(), 3);
}

#[test]
fn a_level_can_be_named_as_a_shell_would() {
    let project = Project::new(&[]);
    project.write("scenes/b.level.json", scene("Level", &[]));
    let absolute = project.dir.join("scenes").join("b.level.json");
    for typed in ["scenes/b.level.json", "./scenes/b.level.json", absolute.to_str().unwrap()] {
        assert_eq!(build(&project.dir, "", Some(typed)).game.unwrap().level, "scenes/b.level.json");
    }
    expect(&build(&project.dir, "", Some("scenes/B.level.json")).diagnostics, &[("", "T0751", "")]);
}

#[test]
fn the_same_stem_is_suggested_first_and_only_ten_paths_get_a_search() {
    let paths: Vec<_> = (0..12).map(|number| format!("assets/chest{number}.glb")).collect();
    let paths = ["assets/dungeon/coin.glb"].into_iter().chain(paths.iter().map(String::as_str));
    let project = Project::new(&paths.map(prop).collect::<Vec<_>>());
    for name in ["chest.glb", "dungeon/chest.glb", "dungeon/coin.bin", "dungeon/coin.gltf.glb"] {
        project.write(&format!("assets/{name}"), "");
    }
    let found = project.build().diagnostics;
    assert_eq!(found[0].remedy, "Did you mean \"assets/dungeon/coin.gltf.glb\"?");
    let suggestions = found.iter().filter(|error| error.remedy.starts_with("Did you mean"));
    assert_eq!((found.len(), suggestions.count()), (13, 10));
}

#[test]
fn files_that_are_passed_over_for_their_names_are_reported() {
    for (path, words) in [
        ("Scripts/a.ts", "\"scripts\""),
        ("scripts/a.js", ".ts"),
        ("scenes/Two.Level.json", ".level.json"),
    ] {
        let project = Project::new(&[]);
        project.write(path, "");
        project.write("scripts.md", "");
        expect(&project.build().diagnostics, &[(path, "warning T0754", words)]);
    }
}
