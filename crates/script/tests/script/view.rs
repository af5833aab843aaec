//! Compiling view scripts, and the messages that they send.

use serde_json::json;
use trefoil_core::Diagnostic;
use trefoil_engine::{Engine, Recording};
use trefoil_script::{Sources, Views};

use crate::play::{Play, compile, game, sdk, system};

fn views(text: &str) -> Result<Views, Vec<Diagnostic>> {
    let scripts = [
        ("scripts/view/main.ts".to_owned(), text.to_owned()),
        ("scripts/rules #1.ts".to_owned(), "export const SPEED: number = 2;".to_owned()),
        ("scripts/unused.ts".to_owned(), String::new()),
    ];
    Sources { scripts: &scripts, root: None }.views(&sdk())
}

#[test]
fn a_view_keeps_none_of_the_rules_and_brings_what_it_imports() {
    let text = "import { SPEED } from '../rules #1'; import { Transform } from 'trefoil';
        import { SkyMesh } from 'three/examples/jsm/objects/SkyMesh';
        let frames: number = Date.now();
        export const next = async () => [frames++, document, SPEED, Transform, SkyMesh];";
    let views = views(text).unwrap();
    let paths =
        ["scripts/rules #1.ts", "scripts/view/main.ts", "trefoil/sdk.js", "trefoil/view.js"];
    assert!(views.modules.keys().eq(paths));
    let code = &views.modules["scripts/view/main.ts"];
    assert!(code.contains("\"./../../scripts/rules %231.ts\""), "{code}");
    assert!(code.contains("\"three/addons/objects/SkyMesh.js\"") && !code.contains(": number"));
}

#[test]
fn bad_syntax_and_bad_imports_of_a_view_have_a_line() {
    for (text, code, words) in [
        ("const a = ;", "T0301", "Unexpected"),
        ("import './gone';", "T0305", "not a script"),
        ("import('missing');", "T0305", "npm install"),
        ("import { SPED } from '../rules #1'; SPED;", "T0305", "\"SPEED\""),
        ("import { Transfrom } from 'trefoil'; Transfrom;", "T0305", "\"Transform\""),
        ("import { defineVeiw } from 'trefoil/view'; defineVeiw;", "T0305", "\"defineView\""),
        ("import 'node:fs';", "T0342", "Node.js"),
        ("import 'three/addons/SkyMesh.js';", "T0330", "three/addons/objects/SkyMesh.js"),
        ("import 'three/src/Three.js';", "T0330", "three/webgpu"),
    ] {
        let problems = views(&format!("type Erased = 1;\n\n{text}")).unwrap_err();
        let [problem] = &problems[..] else { panic!("{problems:#?}") };
        let place = (&*problem.code, problem.file.as_deref(), problem.line);
        assert_eq!(place, (code, Some("scripts/view/main.ts"), Some(3)), "{problem}");
        assert!(problem.to_string().contains(words), "{problem}");
    }
    let draco = views("import 'three/addons/loaders/DRACOLoader.js';").unwrap();
    assert!(draco.warnings[0].remedy.contains("setDecoderPath"));
}

fn listener() -> String {
    let body = "for (const { words, n } of events.read(Said)) {
        world.resource(Hud).text += words; console.log(time.tick, words, n);
    }";
    let said = "const Said = defineEvent('Said', { words: text(), n: i32({ max: 9 }) });";
    format!("{said} {}", system("listen", body))
}

#[test]
fn a_message_is_read_once_and_replays() {
    let mut play = Play::new(&listener());
    play.0.engine_mut().record();
    play.0.engine_mut().play_inputs(&json!([{ "tick": 4, "event": "Said" }])).unwrap();
    play.run(2).0.engine_mut().send("Said", &json!({ "words": "hello", "n": 2 })).unwrap();
    assert_eq!(play.run(5).console(), ["2 hello 2", "4  0"]);

    let recording = Recording::from_bytes(&play.0.engine().recording().unwrap()).unwrap();
    let game = game(compile(&listener()).unwrap());
    let mut again = Play::of(Engine::replay(game, &recording, None).unwrap());
    assert_eq!(again.run(7).console(), ["2 hello 2", "4  0"]);
    assert_eq!((again.hash(), again.0.engine().divergence()), (play.hash(), None));
}

#[test]
fn a_message_is_checked_and_limited() {
    let mut play = Play::new(&listener());
    let engine = play.0.engine_mut();
    let mut refusal = |event, values| engine.send(event, &values).err().map(|fault| fault.code);
    assert_eq!(refusal("Siad", json!({})).as_deref(), Some("T0350"));
    assert_eq!(refusal("Hud", json!({})).as_deref(), Some("T0350"));
    assert_eq!(refusal("Said", json!({ "n": 10 })).as_deref(), Some("T0203"));
    assert_eq!(refusal("Said", json!({ "words": "a".repeat(1 << 20) })).as_deref(), Some("T0351"));
    assert!((0..256).all(|_| refusal("Said", json!({})).is_none()));
    assert_eq!(refusal("Said", json!({})).as_deref(), Some("T0351"));

    let misspelt = json!([{ "tick": 0, "event": "Said", "values": { "word": "" } }]);
    assert_eq!(engine.play_inputs(&misspelt).unwrap_err().code, "T0201");
    assert_eq!(play.run(1).console().len(), 256);
    play.0.engine_mut().send("Said", &json!({})).unwrap();
}
