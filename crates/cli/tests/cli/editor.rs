//! `trefoil edit`, through its socket and plain HTTP on loopback.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};

use serde_json::{Value, json};
use trefoil_operations::OPERATIONS;

use crate::support::{LEVEL, LEVEL_PATH, Project, script};
use crate::tab::{Editor, TAB, parsed};

/// `trefoil mcp`, for as long as it is kept.
struct Agent(Child);

impl Agent {
    /// It owns the project, unless another process does.
    fn start(project: &Project) -> Self {
        let mut command = project.command(&["mcp"]);
        let mut agent = Self(command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap());
        let client = json!({ "name": "tester", "version": "1" });
        let hello =
            json!({ "protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client });
        agent.ask("initialize", hello);
        agent
    }

    fn send(&mut self, method: &str, params: Value) {
        let request = json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params });
        writeln!(self.0.stdin.as_mut().unwrap(), "{request}").unwrap();
    }

    fn ask(&mut self, method: &str, params: Value) -> String {
        self.send(method, params);
        let mut answer = String::new();
        BufReader::new(self.0.stdout.as_mut().unwrap()).read_line(&mut answer).unwrap();
        answer
    }

    fn call(&mut self, name: &str, arguments: Value) -> String {
        self.ask("tools/call", json!({ "name": name, "arguments": arguments }))
    }
}

impl Drop for Agent {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub fn heal(current: u32) -> Value {
    json!({ "entity": "player", "component": "Health", "field": "current", "value": current })
}

#[test]
fn a_change_reaches_every_tab_with_its_delta_before_its_answer() {
    let project = Project::demo();
    let editor = Editor::start(&project);
    let (mut first, mut second) = (editor.tab(TAB), editor.tab("22222222"));
    assert_eq!(first.state["files"], json!(["assets/barrel.glb", "project.json", LEVEL_PATH]));
    assert_eq!((&first.state["name"], &first.state["undo"]), (&json!("demo"), &Value::Null));
    let old = first.call("file_read", json!({ "path": LEVEL_PATH }));
    assert_eq!(old["text"], LEVEL);

    let outcome = first.call("scene_set_property", heal(2));
    let change = first.heard.iter().find(|it| it["change"].is_object()).unwrap()["change"].clone();
    assert_eq!((&change["number"], &change["by"]), (&outcome["change"], &json!("editor")));
    assert_eq!(second.change(), change);
    let touch = &change["files"][0];
    assert_eq!(parsed(&touch["delta"])["entities"][0]["id"], "player");
    assert_eq!(touch["before"], old["hash"]);
    assert_eq!(touch["after"], second.call("file_read", json!({ "path": LEVEL_PATH }))["hash"]);
    assert_eq!(second.state["undo"], "Set Health.current of player");

    second.call("history", json!({ "action": "undo" }));
    assert_eq!(project.read(LEVEL_PATH), LEVEL);
    assert_eq!(second.state["undo"], Value::Null);
    assert_eq!(second.state["redo"], "Set Health.current of player");
}

#[test]
fn it_follows_an_agent_that_was_there_first_and_takes_over_from_it() {
    let project = Project::demo();
    let mut agent = Agent::start(&project);
    agent.call("scene_query", json!({}));
    let editor = Editor::start(&project);
    let mut tab = editor.tab(TAB);
    assert_eq!(tab.heard[0]["calls"][0]["tool"], "scene_query");

    agent.call("scene_set_property", heal(1));
    assert_eq!(tab.change()["by"], "agent tester");
    let call = tab.until(|it| it["call"]["change"] == 1)["call"].clone();
    assert_eq!(call["arguments"], "entity: player, component: Health, field: current, value: 1");
    assert_eq!(tab.call("history_list", json!({}))["changes"][0]["call"], call["id"]);
    let shown = tab.call("history_show", json!({ "change": 1 }));
    let field = json!({ "component": "Health", "field": "current", "before": 3, "after": 1 });
    assert_eq!(shown["files"][0]["entities"][0]["fields"], json!([field]));
    agent.call("codegen_write_file", json!({ "path": "scripts/a.ts", "content": script("") }));
    tab.restock("scripts");

    drop(agent);
    tab.until(|it| it["type"] == "resync");
    project.write("notes.md", "The editor watches the files now.");
    tab.until(|it| it["change"]["by"] == "outside");
    tab.call("history", json!({ "action": "undo", "change": 1 }));
    assert_eq!(project.read(LEVEL_PATH), LEVEL);
}

#[test]
fn a_call_whose_agent_is_killed_does_not_stay_under_way() {
    let project = Project::demo();
    let editor = Editor::start(&project);
    let (mut tab, mut agent) = (editor.tab(TAB), Agent::start(&project));
    let bots = json!({ "suite": "playtest", "runs": 200, "ticks": 30_000 });
    agent.send("tools/call", json!({ "name": "build_run_tests", "arguments": bots }));
    assert_eq!(tab.until(|it| it["type"] == "agent")["call"]["progress"], "running");
    tab.call("scene_set_property", heal(1));
    drop(agent);
    assert_eq!(tab.until(|it| it["type"] == "agent")["call"]["progress"], "abandoned");
}

#[test]
fn an_agent_can_neither_see_nor_call_the_editor_s_operations() {
    let project = Project::demo();
    let mut agent = Agent::start(&project);
    let tools = agent.ask("tools/list", json!({}));
    let closed = OPERATIONS.iter().filter(|it| it.is_for_people).map(|it| it.name);
    for name in closed.chain(["git_commit", "assets_import_all", "assets_delete"]) {
        assert!(!tools.contains(&format!("\"name\":\"{name}\"")), "{name}");
        let answer = agent.call(name, json!({}));
        assert!(answer.contains("There is no"), "{answer}");
    }
    assert!(tools.contains("\"name\":\"scene_query\""));
}

#[test]
fn a_slow_call_holds_up_no_edit() {
    let project = Project::demo();
    let editor = Editor::start(&project);
    let mut tab = editor.tab(TAB);
    let bots = json!({ "suite": "playtest", "runs": 200, "ticks": 30_000 });
    tab.send(&json!({ "id": 99, "ask": "build_run_tests", "args": bots }));
    tab.call("scene_set_property", heal(1));
    assert!(tab.heard.iter().all(|it| it["id"] != 99));
}

#[test]
fn a_call_that_is_sent_again_after_a_crash_happens_once() {
    let project = Project::demo();
    let editor = Editor::start(&project);
    let mut tab = editor.tab(TAB);
    let calls = [
        ("scene_set_property", heal(3)),
        ("scene_create_entity", json!({ "name": "Once" })),
        ("scene_set_property", heal(1)),
        ("scene_create_entity", json!({ "name": "Late" })),
    ];
    let first = Vec::from_iter(calls[..3].iter().map(|(ask, args)| tab.call(ask, args.clone())));
    assert_eq!(first[0]["status"], "unchanged");
    drop(editor);

    let editor = Editor::start(&project);
    let mut tab = editor.tab(TAB);
    let again = Vec::from_iter(calls.iter().zip(1..).map(|((ask, args), id)| {
        tab.request(json!({ "id": id, "ask": ask, "args": args, "repeat": true }))
    }));
    assert_eq!(again[0]["problems"][0]["code"], "T1422", "it would undo the third call");
    assert_eq!((&again[1]["reply"], &again[2]["reply"]), (&first[1], &first[2]));
    let level = project.read(LEVEL_PATH);
    for once in ["Once", "Late", "\"current\": 1"] {
        assert_eq!(level.matches(once).count(), 1, "{once}");
    }
}

#[test]
fn so_does_one_that_a_crash_cut_short_though_the_level_is_edited_meanwhile() {
    for was_written in [true, false] {
        let project = Project::demo();
        let create = json!({ "name": "Once" });
        let editor = Editor::start(&project);
        editor.tab(TAB).call("scene_create_entity", create.clone());
        drop(editor);
        let home = project.state().read_dir().unwrap().next().unwrap().unwrap().path();
        std::fs::rename(home.join("journal/1.json"), home.join("journal/1.pending")).unwrap();
        let level = if was_written { project.read(LEVEL_PATH) } else { LEVEL.to_owned() };
        project.write(LEVEL_PATH, level.replace("Floor", "Ground"));

        let editor = Editor::start(&project);
        let again =
            json!({ "id": 1, "ask": "scene_create_entity", "args": create, "repeat": true });
        assert_eq!(editor.tab(TAB).request(again)["reply"]["status"], "done");
        let level = project.read(LEVEL_PATH);
        assert_eq!(["Once", "Ground"].map(|it| level.matches(it).count()), [1, 1], "{was_written}");
    }
}

#[test]
fn a_save_after_a_restart_replaces_only_what_the_tab_has_seen() {
    let project = Project::demo();
    project.write("a.md", "\u{feff}old\r\n");
    project.write("b.md", "old");
    let (editor, since) = (Editor::start(&project), trefoil_workspace::now());
    let mut tab = editor.tab_since(TAB, since);
    let [a, b] = ["a.md", "b.md"].map(|path| tab.call("file_read", json!({ "path": path })));
    assert_eq!(a["text"], "\u{feff}old\r\n");
    tab.call("codegen_write_file", json!({ "path": "a.md", "content": "mine" }));
    drop(editor);
    project.write("b.md", "theirs");

    let editor = Editor::start(&project);
    let mut tab = editor.tab_since(TAB, since);
    for (id, path, read) in [(10, "a.md", a), (11, "b.md", b)] {
        let args = json!({ "path": path, "content": "newer" });
        tab.request(
            json!({ "id": id, "ask": "codegen_write_file", "args": args, "saw": read["hash"] }),
        );
    }
    assert_eq!((project.read("a.md"), project.read("b.md")), ("newer".into(), "theirs".into()));
}

#[test]
fn a_broken_project_opens_and_is_mended_from_the_page() {
    let project = Project::demo();
    let settings = project.read("project.json");
    project.write("project.json", "{ nope");
    project.write(LEVEL_PATH, "[");
    project.write("scripts/a.ts", "const = ;");
    let editor = Editor::start(&project);
    let mut tab = editor.tab(TAB);
    assert_eq!(parsed(&tab.call("stock", json!({}))["game"])["scripts"]["code"], "");
    assert_eq!(tab.faulty_files(), ["scripts/a.ts", "project.json"]);
    let edit = json!({ "scene": LEVEL_PATH, "name": "New" });
    assert_eq!(tab.refused("scene_create_entity", edit)["file"], LEVEL_PATH);
    assert_eq!(project.read(LEVEL_PATH), "[");

    for (path, content) in [("project.json", settings), ("scripts/a.ts", script(""))] {
        tab.call("file_read", json!({ "path": path }));
        tab.call("codegen_write_file", json!({ "path": path, "content": content }));
    }
    tab.call("stock", json!({}));
    assert_eq!(
        (&tab.state["problems"], &tab.state["startLevel"]),
        (&json!([]), &json!(LEVEL_PATH))
    );
}

#[test]
fn another_origin_is_refused_and_a_bad_message_does_no_harm() {
    let project = Project::demo();
    let editor = Editor::start(&project);
    let foreign = "Origin: http://127.0.0.1:1";
    for request in ["GET /socket?tab=11111111&since=0", "PUT /upload", "GET /", "GET /editor.js"] {
        assert_eq!(editor.send(request, &[foreign], b"").0, 403, "{request}");
    }
    for path in ["/project.json", "/scenes/main.level.json", "/view/0/../../project.json"] {
        assert_eq!(editor.get(path).0, 404, "{path}");
    }
    let mut tab = editor.tab(TAB);
    let refusal = tab.request(json!({ "id": 7, "ask": 3 }));
    assert_eq!(refusal["problems"][0]["code"], "T1500");
    assert_eq!(tab.refused("scene_quary", json!({}))["code"], "T1420");
    assert_eq!(tab.refused("assets", json!({ "paths": 1 }))["code"], "T1500");
    project.write(".env", "SECRET=1");
    for path in [".env", "../partial", ".trefoil/../.env"] {
        tab.refused("file_read", json!({ "path": path }));
    }
    assert_eq!(tab.call("runtime_run", json!({}))["ok"], true);
}

#[test]
fn a_level_that_is_not_there_stops_the_command() {
    let project = Project::demo();
    let report = project.json(1, "edit --port 0 --no-open --level scenes/mian.level.json");
    assert!(report["diagnostics"][0]["remedy"].as_str().unwrap().contains(LEVEL_PATH));
}
