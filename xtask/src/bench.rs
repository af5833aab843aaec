//! Builds what the benchmarks need, then hands over to `bench/main.mjs`, which measures.

use std::env::consts::EXE_SUFFIX;
use std::num::NonZeroU32;
use std::path::{self, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};
use trefoil_driver::{Web, root};

use crate::{browser, build};

const USAGE: &str = "\
Usage: cargo xtask bench [town] [town-mixed] [movers] [physics] [scale] [tour] [streaming]
                         [lifetimes] [animation] [scripts] [headless] [imports] [agents] [editor]
                         [download] [OPTIONS]

With no scene, runs town, town-mixed, movers, physics and scale.

  --only WORDS    only the variants that have one of these words, such as trefoil,three+tuned
  --profile       save and sum up a CPU profile of Trefoil's frames; set TREFOIL_WASM_NAMES for the
                  optimised wasm to keep the names of its functions
  --rounds N      interleaved rounds (default 5)
  --binary PATH   measure this trefoil, with the bundle that it embeds, and build nothing
  --quick         use the unoptimised build: a check that the benchmarks run, not a measurement
  --no-pictures   rasterise nothing, which is much quicker and checks no picture
  --rasterise     draw every timed frame in full, which takes a software rasteriser a long time
  --gpu           draw at 1280x720 on the graphics card, not small and in software";

/// For these the binary only serves files, so only the bundle needs optimising.
const DRAWN_SCENES: [&str; 7] =
    ["town", "town-mixed", "movers", "physics", "tour", "lifetimes", "animation"];
const NATIVE_SCENES: [&str; 3] = ["headless", "imports", "agents"];
/// These need both a browser and an optimised binary.
const MIXED_SCENES: [&str; 5] = ["scale", "streaming", "scripts", "editor", "download"];

#[derive(Default)]
struct Options<'a> {
    scenes: Vec<&'a str>,
    rounds: Option<NonZeroU32>,
    binary: Option<PathBuf>,
    quick: bool,
    /// Switches that only the measuring script reads.
    switches: Vec<&'a str>,
}

/// Runs `cargo xtask bench`.
pub fn run(args: &[String]) -> Result<()> {
    let options = parse(args)?;
    let mut node = Command::new("node");
    node.arg(Web::checkout()?.folder().join("bench").join("main.mjs")).current_dir(root());
    node.env_remove("TREFOIL_BUNDLE");
    if options.scenes.iter().any(|scene| !NATIVE_SCENES.contains(scene)) {
        node.env("TREFOIL_CHROMIUM", browser::chromium()?);
    }
    if options.scenes.contains(&"tour") {
        node.env("TREFOIL_TOWN", build::generator("trefoil-town")?);
    }
    let binary = match options.binary {
        Some(binary) => binary,
        None if options.quick => build::quick_binary()?,
        None if options.scenes.iter().any(|scene| !DRAWN_SCENES.contains(scene)) => {
            build::dist()?;
            build::target_dir()?.join("release").join(format!("trefoil{EXE_SUFFIX}"))
        }
        None => {
            node.env("TREFOIL_BUNDLE", build::release_bundle()?);
            build::quick_binary()?
        }
    };
    node.arg("--binary").arg(binary).args(options.scenes).args(options.switches);
    node.args(options.rounds.map(|rounds| format!("--rounds={rounds}")));
    trefoil_driver::run(&mut node)
}

fn parse(args: &[String]) -> Result<Options<'_>> {
    let mut options = Options::default();
    let mut args = args.iter();
    while let Some(word) = args.next() {
        let mut value = || args.next().with_context(|| format!("{word} needs a value"));
        match word.as_str() {
            "--rounds" => {
                options.rounds = Some(value()?.parse().context("--rounds needs a number above 0")?);
            }
            "--binary" => options.binary = Some(path::absolute(value()?)?),
            "--quick" => options.quick = true,
            "--only" => options.switches.extend([word.as_str(), value()?.as_str()]),
            "--gpu" | "--no-pictures" | "--profile" | "--rasterise" => options.switches.push(word),
            scene
                if MIXED_SCENES.contains(&scene)
                    || NATIVE_SCENES.contains(&scene)
                    || DRAWN_SCENES.contains(&scene) =>
            {
                options.scenes.push(scene);
            }
            _ => bail!("unknown scene or option {word}\n\n{USAGE}"),
        }
    }
    if options.scenes.is_empty() {
        options.scenes.extend(["town", "town-mixed", "movers", "physics", "scale"]);
    }
    Ok(options)
}
