//! Which assets and prefabs a game has.

use trefoil_workspace::{build, check};

use crate::building::sdk;
use crate::flats::{png, sprite};
use crate::{Project, expect, prop, scene};

fn script(statement: &str) -> String {
    format!(
        "import {{ defineSystem, Model }} from 'trefoil';\n\
         defineSystem({{ id: 'a', stage: 'fixed', run({{ world, time, audio }}) {{\n\
         const name = String(time.tick); {statement}; }} }});"
    )
}

#[test]
fn a_game_has_the_models_that_its_level_and_its_scripts_can_reach() {
    let project = Project::new(&[prop("assets/floor.gltf")]);
    for name in ["floor", "oak", "oar", "wall"] {
        let model = format!("assets/{name}.gltf");
        project.model(&model, 1.0);
        project.write(&format!("prefabs/{name}.prefab.json"), scene("Prefab", &[prop(&model)]));
    }
    let all = "floor oak oar wall";
    for (statement, wanted) in [
        ("world.spawn({})", "floor"),
        ("world.spawnPrefab('prefabs/oak.prefab.json', {})", "floor oak"),
        ("world.spawnPrefab(`prefabs/oa${name}.prefab.json`)", "floor oak oar"),
        ("world.spawnPrefab('prefabs/oak.prefab.json'.replace('oak', name))", all),
        ("world.spawnPrefab(name)", all),
        ("const { spawnPrefab: make } = world; make(name)", all),
        ("world.spawn({ Model: { asset: 'assets/wall.gltf' } })", "floor wall"),
        ("world.spawn({ Model: { asset: `assets/w${name}.gltf` } })", "floor wall"),
        ("world.get(0, Model).asset = name", all),
        ("world.spawn({ Animator: { source: name } })", all),
    ] {
        project.write("scripts/a.ts", script(statement));
        let game = build(&project.dir, &sdk(), None).game.expect(statement);
        let paths = |form: &str| Vec::from_iter(wanted.split(' ').map(|it| form.replace('*', it)));
        assert_eq!(Vec::from_iter(game.models.into_keys()), paths("assets/*.gltf"), "{statement}");
        assert_eq!(Vec::from_iter(game.prefabs.into_keys()), paths("prefabs/*.prefab.json"));
    }
}

/// A WAV file of four 8-bit samples.
const WAV: &[u8] = b"RIFF\x28\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x40\x1f\0\0\
                     \x01\0\x08\0data\x04\0\0\0\x80\x80\x80\x80";

#[test]
fn a_game_has_the_images_and_sounds_that_its_level_and_its_scripts_can_reach() {
    let project = Project::new(&[sprite("assets/sky.png")]);
    let mut bell = sprite("");
    bell["components"] = serde_json::json!({ "AudioSource": { "file": "assets/bell.wav" } });
    project.write("assets/sky.png", png(1, 1));
    project.write("assets/ace.png", png(2, 2));
    project.write("assets/bell.wav", WAV);
    project.write("prefabs/ace.prefab.json", scene("Prefab", &[sprite("assets/ace.png")]));
    project.write("prefabs/bell.prefab.json", scene("Prefab", &[bell]));
    let all = "ace.png sky.png bell.wav";
    for (statement, wanted) in [
        ("audio.play('chime')", "sky.png"),
        ("world.spawnPrefab('prefabs/bell.prefab.json')", "sky.png bell.wav"),
        ("console.log('assets/a' + name)", "ace.png sky.png"),
        ("world.spawn({ Sprite: { image: name } })", all),
        ("audio.play(name)", all),
    ] {
        project.write("scripts/a.ts", script(statement));
        let built = build(&project.dir, &sdk(), None);
        let game = built.game.unwrap_or_else(|| panic!("{:#?}", built.diagnostics));
        let found = Vec::from_iter(game.files.into_keys().chain(game.sounds.into_keys()));
        assert_eq!(found.join(" ").replace("assets/", ""), wanted, "{statement}");
        assert_eq!((built.files.len(), game.prefabs.len()), (found.len(), found.len() - 1));
    }
}

#[test]
fn a_broken_file_of_clips_or_an_unused_model_fails_the_check_and_not_the_game() {
    let mut hero = prop("assets/hero.gltf");
    hero["components"]["Animator"]["source"] = "assets/walk.fbx".into();
    let project = Project::new(&[hero]);
    project.model("assets/hero.gltf", 1.0);
    project.write("prefabs/a.prefab.json", scene("Prefab", &[prop("assets/a.glb")]));
    project.write("assets/a.glb", "glTF");
    project.write("assets/walk.fbx", "Kaydara FBX Binary");
    let built = project.build();
    expect(&built.diagnostics, &[("assets/walk.fbx", "warning T04", "")]);
    assert!(built.game.is_some());
    let errors = ["assets/a.glb", "assets/walk.fbx"].map(|file| (file, "error T04", ""));
    expect(&check(&project.dir, "").diagnostics, &errors);
}
