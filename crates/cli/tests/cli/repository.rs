//! The source control operations, on real repositories.

use std::fs;

use serde_json::{Value, json};

use crate::merging::{git, merge_branches, shield};
use crate::support::{LEVEL, LEVEL_PATH, Project};

fn call(project: &Project, operation: &str, arguments: Value) -> Value {
    let mut command = project.command(&["call", operation, &arguments.to_string(), "--json"]);
    serde_json::from_slice(&shield(&mut command, project).output().unwrap().stdout).unwrap()
}

fn status(project: &Project) -> Value {
    call(project, "git_status", json!({}))
}

fn changes(status: &Value) -> Vec<String> {
    let line = |it: &Value| format!("{} {}", it["state"], it["path"]).replace('"', "");
    status["files"].as_array().unwrap().iter().map(line).collect()
}

fn commit(project: &Project, paths: &[&str]) -> Value {
    call(project, "git_commit", json!({ "message": "--amend \"it\" $(now)", "paths": paths }))
}

fn introduce(project: &Project) {
    git(project, &["config", "user.name", "Ada"]);
    git(project, &["config", "user.email", "ada@example.invalid"]);
}

/// The demo project, committed in a subfolder of a repository.
fn committed() -> Project {
    let project = Project::demo();
    project.write("notes.md", "1\n2\n3\n4\n5\n6\n");
    for arguments in [&["init", "-b", "main", ".."][..], &["add", "."], &["commit", "-m", "Start"]]
    {
        assert!(git(&project, arguments).0);
    }
    introduce(&project);
    project
}

#[test]
fn a_repository_is_made_and_needs_git_and_an_identity() {
    let project = Project::demo();
    let mut without_git = project.command(&["call", "git_status"]);
    let said = without_git.env("PATH", project.outer()).output().unwrap().stderr;
    assert!(String::from_utf8(said).unwrap().contains("T1570"));
    assert_eq!(status(&project)["hasRepository"], false);
    assert_eq!(commit(&project, &["project.json"])["diagnostics"][0]["code"], "T1571");

    let made = call(&project, "git_set_up", json!({}));
    assert_eq!((&made["hasDriver"], &made["commits"]), (&json!(true), &json!([])));
    assert_eq!(changes(&made).len(), 3);
    git(&project, &["config", "user.useConfigOnly", "true"]);
    assert_eq!(commit(&project, &["project.json"])["diagnostics"][0]["code"], "T1572");
    introduce(&project);
    assert_eq!(commit(&project, &["project.json", LEVEL_PATH])["commits"][0]["author"], "Ada");

    // The driver that was set does merge two changes of one line.
    git(&project, &["branch", "other"]);
    for change in [("5.5", "7"), ("1.2", "2")] {
        project.write(LEVEL_PATH, LEVEL.replace(change.0, change.1));
        commit(&project, &[LEVEL_PATH]);
        git(&project, &["switch", "other"]);
    }
    assert!(git(&project, &["merge", "--no-edit", made["branch"].as_str().unwrap()]).0);
    assert!(project.read(LEVEL_PATH).contains("\"maxSpeed\": 7, \"jumpHeight\": 2"));
}

#[test]
fn only_the_chosen_files_of_the_project_are_committed_and_no_private_one() {
    let project = committed();
    for path in ["[ab].md", "a.md", "-f.md", ".env", "keys/.npmrc", ".gitignore", "../outside.md"] {
        project.write(path, "text");
    }
    fs::remove_file(project.dir().join("notes.md")).unwrap();
    git(&project, &["add", ".env", "../outside.md"]);
    let found = status(&project);
    let new = ["added -f.md", "added .gitignore", "added [ab].md", "added a.md"];
    assert_eq!(changes(&found), [&new[..], &["deleted notes.md"]].concat());
    assert_eq!((&found["branch"], &found["private"]), (&json!("main"), &json!(2)));
    for path in [".env", "../outside.md", "*.md", "project.json"] {
        assert_eq!(commit(&project, &[path])["diagnostics"][0]["code"], "T1575");
        let refused = call(&project, "git_diff", json!({ "path": path }));
        assert_eq!(refused["diagnostics"][0]["code"], "T1575");
    }

    let after = commit(&project, &["[ab].md", "-f.md", "notes.md"]);
    assert_eq!(changes(&after), ["added .gitignore", "added a.md"]);
    assert_eq!(after["commits"][0]["subject"], "--amend \"it\" $(now)");
    let shown = git(&project, &["show", "--format=", "--name-only", "-z"]).1;
    let names = shown.split_terminator('\0').map(|path| path.rsplit('/').next().unwrap());
    assert_eq!(Vec::from_iter(names), ["-f.md", "[ab].md", "notes.md"]);
}

#[test]
fn a_level_is_compared_by_field_and_other_text_by_line() {
    let project = committed();
    let diff = |path| call(&project, "git_diff", json!({ "path": path }))["difference"].take();
    project.write(LEVEL_PATH, LEVEL.replace("1.2", "2"));
    let field = json!({ "component": "CharacterController", "field": "jumpHeight",
                        "before": 1.2, "after": 2 });
    let player =
        json!({ "id": "player", "name": "Player", "change": "changed", "fields": [field] });
    assert_eq!(diff(LEVEL_PATH)["entities"], json!([player]));
    project.write(LEVEL_PATH, &LEVEL[..200]);
    assert_eq!(diff(LEVEL_PATH)["problem"]["code"], "T0102");

    project.write("notes.md", "\u{feff}1\r\n2\r\n3\r\n4\r\nfive\r\n6\r\n");
    let lines = [" 2", " 3", " 4", "-5", "+five", " 6"];
    assert_eq!(diff("notes.md")["hunks"], json!([{ "line": 2, "lines": lines }]));
    project.write("data.bin", [0, 1, 2]);
    assert_eq!(diff("data.bin"), json!({ "form": "bytes", "before": null, "after": 3 }));
}

#[cfg(unix)]
#[test]
fn a_failing_hook_is_quoted_and_a_link_is_not_followed() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let project = committed();
    let hook = "../.git/hooks/pre-commit";
    project.write(hook, "#!/bin/sh\ngit diff --cached --name-only -- '*.md'\nexit 3\n");
    fs::set_permissions(project.dir().join(hook), PermissionsExt::from_mode(0o755)).unwrap();
    project.write("new.md", "text");
    let refusal = &commit(&project, &["new.md"])["diagnostics"][0];
    assert_eq!(refusal["code"], "T1573");
    assert!(refusal["cause"].as_str().unwrap().contains("new.md"), "{refusal}");
    assert_eq!(git(&project, &["diff", "--cached", "--name-only"]).1, "");

    project.write(".env", "KEY=1");
    symlink(".env", project.dir().join("link.md")).unwrap();
    assert_eq!(
        call(&project, "git_diff", json!({ "path": "link.md" }))["difference"]["form"],
        "bytes"
    );
}

#[test]
fn a_merge_is_committed_once_its_conflicts_are_resolved() {
    let (project, ..) = merge_branches(&LEVEL.replace("1.2", "2"), &LEVEL.replace("1.2", "3"));
    introduce(&project);
    let found = status(&project);
    assert_eq!(
        (changes(&found), &found["underway"]),
        (vec![format!("conflict {LEVEL_PATH}")], &json!("merge"))
    );
    assert_eq!(commit(&project, &[])["diagnostics"][0]["code"], "T1575");
    let refusal = &commit(&project, &[LEVEL_PATH])["diagnostics"][0];
    assert!(refusal["cause"].as_str().unwrap().contains("conflict markers"), "{refusal}");

    project.write(LEVEL_PATH, LEVEL.replace("1.2", "2.5"));
    assert_eq!(commit(&project, &[LEVEL_PATH])["files"], json!([]));
    assert!(git(&project, &["rev-parse", "HEAD^2"]).0);
}
