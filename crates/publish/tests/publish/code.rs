//! Minified scripts and views do what they did.

use trefoil_engine::{Engine, Game};
use trefoil_publish::Form;
use trefoil_script::Runner;

use crate::*;

/// What a line break, a short name or other quotes could change. It throws on line 19 of its script.
const AWKWARD: &str = r#"
    class Wheel { turn() { return this.constructor.name; } }
    const roll = () => 1, longLocalName = { a: 1,
      "b c": [2, /}\/{/.source, 0.1 + 0.2, 1e21, -0], };
    const lines = `one {
      two; ${[
        time.tick,
      ]}; three ${{ é: "😀" }.é}
    }`;
    let count = 0;
    outer: for (const row of [1, 2]) {
      if (row > 1) break outer;
      else
        count++;
    }
    console.log(new Wheel().turn(), roll.name, longLocalName, lines, "a\nb\nc", count);
    if (time.tick === 2) { world.spawn({ Transform: { position: [Math.sin(3) ** 2, 0, 0] } });
      throw new Error("Too far"); }"#;

/// Plays a system with this `body` as it was written and as it is published, which must be alike.
/// Gives what it logged, and its problems.
#[track_caller]
fn play_both(body: &str) -> (Vec<String>, Vec<Diagnostic>) {
    let project = Project::with_models(&[]);
    project.write("scripts/main.ts", system(body));
    let whole = trefoil_workspace::build(&project.dir, &sdk(), None).game.unwrap();
    let small = game(&project.site(Form::Data));
    assert!(small.scripts.code.len() < whole.scripts.code.len());
    assert!(!small.scripts.code.contains("longLocalName"));

    let play = |game: Game| {
        let mut runner = Runner::new(Engine::new(game, 0).unwrap(), &sdk()).unwrap();
        (0..4).for_each(|_| runner.tick());
        let engine = runner.engine_mut();
        (engine.hash(), engine.world_mut().take_console(), engine.world_mut().take_problems())
    };
    let (played, published) = (play(whole), play(small));
    assert_eq!(played, published);
    (published.1, published.2)
}

#[test]
fn minified_scripts_give_the_same_hashes_lines_and_errors() {
    let (console, problems) = play_both(&AWKWARD[1..]);
    assert!(console[0].contains("Wheel roll"), "{console:?}");
    let place = (problems[0].file.as_deref(), problems[0].line);
    assert_eq!(place, (Some("scripts/main.ts"), Some(19)));
}

#[test]
fn rare_line_ends_and_the_key_proto_outlast_minifying() {
    let commas = ",".repeat(200);
    let more = "count++;\n".repeat(20);
    for end in ['\u{2028}', '\u{2029}', '\r'] {
        let body = format!(
            "let count = 0; const odd = `a{end}b`;\n{more}const text = `\n{commas}`;\n\
             const __proto__ = odd; console.log(Object.keys({{ __proto__ }}), text, count);\n\
             throw new Error(odd);"
        );
        let (console, _) = play_both(&body);
        assert!(console[0].contains("__proto__") && console[0].contains(&commas), "{console:?}");
    }
}

#[test]
fn a_plain_template_is_imported_as_a_string_is_and_what_is_in_doubt_is_told() {
    let project = Project::with_models(&[]);
    let view = "export const a = () => import(`three/addons/libs/tween.module.js`);\n\
                export const b = (name: string) => import(`three/addons/${name}.js`);\n\
                import \"three/addons/libs/stats.module.js\";\n\
                import \"three/addons/libs/ktx-parse.module.js\";\n\
                import \"three/addons/libs/mikktspace.module.js\";";
    project.write("scripts/view/main.ts", view);
    let Prepared { site, diagnostics, .. } = project.prepare(Form::Site);
    let computed = with_code(&diagnostics, "T1613");
    assert_eq!((computed.file.as_deref(), computed.line), (Some("scripts/view/main.ts"), Some(2)));
    let bare = Vec::from_iter(diagnostics.iter().filter(|it| *it.code == *"T1602"));
    assert!(bare.len() == 1 && bare[0].cause.contains("stats.module.js"), "{bare:?}");

    let site = site.unwrap();
    assert!(paths(&site).iter().any(|path| path.ends_with("libs/tween.module.js")));
    let notices = text(&site, "third-party-notices.txt");
    for words in ["Tween.js - Licensed under the MIT", "Morten S. Mikkelsen", "Don McCurdy"] {
        assert!(notices.contains(words), "{words}");
    }
}

#[test]
fn views_get_plain_names_and_only_the_addons_that_they_reach() {
    let project = Project::with_models(&[]);
    let view = "import { twice } from \"@tiny/twice\";\nimport \"../_é #1\";\nimport \"../_è #1\";\n\
                import \"three/addons/loaders/FBXLoader.js\";\n\
                export const later = () => import(\"https://example.invalid/a.js\");\ntwice(1);";
    project.write("scripts/view/main.ts", view);
    project.write("scripts/_é #1.ts", "export {};");
    project.write("scripts/_è #1.ts", "export {};");
    let about =
        r#"{ "name": "@tiny/twice", "version": "1.2.3", "type": "module", "license": "ISC" }"#;
    project.write("node_modules/@tiny/twice/package.json", about);
    project.write("node_modules/@tiny/twice/index.js", "export const twice = (it) => 2 * it;");
    project.write("node_modules/@tiny/twice/LICENSE.md", "Copyright Ada");

    let prepared = project.prepare(Form::Site);
    assert!(with_code(&prepared.diagnostics, "T1607").cause.contains("example.invalid"));
    let site = prepared.site.unwrap();
    let under = |start: &str| {
        let paths = paths(&site).into_iter().filter(|path| path.starts_with(start));
        Vec::from_iter(paths.filter_map(|path| path.splitn(3, '/').nth(2)))
    };
    let others = ["packages/-tiny/twice/index.js", "scripts/----1.2.js", "scripts/----1.js"];
    assert_eq!(
        under("code/views-"),
        [&others[..], &["scripts/view/main.js", "trefoil/view.js"]].concat()
    );
    let folder = manifest(&site)["player"]["views"]["folder"].take();
    let main = text(&site, &format!("{}scripts/view/main.js", folder.as_str().unwrap()));
    assert!(others.iter().all(|path| main.contains(&format!("./../../{path}"))), "{main}");

    let addons = under("code/three-");
    assert!(addons.contains(&"addons/curves/NURBSUtils.js") && addons.len() < 10, "{addons:?}");
    let notices = text(&site, "third-party-notices.txt");
    for words in
        ["@tiny/twice 1.2.3", "Licence: ISC", "Copyright Ada", "libs/fflate", "Licensed under MIT"]
    {
        assert!(notices.contains(words), "{words}");
    }
}
