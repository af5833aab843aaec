//! The code that users copy: the examples of the reference, and the templates.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};

fn checkout() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn trefoil(dir: &Path, args: &[&str]) -> Value {
    let mut command = Command::new(env!("CARGO_BIN_EXE_trefoil"));
    let output = command.args(args).arg("--json").current_dir(dir).output().unwrap();
    serde_json::from_slice(&output.stdout).unwrap()
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &to.join(entry.file_name()));
        } else {
            fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}

#[test]
fn every_example_of_the_reference_runs_and_prints_what_it_says() {
    let (folder, project) = (checkout().join("tests/examples"), tempfile::tempdir().unwrap());
    copy_folder(&folder.join("project"), project.path());
    fs::create_dir(project.path().join("scripts")).unwrap();
    let mut faults = Vec::new();
    for line in fs::read_to_string(folder.join("examples.jsonl")).unwrap().lines() {
        let example: Value = serde_json::from_str(line).unwrap();
        let (name, code) = (&example["name"], example["code"].as_str().unwrap());
        fs::write(project.path().join("scripts/example.ts"), code).unwrap();
        let report = trefoil(project.path(), &["run", "--headless", "--ticks", "120"]);
        if report["diagnostics"] != json!([]) {
            faults.push(format!("{name} reports {}", report["diagnostics"]));
            continue;
        }
        let printed = report["console"].as_array().unwrap();
        let missing =
            example["prints"].as_array().unwrap().iter().filter(|it| !printed.contains(it));
        faults.extend(missing.map(|it| format!("{name} prints {:?}, not {it}", printed.first())));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_template_type_checks_with_no_node_modules() {
    let (tsc, outer) =
        (checkout().join("node_modules/typescript/bin/tsc"), tempfile::tempdir().unwrap());
    for template in fs::read_dir(checkout().join("templates")).unwrap() {
        let name = template.unwrap().file_name().into_string().unwrap();
        assert_eq!(trefoil(outer.path(), &["new", &name, "--template", &name])["ok"], true);
        for folder in [".", "scripts/view"] {
            let mut node = Command::new("node");
            let output =
                node.arg(&tsc).current_dir(outer.path().join(&name).join(folder)).output().unwrap();
            assert!(output.status.success(), "{name}: {}", String::from_utf8_lossy(&output.stdout));
        }
    }
}

#[test]
fn the_types_of_three_are_written_again_only_for_another_version() {
    let outer = tempfile::tempdir().unwrap();
    trefoil(outer.path(), &["new", "game"]);
    let three = outer.path().join("game/.trefoil/types/three");
    let left = |name: &str| three.join(name).exists();
    fs::rename(three.join("index.d.ts"), three.join("old.d.ts")).unwrap();
    trefoil(outer.path(), &["check", "game"]);
    assert_eq!((left("index.d.ts"), left("old.d.ts")), (false, true));
    fs::write(three.join("stamp"), "another").unwrap();
    trefoil(outer.path(), &["check", "game"]);
    assert_eq!((left("index.d.ts"), left("old.d.ts")), (true, false));
}
