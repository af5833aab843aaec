//! `cargo xtask town`: generates the example town, and serves it if asked.

use std::process::Command;

use anyhow::Result;
use trefoil_driver::root;

use crate::{build, serve};

/// Passes `args` to the generator, but for `--play` and those after it, which are the server's.
pub fn run(args: &[String]) -> Result<()> {
    let (args, playing) = args.split_at(args.iter().take_while(|it| *it != "--play").count());
    let mut generate = Command::new(build::generator("trefoil-town")?);
    generate.args(args);
    let after = args.windows(2).find(|pair| pair[0] == "--out").map(|pair| pair[1].as_str());
    let folder = match after.or_else(|| args.iter().find_map(|it| it.strip_prefix("--out="))) {
        Some(given) => given.to_owned(),
        None => {
            let usual = root().join("examples").join("town");
            generate.arg("--out").arg(&usual);
            usual.display().to_string()
        }
    };
    trefoil_driver::run(&mut generate)?;
    match playing {
        [] => Ok(()),
        [_, options @ ..] => serve::run("play", &[&[folder], options].concat()),
    }
}
