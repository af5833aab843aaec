//! Generates docs/reference/, and the list of examples that both hosts run, from the declarations
//! of the script API. It is a test so that the binary does not carry it.

mod declarations;
mod examples;
mod pages;
mod schemas;

use std::collections::BTreeMap;
use std::{env, fs};

use declarations::{Api, Item, Sort};

use crate::play::checkout;
use crate::types::{project_of, tsc};

const FOLDER: &str = "docs/reference";
const EXAMPLES: &str = "tests/examples/examples.jsonl";

#[test]
fn the_generated_files_are_fresh() {
    let api = Api::read();
    let pages = pages::all(&api).into_iter().map(|(name, text)| (format!("{FOLDER}/{name}"), text));
    let mut wanted: BTreeMap<_, _> = pages.map(|(path, text)| (path, Some(text))).collect();
    let runnable = examples::all(&api).into_iter().filter(|example| !example.is_view);
    let lines = runnable.map(|example| serde_json::to_string(&example).unwrap() + "\n");
    wanted.insert(EXAMPLES.to_owned(), Some(lines.collect()));
    for entry in fs::read_dir(checkout().join(FOLDER)).into_iter().flatten() {
        wanted.entry(format!("{FOLDER}/{}", entry.unwrap().file_name().display())).or_default();
    }

    wanted.retain(|path, text| fs::read_to_string(checkout().join(path)).ok() != *text);
    if env::var_os("TREFOIL_REWRITE").is_none() {
        assert!(wanted.is_empty(), "run `cargo xtask reference` to renew {:#?}", wanted.keys());
    }
    fs::create_dir_all(checkout().join(FOLDER)).unwrap();
    for (path, text) in wanted {
        let path = checkout().join(path);
        text.map_or_else(|| fs::remove_file(&path), |text| fs::write(&path, text)).unwrap();
    }
}

#[test]
fn every_example_type_checks() {
    let examples = examples::all(&Api::read());
    // Numbered, since `vec3` and `Vec3` would be one file on some systems.
    let path = |(index, example): (usize, &examples::Example)| {
        let folder = if example.is_view { "view/" } else { "" };
        format!("scripts/{folder}{index}.{}.ts", example.name)
    };
    let paths: Vec<_> = examples.iter().enumerate().map(path).collect();
    let files: Vec<_> =
        paths.iter().zip(&examples).map(|(path, it)| (&**path, &*it.code)).collect();
    let project = project_of(&files, &[]);
    assert_eq!(tsc(project.path(), &[]), "");
    assert_eq!(tsc(project.path(), &["--project", "scripts/view"]), "");
}

#[test]
fn every_function_of_the_script_api_is_in_an_example() {
    let api = Api::read();
    let mut runnable = examples::all(&api);
    runnable.retain(|example| !example.is_view);
    let code: String = runnable.iter().map(|example| examples::tokens(&example.code)).collect();
    let context = &api.item("Context").unwrap().members;

    let mut uses = Vec::new();
    for item in api.items() {
        if !context.iter().any(|part| part.type_name() == item.name) {
            let methods = item.members.iter().filter(|member| member.sort == Sort::Method);
            uses.extend(methods.map(|method| format!(".{}", method.name)));
        }
    }
    // The engine calls a system's `run`, and not a script.
    uses.retain(|used| used != ".run");
    for part in context {
        let members = api.item(part.type_name()).map_or(Vec::new(), |item| members(&api, item));
        uses.push(part.name.clone());
        uses.extend(members.iter().map(|member| format!("{}.{}", part.name, member.name)));
    }
    // A call in a group is the engine's end of a function of the context.
    let calls = api.registry.calls().iter().filter(|call| !call.name.contains('.'));
    uses.extend(calls.map(|call| format!("engine.{}", call.name)));

    uses.retain(|used| !code.contains(&examples::tokens(used)));
    let values = api.items().filter(|item| item.sort == Sort::Value).map(|item| item.name.clone());
    uses.extend(values.filter(|name| !runnable.iter().any(|it| it.imports.contains(name))));
    assert!(uses.is_empty(), "no @example in web/sdk/src/api uses {}", uses.join(", "));
}

/// The members of an interface, with those that it inherits.
fn members<'a>(api: &'a Api, item: &'a Item) -> Vec<&'a Item> {
    let inherited = item.extends.iter().filter_map(|name| api.item(name));
    item.members.iter().chain(inherited.flat_map(|base| members(api, base))).collect()
}
