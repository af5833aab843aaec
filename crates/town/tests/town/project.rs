//! A town as files, and as a game.

use std::fs;
use std::path::Path;

use tempfile::TempDir;
use trefoil_town::{Options, Plan, Project};
use trefoil_trial::TestOptions;

use crate::generate;

fn sdk() -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../target/web/sdk.js");
    fs::read_to_string(path).expect("`cargo xtask bundle --sdk` has made sdk.js")
}

#[test]
fn a_seed_gives_the_same_bytes_and_another_seed_others() {
    let first = generate(Plan::SMALL, 7);
    assert!(first == generate(Plan::SMALL, 7));
    assert!(first != generate(Plan::SMALL, 8));
}

#[test]
fn a_small_town_checks_clean_and_passes_its_gameplay_tests() {
    let folder = TempDir::new().unwrap();
    for is_streamed in [false, true] {
        let town = Project::generate(&Options { plan: Plan::SMALL, seed: 1, is_streamed });
        town.write(folder.path()).unwrap();
        assert_eq!(trefoil_workspace::check(folder.path(), &sdk()).diagnostics, []);
        let report = trefoil_trial::test(folder.path(), &sdk(), &TestOptions::default());
        assert_eq!((report.diagnostics(), report.passed), (vec![], 4));
    }
}

#[test]
fn writing_keeps_a_towns_scripts_and_refuses_another_project() {
    let (folder, town) = (TempDir::new().unwrap(), generate(Plan::SMALL, 1));
    let [project, script] = ["project.json", "scripts/folk.ts"].map(|it| folder.path().join(it));
    fs::write(&project, r#"{ "name": "mine" }"#).unwrap();
    let refusal = town.write(folder.path()).unwrap_err().to_string();
    assert!(refusal.contains("is no town"), "{refusal}");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);

    fs::remove_file(project).unwrap();
    town.write(folder.path()).unwrap();
    fs::write(&script, "// Mine.").unwrap();
    town.write(folder.path()).unwrap();
    assert_eq!(fs::read_to_string(script).unwrap(), "// Mine.");
}
