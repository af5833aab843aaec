//! What `trefoil edit` supplies its tabs with, and takes from them: the stock, assets and uploads.

use serde_json::{Value, json};

use crate::editor::heal;
use crate::support::{LEVEL_PATH, Project, script, tetrahedron};
use crate::tab::{Editor, TAB, parsed};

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
