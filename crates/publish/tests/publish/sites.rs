//! What a site holds, and that it is the same every time.

use std::fs;
use std::io::{Cursor, Read};

use serde_json::{Value, json};
use trefoil_core::content_hash;
use trefoil_publish::{Archive, Engine, Form};

use crate::*;

#[test]
fn a_site_and_its_zip_are_the_same_wherever_and_however_often_they_are_made() {
    let (one, other) = (Project::small(), Project::small());
    let zip = |project: &Project| {
        let (site, file) = (project.site(Form::Pwa), project.beside("game.zip"));
        Archive::claim(&file).unwrap().write(&site, &project.dir, &mut Vec::new()).unwrap();
        (site, fs::read(file).unwrap())
    };
    let (site, first) = zip(&one);
    assert!(first == zip(&other).1 && first == zip(&one).1);
    for kept in fs::read_dir(one.dir.join(".trefoil/publish-cache")).unwrap() {
        fs::write(kept.unwrap().path(), "a torn file").unwrap();
    }
    assert!(first == zip(&one).1);

    let mut archive = zip::ZipArchive::new(Cursor::new(first)).unwrap();
    assert_eq!(archive.len(), site.files().count());
    for (path, bytes) in site.files() {
        let (mut entry, mut found) = (archive.by_name(path).unwrap(), Vec::new());
        entry.read_to_end(&mut found).unwrap();
        assert!(found == bytes && entry.last_modified().unwrap().year() == 1980, "{path}");
    }
}

/// This test's own program, under another name, stands in for another build.
#[test]
fn another_build_takes_nothing_from_the_cache() {
    const PROJECT: &str = "TREFOIL_TEST_PROJECT";
    if let Some(dir) = env::var_os(PROJECT) {
        Project { dir: dir.into(), outside: TempDir::new().unwrap() }.site(Form::Data);
        return;
    }
    let (project, own) = (Project::small(), env::current_exe().unwrap());
    let kept_by = |program: &Path| {
        let mut command = std::process::Command::new(program);
        let ran = command.arg("another_build").env(PROJECT, &project.dir).output().unwrap();
        assert!(ran.status.success(), "{ran:?}");
        let kept = fs::read_dir(project.dir.join(".trefoil/publish-cache")).unwrap();
        Vec::from_iter(kept.map(|it| it.unwrap().file_name()))
    };
    let beside = TempDir::new_in(own.parent().unwrap()).unwrap();
    let other = beside.path().join(own.file_name().unwrap());
    fs::hard_link(&own, &other).unwrap();
    let first = kept_by(&own);
    assert_eq!(first, kept_by(&own));
    assert_ne!(first, kept_by(&other));
}

#[test]
fn every_file_is_listed_and_hashed_and_none_is_for_developers() {
    let project = Project::small();
    project.write("assets/unused.obj", WEDGE.replace('1', "2").replace("f 2", "f 1"));
    let site = project.site(Form::Pwa);
    let listed = manifest(&site)["files"].take();
    let unhashed =
        ["index.html", "manifest.webmanifest", "third-party-notices.txt", "trefoil-worker.js"];
    for (path, bytes) in site.files().filter(|file| file.0 != "manifest.json") {
        let entry = listed.as_array().unwrap().iter().find(|it| it["path"] == path).unwrap();
        assert_eq!(entry["bytes"], bytes.len());
        let is_in_hashed_folder = path.matches('/').count() > 1;
        let has_hash = path.contains(&format!("{:016x}", content_hash(bytes)));
        assert!(has_hash || is_in_hashed_folder || unhashed.contains(&path), "{path}");
        let text = String::from_utf8_lossy(bytes);
        for word in
            ["sourceMappingURL=data:", "mon café", "EventSource", "\"F8\"", "dockview", ": number"]
        {
            assert!(!text.contains(word), "{path} has {word}");
        }
    }
    assert_eq!(paths(&site).iter().filter(|path| path.ends_with(".glb")).count(), 1);
}

#[test]
fn a_game_gets_only_the_code_that_it_can_use() {
    let chunks = |project: &Project| {
        let site = project.site(Form::Site);
        let names = ["models-", "flats-", "KTX2Loader-", "meshopt_", "three.js", "basis-"];
        let has = |name: &&str| paths(&site).iter().any(|path| path.contains(&format!("/{name}")));
        (Vec::from_iter(names.into_iter().filter(has)), site.sizes().total.bytes)
    };
    let (none, lean_bytes) = chunks(&Project::with_models(&[]));
    let (some, whole_bytes) = chunks(&Project::small());
    assert_eq!((none, some), (vec![], vec!["models-", "three.js"]));
    assert!(lean_bytes + 400_000 < whole_bytes, "{lean_bytes} against {whole_bytes}");
}

#[test]
fn a_change_renames_only_the_files_that_it_touches() {
    let project = Project::small();
    let before = project.site(Form::Site);
    project.write("scripts/main.ts", system("console.log(time.tick + 1);"));
    let after = project.site(Form::Site);
    let new = Vec::from_iter(paths(&after).into_iter().filter(|it| !paths(&before).contains(it)));
    assert_eq!(new, [manifest(&after)["game"].as_str().unwrap()]);
}

#[test]
fn the_data_alone_is_split_by_level_and_has_no_code() {
    let project = Project::small();
    project.write("scripts/main.ts", system("world.loadLevel(\"scenes/cave.level.json\");"));
    project.write("scenes/cave.level.json", level(&["assets/rock.obj"]));
    project.write("assets/rock.obj", WEDGE.replace("v 1", "v 3"));
    let prepared = project.prepare(Form::Data);
    assert_eq!(
        with_code(&prepared.diagnostics, "T1608").file.as_deref(),
        Some("scripts/view/main.ts")
    );
    let site = prepared.site.unwrap();
    assert!(!paths(&site).iter().any(|it| it.starts_with("code/") || it.ends_with(".html")));

    let manifest = manifest(&site);
    let cave = &manifest["levels"]["scenes/cave.level.json"];
    let is_first = |path: &Value| {
        let files = manifest["files"].as_array().unwrap();
        files.iter().find(|it| it["path"] == *path).unwrap()["firstFrame"] == true
    };
    assert_eq!(
        [&manifest["game"], &cave["file"], &cave["needs"][0]].map(is_first),
        [true, false, false]
    );
    assert_eq!(Vec::from_iter(game(&site).models.into_keys()), ["assets/wedge.obj"]);
}

#[test]
fn a_game_with_an_error_is_not_published() {
    let project = Project::with_models(&["assets/gone.obj"]);
    let prepared = project.prepare(Form::Site);
    assert!(prepared.site.is_none() && with_code(&prepared.diagnostics, "T0117").line == Some(2));
}

#[test]
fn saves_are_kept_under_the_id_and_a_zip_warns_of_none() {
    let project = Project::with_models(&[]);
    let key_and_warnings = || {
        let (site, mut warnings) = (project.site(Form::Data), Vec::new());
        let archive = Archive::claim(&project.beside("a.zip")).unwrap();
        archive.write(&site, &project.dir, &mut warnings).unwrap();
        (manifest(&site)["storageKey"].take(), warnings.len())
    };
    assert_eq!(key_and_warnings(), (json!("demo"), 1));
    let settings =
        json!({ "kind": "Project", "version": 1, "id": "7", "name": "new", "startLevel": LEVEL });
    project.write("project.json", settings.to_string());
    assert_eq!(key_and_warnings(), (json!("7"), 0));
}

#[test]
fn a_heavy_level_gets_the_fast_engine() {
    for (bodies, wanted) in [(100, Engine::Small), (101, Engine::Fast)] {
        let body = |id: u32| json!({ "id": id.to_string(), "components": { "RigidBody": {} } });
        let entities = Value::from_iter((0..bodies).map(body));
        let project = Project::with_models(&[]);
        project.write(
            LEVEL,
            json!({ "kind": "Level", "version": 1, "entities": entities }).to_string(),
        );
        assert_eq!(manifest(&project.site(Form::Data))["build"], json!(wanted));
    }
}

#[test]
fn a_pwa_has_the_projects_icon_in_two_sizes_or_says_what_is_wrong_with_it() {
    let project = Project::with_models(&[]);
    let blue = image::RgbaImage::from_pixel(8, 4, image::Rgba([0, 0, 255, 255]));
    blue.save(project.dir.join("icon.png")).unwrap();
    let site = project.site(Form::Pwa);
    let app: Value = serde_json::from_str(text(&site, "manifest.webmanifest")).unwrap();
    for (index, side) in [192, 512].into_iter().enumerate() {
        let png = file(&site, app["icons"][index]["src"].as_str().unwrap());
        let icon = image::load_from_memory(png).unwrap().into_rgba8();
        assert_eq!(icon.dimensions(), (side, side));
        assert_eq!((icon[(side / 2, side / 2)].0, icon[(side / 2, 0)].0[3]), ([0, 0, 255, 255], 0));
    }
    project.write("icon.png", "no picture");
    assert!(with_code(&project.prepare(Form::Site).diagnostics, "T1609").is_error());
}
