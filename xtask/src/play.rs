//! `cargo xtask play`: from a fresh clone to a running game.

use std::process::Command;

use anyhow::Result;
use trefoil_driver::root;

use crate::build;

/// Serves the project that `args` starts with, or else a copy of the template in `target/demo`.
/// The copy is made once, so edits to it last.
pub fn run(args: &[String]) -> Result<()> {
    let trefoil = build::quick_binary()?;
    let mut play = Command::new(&trefoil);
    play.arg("play");
    if args.first().is_none_or(|first| first.starts_with('-')) {
        let demo = root().join("target").join("demo");
        if !demo.join("project.json").is_file() {
            trefoil_driver::output(Command::new(&trefoil).arg("new").arg(&demo))?;
        }
        eprintln!("Serving {}; delete it to start again from the template", demo.display());
        play.arg(demo);
    }
    trefoil_driver::run(play.args(args))
}
