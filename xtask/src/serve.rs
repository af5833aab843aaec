//! `cargo xtask edit` and `play`: from a fresh clone to the editor, or to a running game.

use std::process::Command;

use anyhow::Result;
use trefoil_driver::root;

use crate::build;

/// Runs `command` on the project that `args` starts with, or else on a copy of the template in
/// `target/demo`. The copy is made once, so edits to it last.
pub fn run(command: &str, args: &[String]) -> Result<()> {
    let trefoil = build::quick_binary()?;
    let mut serve = Command::new(&trefoil);
    serve.arg(command);
    if args.first().is_none_or(|first| first.starts_with('-')) {
        let demo = root().join("target").join("demo");
        if !demo.join("project.json").is_file() {
            trefoil_driver::output(Command::new(&trefoil).arg("new").arg(&demo))?;
        }
        eprintln!("Serving {}; delete it to start again from the template", demo.display());
        serve.arg(demo);
    }
    trefoil_driver::run(serve.args(args))
}
