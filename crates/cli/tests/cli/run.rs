//! `trefoil run`: input files, recordings and snapshots.

use serde_json::{Value, json};

use crate::support::{LEVEL, LEVEL_PATH, Project, script};

const WALK: &str = r#"[{ "tick": 0, "action": "move", "value": [0, 1] },
                       { "tick": 30, "action": "jump", "value": true },
                       { "tick": 100, "action": "move", "value": [1, 0] }]"#;

fn components<'a>(report: &'a Value, id: &str) -> &'a Value {
    let entities = report["entities"].as_array().unwrap();
    &entities.iter().find(|entity| entity["id"] == id).unwrap()["components"]
}

fn position(report: &Value, id: &str) -> [f64; 3] {
    serde_json::from_value(components(report, id)["Transform"]["position"].clone()).unwrap()
}

fn walking_project() -> Project {
    let project = Project::demo();
    project.write("walk.json", WALK);
    project
}

#[test]
fn the_smallest_project_loads_as_it_stands() {
    let project = Project::demo();
    let report = project.json(0, "run --headless --ticks 180");
    assert_eq!(report["ticks"], 180);
    assert_eq!(report["diagnostics"], json!([]));
    assert_eq!(report["entities"][0]["name"], "Floor");
    assert!(report["perf"]["ticksPerSecond"].is_number());
    assert!(position(&report, "barrel")[1].abs() < 0.05, "the barrel lands on the floor");
    let scale = &components(&report, "floor")["Transform"]["scale"];
    assert_eq!(scale[1].as_f64(), Some(1.0), "defaults are spelled out");
    assert_eq!(project.read(LEVEL_PATH), LEVEL);
}

#[test]
fn an_input_file_walks_and_jumps_the_player() {
    let project = walking_project();
    let [x, y, z] =
        position(&project.json(0, "run --headless --ticks 50 --input walk.json"), "player");
    assert!(x.abs() < 1e-3 && y > 1.0 && z < -3.5, "in mid-jump toward -Z: {x} {y} {z}");
    let [x, ..] =
        position(&project.json(0, "run --headless --ticks 160 --input walk.json"), "player");
    assert!(x > 3.5, "then toward +X: {x}");
}

#[test]
fn a_bad_input_file_is_named_with_its_line() {
    let project = Project::demo();
    for (entry, hint) in [
        (r#"{ "tick": 0, "action": "jmup", "value": true }"#, "\"jump\""),
        (r#"{ "tick": -1, "action": "jump", "value": true }"#, "tick"),
        (r#"{ "tick": 0, "action": "move", "value": "north" }"#, "value"),
        (r#"{ "tick": 0, "action" }"#, ""),
    ] {
        project.write("bad.json", format!("\u{feff}[ // A comment.\r\n{entry},\r\n]"));
        let report = project.json(1, "run --headless --input bad.json");
        let found = &report["diagnostics"][0];
        assert!(found["file"].as_str().unwrap().ends_with("bad.json"), "{found}");
        assert_eq!(found["line"], 2, "{found}");
        assert!(format!("{} {}", found["cause"], found["remedy"].as_str().unwrap()).contains(hint));
    }
}

#[test]
fn the_seed_decides_the_random_numbers() {
    let project = Project::demo();
    project.write("scripts/dice.ts", script("console.log(Math.random());"));
    let roll = |seed: u32| project.json(0, &format!("run --headless --ticks 3 --seed {seed}"));
    let (first, again, other) = (roll(7), roll(7), roll(8));
    assert_eq!(first["console"].as_array().unwrap().len(), 3);
    assert_eq!((&first["console"], &first["hash"]), (&again["console"], &again["hash"]));
    assert_ne!(first["console"], other["console"]);
}

#[test]
fn another_level_can_be_run() {
    let project = Project::demo();
    project.write("scenes/b.level.json", LEVEL.replace("\"Floor\"", "\"Ice\""));
    let report = project.json(0, "run --headless --ticks 0 --level scenes/b.level.json");
    assert_eq!(report["entities"][0]["name"], "Ice");
}

#[test]
fn a_recording_replays_to_the_same_hash() {
    let project = walking_project();
    let live = project.json(0, "run --headless --ticks 150 --seed 5 --input walk.json --record r");
    let replayed = project.json(0, "run --headless --replay r");
    assert_eq!((&replayed["ticks"], &replayed["hash"]), (&json!(150), &live["hash"]));
    assert_eq!(replayed["replay"]["matched"], true);
}

#[test]
fn a_replay_names_the_first_tick_and_what_differs() {
    let project = Project::demo();
    let hurt = |tick: u32| {
        format!(
            r#"import {{ defineSystem, Health }} from "trefoil";
               defineSystem({{ id: "hurt", stage: "fixed", run({{ query, time }}) {{
                 for (const [health] of query(Health)) if (time.tick === {tick}) health.current = 2;
               }} }});"#
        )
    };
    project.write("scripts/hurt.ts", hurt(50));
    project.json(0, "run --headless --ticks 90 --record r");
    project.write("scripts/hurt.ts", hurt(40));

    let replay = &project.json(1, "run --headless --replay r")["replay"];
    assert_eq!(replay["matched"], false);
    let differences = json!([{ "part": "Health", "entity": "player" }]);
    assert_eq!(replay["divergence"], json!({ "tick": 40, "differences": differences }));
    let text = project.trefoil(&["run", "--headless", "--replay", "r"]).stderr;
    assert!(text.contains("40") && text.contains("Health"), "{text}");
}

#[test]
fn a_restored_snapshot_ends_like_the_unbroken_run() {
    let project = walking_project();
    let whole = project.json(0, "run --headless --ticks 150 --input walk.json --record r");
    project.json(0, "run --headless --ticks 40 --input walk.json --snapshot s");

    for rest in ["--ticks 110 --input walk.json", "--replay r"] {
        let resumed = project.json(0, &format!("run --headless --restore s {rest}"));
        assert_eq!((&resumed["ticks"], &resumed["tick"]), (&json!(110), &json!(150)), "{rest}");
        assert_eq!(resumed["hash"], whole["hash"], "{rest}");
    }
}

#[test]
fn missing_and_damaged_files_are_refused() {
    let project = Project::demo();
    project.json(0, "run --headless --ticks 5 --record whole-replay --snapshot whole-restore");
    for option in ["replay", "restore"] {
        let whole = std::fs::read(project.dir().join(format!("whole-{option}"))).unwrap();
        project.write("half", &whole[..whole.len() / 2]);
        project.write("blank", "");
        for file in ["half", "blank", "absent", "project.json"] {
            let report = project.json(1, &format!("run --headless --{option} {file}"));
            assert!(report["diagnostics"][0].to_string().contains(file), "{report}");
        }
    }
}

#[test]
fn a_script_that_throws_is_reported_and_the_game_goes_on() {
    let project = Project::demo();
    project.write("scripts/oops.ts", script("if (time.tick === 3) throw new Error(\"oops\");"));
    let report = project.json(1, "run --headless --ticks 20");
    let found = &report["diagnostics"][0];
    assert_eq!((&found["file"], &found["line"]), (&json!("scripts/oops.ts"), &json!(4)));
    assert_eq!(report["ticks"], 20);
}

#[test]
fn a_scripts_output_cannot_steer_the_terminal() {
    let project = Project::demo();
    project.write("scripts/loud.ts", script(r#"console.log("\x1b[2Jhello");"#));
    let text = project.trefoil(&["run", "--headless", "--ticks", "1"]).stdout;
    assert!(text.contains("hello") && !text.contains('\x1b'), "{text:?}");
}

#[test]
fn an_output_never_replaces_a_file_of_the_project() {
    let project = Project::demo();
    for path in [LEVEL_PATH, "project.json", "scripts/a.ts", "assets/barrel.glb"] {
        for option in ["--record", "--snapshot"] {
            let report = project.json(1, &format!("run --headless {option} {path}"));
            assert_eq!(report["diagnostics"][0]["code"], "T0707");
        }
    }
    assert_eq!(project.read(LEVEL_PATH), LEVEL);
}

/// Windows has no pipes among its files.
#[cfg(unix)]
#[test]
fn an_output_can_be_a_pipe() {
    let project = Project::demo();
    let pipe = project.outer().join("pipe");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let reader = std::thread::spawn(move || std::fs::read(pipe).unwrap());
    project.json(0, "run --headless --ticks 1 --snapshot ../pipe");
    assert!(!project.outer().join("pipe").is_file());
    assert!(!reader.join().unwrap().is_empty());
}
