//! `cargo xtask test`, `lint`, `reference` and `screenshot`. Each runs all of its steps even when
//! one fails, so that one run shows everything that is wrong.

use std::env::consts::EXE_SUFFIX;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, bail, ensure};
use trefoil_driver::{Web, cargo, files, root, run};

use crate::{browser, build};

/// Runs the tests in Rust, in a browser, of the editor and of the agents' tools, or the part that
/// `args` names.
pub fn test(args: &[String]) -> Result<()> {
    const PARTS: [&str; 4] = ["rust", "browser", "editor", "agents"];
    let parts = match args {
        [] => PARTS.to_vec(),
        [part] if PARTS.contains(&part.as_str()) => vec![part.as_str()],
        _ => bail!("usage: cargo xtask test [rust|browser|editor|agents]"),
    };
    let trefoil = build::quick_binary()?;
    build::generator("trefoil-town")?;
    let results = parts.into_iter().map(|part| match part {
        "rust" => run(build::workspace_cargo("test").arg("--no-fail-fast")),
        folder => test_in_node(folder, &trefoil),
    });
    summarize(results.collect())
}

fn test_in_node(folder: &str, trefoil: &Path) -> Result<()> {
    let folder = root().join("tests").join(folder);
    let mut names = files::list(&folder)?;
    names.retain(|name| name.ends_with(".test.mjs"));
    ensure!(!names.is_empty(), "{} holds no tests", folder.display());
    run_in_node(&folder, &names, trefoil)
}

fn run_in_node(folder: &Path, names: &[String], trefoil: &Path) -> Result<()> {
    let mut node = Command::new("node");
    // One file at a time: each starts a Chromium that draws on every core.
    node.args(["--test", "--test-concurrency=1", "--test-reporter=spec"]).args(names);
    node.env("TREFOIL_BIN", trefoil).env("TREFOIL_CHROMIUM", browser::chromium()?);
    node.env("TREFOIL_TOWN", trefoil.with_file_name(format!("trefoil-town{EXE_SUFFIX}")));
    run(node.env_remove("TREFOIL_BUNDLE").current_dir(folder))
}

/// Checks formatting, types and lints in both languages.
pub fn lint() -> Result<()> {
    // The runtime's types include the generated bindings.
    build::Bundle::default().build()?;
    let web = Web::checkout()?;
    summarize(vec![
        run(cargo().args(["fmt", "--all", "--check"])),
        run(web.tool("biome").args(["ci", "--error-on-warnings"])),
        run(&mut web.tool("tsc")),
        run(web.tool("tsc").args(["--project", "tsconfig.sdk.json"])),
        run(build::workspace_cargo("clippy").args(["--all-targets", "--", "-D", "warnings"])),
    ])
}

/// Renews the script reference, by running the test that finds it stale.
pub fn reference() -> Result<()> {
    let test = ["--test", "script", "--", "reference::the_generated_files_are_fresh"];
    run(build::workspace_cargo("test").args(test).env("TREFOIL_REWRITE", "1"))
}

/// Renews `docs/images/editor.jpg`, from the real editor.
pub fn screenshot() -> Result<()> {
    let folder = root().join("tests").join("editor");
    run_in_node(&folder, &["screenshot.mjs".to_owned()], &build::quick_binary()?)
}

fn summarize(results: Vec<Result<()>>) -> Result<()> {
    let failures: Vec<String> =
        results.into_iter().filter_map(Result::err).map(|error| format!("{error:#}")).collect();
    ensure!(failures.is_empty(), "{}", failures.join("\nerror: "));
    Ok(())
}
