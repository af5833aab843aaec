//! `trefoil assets import` where files are in the way, or are not a model's to bring.

use std::fs;

use serde_json::{Value, json};

use crate::sources::{column, png};
use crate::support::Project;

fn code(report: &Value) -> &Value {
    &report["diagnostics"][0]["code"]
}

#[test]
fn replace_updates_a_model_and_its_sidecars_and_keeps_settings_and_prefabs() {
    let project = Project::demo();
    project.gltf("../art/wall.gltf", 1.0, Some("brick.png"));
    project.write("../art/brick.png", png(1));
    project.json(0, "assets import ../art/wall.gltf --set scale=2 --set prefab=true");
    let before = project.contents("");

    project.gltf("../art/wall.gltf", 3.0, Some("brick.png"));
    project.settings("../art/wall.gltf.import.json", json!({ "scale": 5 }));
    project.write("../art/brick.png", &png(2)[..40]);
    project.json(1, "assets import ../art/wall.gltf --replace");
    project.write("../art/brick.png", png(2));
    let beside = project.json(0, "assets import ../art/wall.gltf --dry-run");
    assert!(beside["warnings"][0]["remedy"].as_str().unwrap().contains("--replace"));
    project.json(0, "assets import ../art/wall.gltf --replace --dry-run");
    assert!(project.contents("") == before);

    // The image is written first, and has to be put back.
    let buffer = project.dir().join("assets/wall.bin");
    let writable = fs::metadata(&buffer).unwrap().permissions();
    let mut locked = writable.clone();
    locked.set_readonly(true);
    fs::set_permissions(&buffer, locked).unwrap();
    assert_eq!(code(&project.json(1, "assets import ../art/wall.gltf --replace")), "T0753");
    assert!(project.contents("") == before);
    fs::set_permissions(&buffer, writable).unwrap();

    let report = project.json(0, "assets import ../art/wall.gltf --replace");
    assert_eq!(report["replaced"], json!(["assets/brick.png", "assets/wall.bin"]));
    assert_eq!((&report["bounds"]["max"][0], &report["written"]), (&json!(6.0), &json!([])));
    assert!(project.contents("").keys().eq(before.keys()));
    assert_eq!(project.bytes(".trefoil/replaced/assets/brick.png"), png(1));

    project.json(0, "assets import ../art");
    project.gltf("../art/wall.gltf", 4.0, Some("brick.png"));
    let report = project.json(0, "assets import ../art --replace");
    assert_eq!(report["files"][0]["replaced"], json!(["assets/art/wall.bin"]));
}

#[test]
fn replace_leaves_the_files_of_other_models_alone() {
    let project = Project::demo();
    for (model, shade) in [("a/scene", 1), ("b/scene", 2), ("c/gate", 3)] {
        project.gltf(&format!("../{model}.gltf"), f32::from(shade), Some("skin.png"));
        project.write(&format!("../{}/skin.png", &model[..1]), png(shade));
    }
    project.json(0, "assets import ../a/scene.gltf");
    let report = project.json(0, "assets import ../c/gate.gltf --replace");
    assert_eq!(report["path"], "assets/gate/gate.gltf");
    project.json(0, "assets import ../a/scene.gltf ../b/scene.gltf --replace");

    project.write("../b/skin.png", png(4));
    assert_eq!(code(&project.json(1, "assets import ../b/scene.gltf --replace")), "T0465");
    project.json(0, "assets import ../b/scene.gltf --replace --to scene");
    assert_eq!(project.bytes("assets/scene/skin.png"), png(4));
    assert_eq!(project.bytes("assets/skin.png"), png(1));
}

#[test]
fn a_model_does_not_go_where_it_would_find_the_texture_of_another() {
    let project = Project::demo();
    let obj = "mtllib rock.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl a\nf 1/1 2/1 3/1\n";
    project.write("../art/rock.obj", obj);
    project.write("../art/rock.mtl", "newmtl a\nmap_Kd C:/work/skin.png\n");
    project.write("../art/textures/skin.png", png(1));
    project.write("assets/skin.png", png(2));
    for _ in 0..2 {
        assert_eq!(
            project.json(0, "assets import ../art/rock.obj")["sidecars"],
            json!(["assets/rock/rock.mtl", "assets/rock/textures/skin.png"])
        );
    }
}

#[test]
fn names_that_are_one_on_windows_are_kept_apart_and_those_it_refuses_are_told() {
    let project = Project::demo();
    for (model, texture) in [("a/wall", "Textures/a.png"), ("b/gate", "textures/b.png")] {
        project.gltf(&format!("../{model}.gltf"), 1.0, Some(texture));
        project.write(&format!("../{}/{texture}", &model[..1]), png(1));
    }
    let files = &project.json(0, "assets import ../a/wall.gltf ../b/gate.gltf")["files"];
    assert_eq!(column(files, "path"), json!(["assets/wall.gltf", "assets/gate/gate.gltf"]));

    for folder in ["aux", "what?", "v1.", "a.glb#b"] {
        let line = format!("assets import ../a/wall.gltf --to {folder}");
        assert_eq!(code(&project.json(1, &line)), "T0465", "{folder}");
    }
    if cfg!(unix) {
        project.gltf("../con.gltf", 1.0, None);
        assert_eq!(project.json(0, "assets import ../con.gltf")["warnings"][0]["code"], "T0751");
    }
}

#[test]
fn a_model_cannot_have_a_private_file_copied_in() {
    let project = Project::demo();
    project.gltf("../pack/wall.gltf", 1.0, None);
    let (model, bytes) = (project.read("../pack/wall.gltf"), project.bytes("../pack/wall.bin"));
    let import = |code, uri: &str| {
        project.write("../pack/wall.gltf", model.replace("wall.bin", uri));
        project.json(code, "assets import ../pack/wall.gltf --dry-run")
    };
    for uri in ["../diary.txt", "../.keys/key.bin", ".env"] {
        project.write(&format!("../pack/{uri}"), &bytes);
        assert_eq!(code(&import(1, uri)), "T0472", "{uri}");
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../diary.txt", project.outer().join("pack/a.bin")).unwrap();
        assert_eq!(code(&import(1, "a.bin")), "T0472");
    }
    for uri in ["../shared.bin", "data/wall.dat"] {
        project.write(&format!("../pack/{uri}"), &bytes);
        import(0, uri);
    }
}

#[test]
fn imports_at_the_same_time_lose_none_of_each_others_settings() {
    let project = Project::demo();
    let settings = ["scale=2", "lods=1", "turnDegrees=90", "flatShading=true"];
    project.gltf("../art/wall.gltf", 1.0, None);
    std::thread::scope(|scope| {
        for setting in settings {
            let line = format!("assets import ../art/wall.gltf --set {setting}");
            let project = &project;
            scope.spawn(move || project.json(0, &line));
        }
    });
    let written = project.read("assets/wall.gltf.import.json");
    assert!(settings.iter().all(|it| written.contains(it.split('=').next().unwrap())), "{written}");
}
