//! Simulation scripts that import from `node_modules`.

use std::fs;
use std::path::Path;

use tempfile::TempDir;
use trefoil_core::Diagnostic;
use trefoil_engine::{Engine, Scripts};
use trefoil_script::Sources;

use crate::play::{Play, game, sdk, system};

/// A folder with `files` in its `node_modules`.
fn installed(files: &[(&str, &str)]) -> TempDir {
    let project = tempfile::tempdir().unwrap();
    for (path, text) in files {
        let path = project.path().join("node_modules").join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    project
}

fn compile(root: &Path, top: &str, body: &str) -> Result<Scripts, Vec<Diagnostic>> {
    let text = format!("import {{ defineSystem }} from 'trefoil';\n{top}\n{}", system("s", body));
    let sources = Sources { scripts: &[("scripts/main.ts".to_owned(), text)], root: Some(root) };
    Ok(sources.bundle(&sdk())?.scripts)
}

fn play(root: &Path, top: &str, body: &str) -> Play {
    Play::of(Engine::new(game(compile(root, top, body).unwrap()), 0).unwrap())
}

#[track_caller]
fn assert_at(problems: &[Diagnostic], start: &str, words: &str) {
    let [problem] = problems else { panic!("expected {start}, got {problems:#?}") };
    let found =
        format!("{} {}:{}", problem.code, problem.file.as_deref().unwrap(), problem.line.unwrap());
    assert!(found == start && problem.to_string().contains(words), "{problem}");
}

#[test]
fn exports_conditions_subpaths_and_nested_versions_resolve() {
    let exports = r#"{ "exports": {
        ".": { "node": "./no.js", "browser": "./no.js", "require": "./no.js", "import": "./esm/main.js" },
        "./parts/*": "./esm/parts/*.js" } }"#;
    let project = installed(&[
        ("@kit/a/package.json", exports),
        ("@kit/a/esm/main.js", "export { default as inner } from 'b'; export * from './parts/x';"),
        ("@kit/a/esm/parts/x.js", "export const x = {};"),
        ("@kit/a/node_modules/b/index.js", "export default 'nested';"),
        ("b/package.json", r#"{ "main": "no.js", "module": "b.mjs" }"#),
        ("b/b.mjs", "export default 'top';"),
    ]);
    let top = "import { inner, x } from '@kit/a'; import * as part from '@kit/a/parts/x'; import b from 'b';";
    let printed =
        play(project.path(), top, "console.log(inner, b, x === part.x);").run(1).console();
    assert_eq!(printed, ["nested top true"]);
}

#[test]
#[cfg(unix)]
fn links_are_followed_only_inside_the_project() {
    let outside = installed(&[("far/index.js", "export default 1;")]);
    let project = installed(&[
        (".pnpm/a@1/node_modules/a/index.js", "export { default } from 'b';"),
        (".pnpm/b@1/node_modules/b/index.js", "export default 'linked';"),
    ]);
    let link = |to: &Path, name| {
        std::os::unix::fs::symlink(to, project.path().join("node_modules").join(name)).unwrap();
    };
    link(Path::new(".pnpm/a@1/node_modules/a"), "a");
    link(Path::new("../../b@1/node_modules/b"), ".pnpm/a@1/node_modules/b");
    link(&outside.path().join("node_modules/far"), "far");
    assert_eq!(
        play(project.path(), "import a from 'a';", "console.log(a);").run(1).console(),
        ["linked"]
    );
    let problems = compile(project.path(), "import 'far';", "").unwrap_err();
    assert_at(&problems, "T0305 scripts/main.ts:2", "links out of that folder");
}

#[test]
fn what_cannot_be_imported_says_why() {
    let project = installed(&[
        ("old/index.js", "module.exports = 1;"),
        ("disk/index.js", "\nimport fs from 'fs'; export default fs;"),
        ("shut/package.json", r#"{ "exports": { "require": "./index.js" } }"#),
    ]);
    let refused = |name| compile(project.path(), &format!("import '{name}';"), "").unwrap_err();
    assert_at(&refused("old"), "T0341 node_modules/old/index.js:1", "CommonJS");
    assert_at(&refused("disk"), "T0342 node_modules/disk/index.js:2", "Node.js");
    assert_at(&refused("shut"), "T0340 scripts/main.ts:2", "as an ES module");
    assert_at(&refused("three"), "T0305 scripts/main.ts:2", "`Vector3`");

    let inner = project.path().join("game");
    fs::create_dir(&inner).unwrap();
    assert_at(
        &compile(&inner, "import 'old';", "").unwrap_err(),
        "T0305 scripts/main.ts:2",
        "npm install",
    );
}

const WORLDLY: &str = "export const where = typeof window === 'undefined' ? 'nowhere' : window.name
    export const mode = process.env.NODE_ENV, hasMap = globalThis.Map === Map
    export const today = () => ({ Date }).Date
    let count = 0; export function unique() { return++count }
    export const generator = (seed) => () => seed++
    export const later = { async wait() { await 1 } }
    export function spin() { for (;;); }
    export function patch() { Array.prototype.extra = 1 }
    export class Counted { id = count++ }
    export function last(items) { for (count of items); }
    const ids = (function* () { yield 1 })(); export const nextId = () => ids.next()";

#[test]
fn a_package_is_refused_only_for_what_it_does() {
    let project = installed(&[("worldly/index.js", WORLDLY)]);
    let top = "import * as it from 'worldly'; const kept = it.generator(1), first = kept();";
    let body = "const own = it.generator(5); own(); console.log(it.where, it.mode, it.hasMap, first, own());";
    assert_eq!(play(project.path(), top, body).run(1).console(), ["nowhere production true 1 6"]);
    for (body, code, line, words) in [
        ("it.today();", "T0343", 3, "`Date`"),
        ("it.today();", "T0343", 3, "called from scripts/main.ts:3"),
        ("it.unique();", "T0304", 4, "`count`"),
        ("kept();", "T0304", 5, "`seed`"),
        ("it.later.wait();", "T0343", 6, "`async`"),
        ("it.spin();", "T0312", 7, "steps"),
        ("it.patch();", "T0343", 8, "a change to Array"),
        ("new it.Counted();", "T0304", 9, "`count`"),
        ("it.last([1]);", "T0304", 10, "`count`"),
        ("it.nextId();", "T0304", 11, "generator"),
    ] {
        let problems = play(project.path(), top, body).run(1).problems();
        assert_at(&problems, &format!("{code} node_modules/worldly/index.js:{line}"), words);
    }
}

#[test]
fn the_scratch_of_a_package_lasts_for_one_run() {
    let text = "const sum = new Float64Array([10]), stack = [], point = { x: 0 };
        export const add = (n) => [sum[0] += n, stack.push(n), point.x += n];
        export const hidden = (() => { const cell = new Int8Array(1); return () => ++cell[0]; })();";
    let project = installed(&[("scratchy/index.js", text)]);
    let top = "import { add, hidden } from 'scratchy';";
    let printed =
        play(project.path(), top, "add(1); console.log(add(2), hidden());").run(2).console();
    assert_eq!(printed, ["[13,2,3] 1", "[13,2,3] 1"]);
}

#[test]
fn only_the_used_parts_of_a_pure_package_are_bundled_and_its_cycles_close() {
    let project = installed(&[
        ("kit/package.json", r#"{ "sideEffects": false }"#),
        (
            "kit/index.js",
            "export { even } from './even.js'; import * as dom from './dom.js'; export { dom };",
        ),
        (
            "kit/even.js",
            "import { odd } from './odd.js'; export const even = (n) => n === 0 || odd(n - 1);",
        ),
        (
            "kit/odd.js",
            "import { even } from './even.js'; export const odd = (n) => n !== 0 && even(n - 1);",
        ),
        ("kit/dom.js", "export default document.body;"),
    ]);
    let top = "import { even } from 'kit'; const early = even(4);";
    assert_eq!(play(project.path(), top, "console.log(early);").run(1).console(), ["true"]);
}
