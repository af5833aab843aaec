//! `trefoil merge`, by itself and as the driver of real merges.

use std::process::Command;

use serde_json::json;

use crate::support::{LEVEL, LEVEL_PATH, Project};

/// Keeps git from the user's own settings, and from any repository around the temporary folder.
pub fn shield<'a>(command: &'a mut Command, project: &Project) -> &'a mut Command {
    for name in ["AUTHOR_NAME", "AUTHOR_EMAIL", "COMMITTER_NAME", "COMMITTER_EMAIL", "DIR"] {
        command.env_remove(format!("GIT_{name}"));
    }
    command.env("GIT_CEILING_DIRECTORIES", project.outer().parent().unwrap());
    command.env("GIT_CONFIG_GLOBAL", project.outer().join("none")).env("GIT_CONFIG_NOSYSTEM", "1")
}

/// Whether git succeeded, and all that it printed.
pub fn git(project: &Project, arguments: &[&str]) -> (bool, String) {
    let mut git = Command::new("git");
    git.args(["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]).args(arguments);
    let output = shield(&mut git, project).current_dir(project.dir()).output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

/// Commits the two texts on two branches of a new project, and merges them.
pub fn merge_branches(ours: &str, theirs: &str) -> (Project, bool, String) {
    let project = Project::empty();
    project.json(0, "new . --template empty");
    let run = |arguments: &[&str]| assert!(git(&project, arguments).0, "git {arguments:?}");
    let commit = |text: &str| {
        project.write(LEVEL_PATH, text);
        run(&["add", "."]);
        run(&["commit", "-m", "Change the level"]);
    };
    let program = env!("CARGO_BIN_EXE_trefoil").replace('\\', "/");
    run(&["init", "--initial-branch=main"]);
    run(&["config", "merge.trefoil.driver", &format!("'{program}' merge %O %A %B --path %P")]);
    commit(LEVEL);
    run(&["switch", "--create", "other"]);
    commit(theirs);
    run(&["switch", "main"]);
    commit(ours);
    let (is_merged, said) = git(&project, &["merge", "--no-edit", "other"]);
    (project, is_merged, said)
}

fn with_entity(level: &str, id: &str) -> String {
    level.replace("} ] }", &format!("}},\n  {{ \"id\": \"{id}\" }} ] }}"))
}

#[test]
fn two_people_who_each_add_an_entity_get_no_conflict() {
    let ours = with_entity(LEVEL, "lamp").replace("5.5", "7");
    let theirs = with_entity(LEVEL, "crate").replace("1.2", "2");
    let (project, is_merged, said) = merge_branches(&ours, &theirs);
    assert!(is_merged, "{said}");
    let text = project.read(LEVEL_PATH);
    for part in ["\"id\": \"lamp\"", "\"id\": \"crate\"", "\"maxSpeed\": 7", "\"jumpHeight\": 2"] {
        assert!(text.contains(part), "{part} is not in {text}");
    }
    assert_eq!(project.json(0, "fmt --check")["changed"], json!([]));
}

#[test]
fn a_true_conflict_names_its_entity_and_field_and_the_rest_is_merged() {
    let theirs = with_entity(LEVEL, "crate").replace("1.2", "3");
    let (project, is_merged, said) = merge_branches(&LEVEL.replace("1.2", "2"), &theirs);
    assert!(!is_merged);
    let cause =
        "Entity \"player\" (Player), CharacterController.jumpHeight: ours is 2, and theirs is 3.";
    assert!(said.contains(cause) && said.contains(&format!("{LEVEL_PATH}:")), "{said}");
    assert_eq!(git(&project, &["status", "--porcelain"]).1, format!("UU {LEVEL_PATH}\n"));
    assert!(project.read(LEVEL_PATH).contains("\"id\": \"crate\""));
    assert_eq!(project.json(1, "check")["diagnostics"][0]["code"], "T0103");
}

#[test]
fn it_reports_as_json_and_leaves_ours_alone_when_a_side_is_broken() {
    let project = Project::empty();
    let ours = LEVEL.replace("\"Floor\"", "\"Ground\"");
    project.write("base", LEVEL);
    project.write("ours", &ours);
    project.write("theirs", &LEVEL[..200]);
    let found = &project.json(1, "merge base ours theirs")["diagnostics"];
    assert_eq!([&found[0]["code"], &found[1]["code"]], ["T1564", "T0102"]);
    assert_eq!(project.json(1, "merge base ours nowhere")["diagnostics"][0]["code"], "T0702");
    assert_eq!(project.read("ours"), ours);

    project.write("theirs", LEVEL.replace("\"Floor\"", "\"Lawn\""));
    let report = project.json(1, "merge base ours theirs --path -a.level.json");
    let conflict = &report["conflicts"][0];
    assert_eq!([&conflict["entity"], &conflict["field"]], ["floor", "name"]);
    assert_eq!(report["diagnostics"][0]["file"], "-a.level.json");
    assert_eq!(project.json(0, "merge base base theirs")["conflicts"], json!([]));
}
