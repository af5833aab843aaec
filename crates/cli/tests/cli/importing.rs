//! `trefoil assets import`: what is copied where, and what is said of bad files.

use std::fs::{self, File};

use serde_json::{Value, json};

use crate::sources::{CHARACTER, column, png, wav};
use crate::support::{Project, tetrahedron};

#[test]
fn a_dry_run_needs_no_project_and_writes_nothing() {
    let nowhere = Project::empty();
    nowhere.write("hero.glb", CHARACTER);
    let report = nowhere.json(0, "assets import hero.glb --dry-run --accept all");
    assert!(report["triangles"].as_u64() > Some(100) && report["joints"].as_u64() > Some(10));
    assert!(report["bounds"]["min"][1].as_f64() < report["bounds"]["max"][1].as_f64());
    assert!(report["clips"][0]["name"].is_string() && report["clips"][0]["duration"].is_number());
    assert!(report["morphTargets"].is_u64() && report["suggestions"].is_array());
    assert_eq!((&report["humanoid"], &report["warnings"]), (&json!(true), &json!([])));
    assert_eq!(fs::read_dir(nowhere.dir()).unwrap().count(), 1);
    assert_eq!(nowhere.json(1, "assets import hero.glb")["diagnostics"][0]["code"], "T0750");

    let project = Project::demo();
    project.write("../hero.glb", CHARACTER);
    let before = project.contents("");
    let mut dry = project.json(0, "assets import ../hero.glb --dry-run --accept all");
    assert!(project.contents("") == before && !project.dir().join(".trefoil").exists());
    dry["dryRun"] = json!(false);
    assert_eq!(dry, project.json(0, "assets import ../hero.glb --accept all"));
}

#[test]
fn a_model_comes_with_the_sidecars_that_it_uses_and_only_once() {
    let project = Project::demo();
    project.gltf("../pack/Models/wall.gltf", 2.0, Some("../Textures/old%20brick.png"));
    project.write("../pack/Textures/old brick.png", png(1));
    project.write("../pack/Textures/unused.png", png(2));
    let sources = project.contents("../pack");

    let first = project.json(0, "assets import ../pack/Models/wall.gltf");
    let files = ["Models/wall.bin", "Models/wall.gltf", "Textures/old brick.png"];
    assert_eq!(first["path"], "assets/Models/wall.gltf");
    assert_eq!(first["copied"], json!(files.map(|file| format!("assets/{file}"))));
    for file in files {
        assert_eq!(Some(project.bytes(&format!("assets/{file}"))), sources[file]);
    }
    let imported = (project.contents(""), project.contents(".trefoil"));
    for again in ["../pack/Models/wall.gltf", "assets/Models/wall.gltf"] {
        let report = project.json(0, &format!("assets import {again}"));
        assert_eq!((&report["copied"], &report["path"]), (&json!([]), &first["path"]));
        assert!(project.contents("") == imported.0);
        assert!(again.starts_with("assets") || project.contents(".trefoil") == imported.1);
    }
    assert!(project.contents("../pack") == sources);
}

#[test]
fn a_different_file_of_the_same_name_is_never_replaced() {
    let project = Project::demo();
    for (shop, size) in [("a", 1.0), ("b", 2.0), ("c", 3.0)] {
        project.gltf(&format!("../{shop}/scene.gltf"), size, None);
    }
    for _ in 0..2 {
        let files = &project
            .json(0, "assets import ../a/scene.gltf ../b/scene.gltf ../c/scene.gltf")["files"];
        let paths = ["assets/scene.gltf", "assets/scene/scene.gltf", "assets/scene-2/scene.gltf"];
        assert_eq!(column(files, "path"), json!(paths));
        assert_eq!(
            column(&column(files, "bounds"), "max"),
            json!([[1., 1., 0.], [2., 2., 0.], [3., 3., 0.]])
        );
        assert_eq!(files[1]["warnings"][0]["code"], "T0465");
    }

    project.json(0, "assets import ../a --to shops");
    let before = project.contents("");
    project.gltf("../a/scene.gltf", 9.0, None);
    assert_eq!(
        project.json(1, "assets import ../a --to assets/shops")["diagnostics"][0]["code"],
        "T0465"
    );
    assert_eq!(
        project.json(1, "assets import ../a --to ../out")["diagnostics"][0]["code"],
        "T0752"
    );
    assert!(project.contents("") == before);
}

#[test]
fn a_folder_keeps_its_structure_and_says_what_it_skipped() {
    let project = Project::demo();
    project.gltf("../pack/walls/wall.gltf", 1.0, Some("../atlas.png"));
    project.write("../pack/atlas.png", png(1));
    project.write("../pack/ui/icon.png", png(2));
    project.write("../pack/step.wav", wav());
    project.write("../pack/rock.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    project.settings("../pack/import.json", json!({ "scale": 2 }));
    for junk in [".DS_Store", "__MACOSX/._wall.gltf", "walls/wall.blend"] {
        project.write(&format!("../pack/{junk}"), "junk");
    }
    #[cfg(unix)]
    for (target, link) in [(".", "again"), ("..", "up"), ("nothing", "broken.glb")] {
        std::os::unix::fs::symlink(target, project.outer().join("pack").join(link)).unwrap();
    }
    let report = project.json(0, "assets import ../pack");
    assert_eq!(column(&report["files"], "kind"), json!(["model", "sound", "image", "model"]));
    assert_eq!(report["files"][3]["bounds"]["max"][0], 2.0);
    assert_eq!(report["skipped"].as_array().unwrap().len(), if cfg!(unix) { 6 } else { 3 });
    assert_eq!(
        project.files("assets/pack"),
        [
            "atlas.png",
            "import.json",
            "rock.obj",
            "step.wav",
            "ui/icon.png",
            "walls/wall.bin",
            "walls/wall.gltf"
        ]
    );
    let text = project.trefoil(&["assets", "import", "../pack"]);
    for words in ["assets/pack/rock.obj", "wall.blend", "Imported 4 assets, 0 failed", "0 copied"] {
        assert!(text.stdout.contains(words), "{words}: {text:?}");
    }
    assert_eq!(text.stderr, "", "there is no bar but on a terminal");
}

#[test]
fn each_bad_file_is_told_by_its_cause_and_the_rest_of_the_batch_comes_in() {
    let project = Project::demo();
    let write = |name: &str, bytes: &[u8]| project.write(&format!("../batch/{name}"), bytes);
    write("a.glb", &tetrahedron());
    write("b.glb", &CHARACTER[..CHARACTER.len() / 2]);
    write("c.glb", &png(1));
    write("d.fbx", b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n");
    project.gltf("../batch/e/e.gltf", 1.0, None);
    fs::remove_file(project.outer().join("batch/e/e.bin")).unwrap();
    project.gltf("../batch/f/f.gltf", 1.0, None);
    let needy = r#"{"extensionsRequired":["ACME_voxels"],"extensionsUsed":["ACME_voxels"],"#;
    write("f/f.gltf", project.read("../batch/f/f.gltf").replacen('{', needy, 1).as_bytes());
    let huge = File::create(project.outer().join("batch/g.glb")).unwrap();
    huge.set_len(trefoil_workspace::MAX_SOURCE_BYTES + 1).unwrap();
    write("h.png", &png(1)[..40]);
    write("i.glb", CHARACTER);

    let causes = [
        ("b.glb", "T0404", "cut short"),
        ("c.glb", "T0402", "PNG image"),
        ("d.fbx", "T0403", "Git LFS pointer"),
        ("e/e.gltf", "T0401", "\"e.bin\""),
        ("f/f.gltf", "T0405", "ACME_voxels"),
        ("g.glb", "T0462", "512 MiB"),
        ("h.png", "T0404", "cut short"),
    ];
    let report = project.json(1, "assets import ../batch");
    assert_eq!(report["failures"].as_array().unwrap().len(), causes.len());
    for (index, (name, code, words)) in causes.into_iter().enumerate() {
        let alone = project.json(1, &format!("assets import ../batch/{name}"));
        for error in [&report["failures"][index]["errors"][0], &alone["diagnostics"][0]] {
            let text = |key: &str| error[key].as_str().unwrap().replace('\\', "/");
            assert!(text("file").ends_with(name) && text("code") == code, "{error}");
            assert!(text("cause").contains(words), "{error}");
        }
    }
    assert_eq!(
        project.contents("assets").into_keys().collect::<Vec<_>>(),
        ["barrel.glb", "batch", "batch/a.glb", "batch/i.glb"]
    );
    assert_eq!(project.json(1, "assets import ../nothing.glb")["diagnostics"][0]["code"], "T0464");
}

#[test]
fn an_accepted_character_gets_settings_and_a_prefab_that_plays() {
    let project = Project::demo();
    project.write("../hero.glb", CHARACTER);
    let text = project.trefoil(&["assets", "import", "../hero.glb"]).stdout;
    for words in ["assets/hero.glb: humanoid", "Not found", "walk (", "--accept character"] {
        assert!(text.contains(words), "{words}: {text}");
    }
    let report = project.json(0, "assets import ../hero.glb --accept character");
    assert_eq!(
        report["written"],
        json!(["assets/hero.glb.import.json", "prefabs/hero.prefab.json"])
    );
    assert!(
        !column(&report["suggestions"], "kind").as_array().unwrap().contains(&json!("character"))
    );
    assert_eq!(
        project.json(0, "assets import ../hero.glb --accept character")["written"],
        json!([])
    );
    let changed = project.json(0, "fmt")["changed"].to_string();
    assert!(!changed.contains("hero"), "{changed}");

    let level =
        |hero: Value| json!({ "kind": "Level", "version": 1, "entities": [hero] }).to_string();
    project.write(
        "scenes/main.level.json",
        level(json!({ "id": "hero", "prefab": report["prefab"] })),
    );
    assert_eq!(project.json(0, "check")["diagnostics"], json!([]));
    let run = project.json(0, "run --headless --ticks 5");
    assert!(run["entities"][0]["components"]["Animator"].is_object());

    let mine = project.read("prefabs/hero.prefab.json").replace("\"hero\"", "\"Mine\"");
    project.write("prefabs/hero.prefab.json", &mine);
    assert_eq!(
        project.json(0, "assets import assets/hero.glb --set scale=2")["warnings"][0]["code"],
        "T0466"
    );
    assert_eq!(project.read("prefabs/hero.prefab.json"), mine);
}

#[test]
fn a_character_with_no_clips_plays_those_of_the_batch_or_else_of_the_project() {
    let project = Project::demo();
    // Of the same length, so that the GLB stays whole.
    let mut still = CHARACTER.to_vec();
    let at = still.windows(12).position(|it| it == b"\"animations\"").unwrap();
    still[at + 1] = b'_';
    for name in ["a", "b", "c"] {
        project.write(&format!("../{name}.glb"), &still);
    }
    project.write("../fox.glb", CHARACTER);
    let import = |files| project.json(0, &format!("assets import {files} --accept character"));
    assert_eq!(import("../a.glb")["clipsFrom"], Value::Null);
    let batch = import("../b.glb ../fox.glb");
    assert_eq!(column(&batch["files"], "clipsFrom"), json!(["assets/fox.glb", null]));
    assert_eq!(import("../c.glb")["clipsFrom"], "assets/fox.glb");

    let hero = json!({ "id": "hero", "prefab": "prefabs/c.prefab.json" });
    let level = json!({ "kind": "Level", "version": 1, "entities": [hero] });
    project.write("scenes/main.level.json", level.to_string());
    let run = project.json(0, "run --headless --ticks 5");
    assert_eq!(run["entities"][0]["components"]["Animator"]["source"], "assets/fox.glb");
    assert_eq!(run["diagnostics"], json!([]));
}

#[test]
fn check_finds_a_misspelt_clip_in_a_prefab_that_no_level_uses() {
    let project = Project::demo();
    project.write("assets/hero.glb", CHARACTER);
    let components =
        json!({ "Model": { "asset": "assets/hero.glb" }, "Animator": { "start": "wlak" } });
    let prefab = json!({ "kind": "Prefab", "version": 1, "entities": [{ "id": "hero", "components": components }] });
    project.write("prefabs/hero.prefab.json", prefab.to_string());
    let found = &project.json(0, "check")["diagnostics"];
    assert_eq!(column(found, "file"), json!(["prefabs/hero.prefab.json"]));
    assert_eq!(found[0]["remedy"], "Did you mean \"walk\"?");
}

#[test]
fn retarget_prints_the_map_or_why_there_is_none() {
    let project = Project::demo();
    project.write("../hero.glb", CHARACTER);
    project.write("assets/hero.glb", CHARACTER);
    let report = project.json(0, "assets retarget ../hero.glb assets/hero.glb");
    assert_eq!(
        (&report["sameSkeleton"], &report["map"][0]["bone"]),
        (&json!(true), &json!("hips"))
    );
    let refusal = project.json(1, "assets retarget ../hero.glb assets/barrel.glb");
    assert_eq!(refusal["diagnostics"][0]["code"], "T0471");
}
