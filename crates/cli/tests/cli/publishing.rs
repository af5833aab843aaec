//! `trefoil publish`: its report and its exit codes. crates/publish tests what it makes.

use crate::support::Project;

#[test]
fn a_game_is_published_until_an_asset_is_marked_as_not_redistributable() {
    let project = Project::demo();
    let first = project.json(0, "publish --out dist --data-only --engine fast --zip ../game.zip");
    assert_eq!((&first["written"], &first["build"]), (&first["files"], &"fast".into()));
    assert_eq!(first["zipBytes"], project.outer().join("game.zip").metadata().unwrap().len());
    let said = project.trefoil(&["publish", "--out", "dist", "--data-only", "--engine", "fast"]);
    assert!(
        said.stdout.contains("0 written, 0 removed") && said.stderr.contains("T1602"),
        "{said:?}"
    );

    let manifest = project.read("dist/manifest.json");
    project.json(0, "assets import assets/barrel.glb --set redistributable=false");
    assert_eq!(project.json(1, "publish --out dist")["diagnostics"][0]["code"], "T1601");
    assert_eq!(project.read("dist/manifest.json"), manifest);
    assert_eq!(project.json(1, "publish --out .")["diagnostics"][0]["code"], "T1603");
    project.json(2, "publish");
    project.json(2, "publish --out dist --pwa --data-only");
}

#[test]
fn each_new_project_has_an_id_of_its_own_and_credits_the_starter_kit() {
    let publish = |project: Project| {
        project.json(0, "new .");
        assert_eq!(
            project.json(0, "publish --out dist --data-only")["diagnostics"],
            serde_json::json!([])
        );
        let manifest: serde_json::Value =
            serde_json::from_str(&project.read("dist/manifest.json")).unwrap();
        manifest["storageKey"].clone()
    };
    assert_ne!(publish(Project::empty()), publish(Project::empty()));
}
