//! `trefoil edit`, through its socket and plain HTTP on loopback.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::support::{LEVEL, LEVEL_PATH, Project, script, tetrahedron};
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

    fn ask(&mut self, method: &str, params: Value) -> Value {
        let request = json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params });
        writeln!(self.0.stdin.as_mut().unwrap(), "{request}").unwrap();
        let mut line = String::new();
        BufReader::new(self.0.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        serde_json::from_str(&line).unwrap()
    }

    fn call(&mut self, name: &str, arguments: Value) {
        self.ask("tools/call", json!({ "name": name, "arguments": arguments }));
    }
}

impl Drop for Agent {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

fn heal(current: u32) -> Value {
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
fn only_the_part_of_the_stock_that_is_new_is_announced() {
    let project = Project::demo();
    project.write("scripts/a.ts", script("console.log('one');"));
    let editor = Editor::start(&project);
    let mut tab = editor.tab(TAB);
    let mut stock_after = |ask: &str, args: Value| {
        tab.call("stock", json!({}));
        tab.heard.clear();
        tab.call(ask, args);
        let game = parsed(&tab.call("stock", json!({}))["game"]);
        let parts = tab.heard.iter().filter_map(|it| it["restock"]["part"].as_str());
        (Vec::from_iter(parts).join(" "), game)
    };
    let write = |path: &str, content: &str| json!({ "path": path, "content": content });
    assert_eq!(stock_after("scene_set_property", heal(2)).0, "");

    let two = script("console.log('two');");
    let (parts, good) = stock_after("codegen_write_file", write("scripts/a.ts", &two));
    assert!(parts == "scripts" && good["scripts"]["code"].as_str().unwrap().contains("two"));
    let broken = stock_after("codegen_write_file", write("scripts/a.ts", "const = ;"));
    assert_eq!(broken, (String::new(), good), "the last scripts that compiled stay");
    assert_eq!(stock_after("codegen_write_file", write("scripts/a.ts", &two)).0, "");

    let view = write("scripts/view/glow.ts", "console.log('glow');");
    assert_eq!(stock_after("codegen_write_file", view).0, "views");
    let module = String::from_utf8(editor.get("/view/1/scripts/view/glow.ts").1).unwrap();
    assert!(module.contains("glow"), "{module}");

    let root =
        json!({ "op": "create", "components": { "Model": { "asset": "assets/barrel.glb" } } });
    let prefab = json!({ "scene": "prefabs/a.prefab.json", "create": true, "commands": [root] });
    let (parts, game) = stock_after("scene_mutate", prefab);
    assert!(parts == "game" && game["prefabs"]["prefabs/a.prefab.json"].is_array());
    assert_eq!(game["models"], json!({}), "no script can reach it");
}

#[test]
fn levels_are_in_the_stock_only_for_a_game_that_loads_them() {
    let project = Project::demo();
    let editor = Editor::start(&project);
    let mut tab = editor.tab(TAB);
    assert_eq!(parsed(&tab.call("stock", json!({}))["game"])["levels"], json!({}));
    let loads = script(&format!("if (time.tick > 9) world.loadLevel({LEVEL_PATH:?});"));
    let content = loads.replace("{ time }", "{ time, world }");
    tab.call("codegen_write_file", json!({ "path": "scripts/a.ts", "content": content }));
    assert_eq!(parsed(&tab.call("stock", json!({ "levels": false }))["game"])["levels"], json!({}));
    for count in [3, 4] {
        let game = parsed(&tab.call("stock", json!({}))["game"]);
        assert_eq!(game["levels"][LEVEL_PATH].as_array().unwrap().len(), count);
        assert!(game["models"]["assets/barrel.glb"].is_object());
        tab.call("scene_create_entity", json!({}));
    }
}

#[test]
fn assets_are_cooked_on_request_and_announced_when_they_change() {
    let project = Project::demo();
    let editor = Editor::start(&project);
    let mut tab = editor.tab(TAB);
    let paths = json!({ "paths": ["assets/barrel.glb", "assets/late.glb", "../outside.png"] });
    let cooked = tab.call("assets", paths);
    assert_eq!(cooked["problems"].as_array().unwrap().len(), 2);
    let hash = parsed(&cooked["game"])["models"]["assets/barrel.glb"]["hash"].clone();
    assert!(editor.get(&format!("/cooked/{}.glb", hash.as_str().unwrap())).1.starts_with(b"glTF"));

    project.write("assets/late.glb", tetrahedron());
    assert_eq!(tab.restock("assets")["paths"], json!(["assets/late.glb"]));
    project.gltf("assets/unasked.gltf", 1.0, None);
    project.write("assets/barrel.glb", "no model");
    assert_eq!(tab.restock("assets")["paths"], json!(["assets/barrel.glb"]));
}

#[test]
fn an_upload_stays_in_its_scratch_folder_and_can_be_imported() {
    let project = Project::demo();
    let editor = Editor::start(&project);
    let mut tab = editor.tab(TAB);
    let (key, model) = (tab.state["key"].as_str().unwrap().to_owned(), tetrahedron());
    let fine = format!("key={key}&tab={TAB}&batch=0&size={}&path=kit/rock.glb", model.len());
    let put = |query: &str| {
        let (status, body) = editor.send(&format!("PUT /upload?{query}"), &[], &model);
        (status, String::from_utf8(body).unwrap())
    };
    let (status, folder) = put(&fine);
    assert_eq!(status, 200);
    assert!(!folder.starts_with(project.outer().to_str().unwrap()));
    tab.call("assets_import", json!({ "source": format!("{folder}/kit/rock.glb") }));
    assert!(tab.state["files"].as_array().unwrap().contains(&json!("assets/rock.glb")));

    let size = format!("size={}", model.len());
    for (good, bad, code) in [
        ("kit/", "../", "T1502"),
        ("kit/", "kit/../../", "T1502"),
        ("kit/", "/", "T1502"),
        ("kit/", "..%5C", "T1502"),
        ("kit/", "C:", "T1502"),
        (TAB, "..", "T1502"),
        (&size, "size=1", "T1502"),
        (&size, "size=999999999999", "T1501"),
        (&key, "other", "T1503"),
    ] {
        let (status, body) = put(&fine.replace("rock", "bad").replace(good, bad));
        assert!(status == 422 && body.contains(code), "{bad}: {body}");
    }
    let folder = std::path::Path::new(&folder);
    assert_eq!(folder.join("kit").read_dir().unwrap().count(), 1);
    assert_eq!(put(&fine.replace("batch=0", "batch=16")).0, 200);
    assert!(!folder.exists(), "only the latest batches are kept");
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
