//! The one build driver: wasm, then its bindings, then the web bundle, then the binary that embeds
//! them. Every step gets what it lacks, or names the command that does.

mod bench;
mod browser;
mod build;
mod checks;
mod serve;
mod town;
mod wasm;

use std::process::ExitCode;

const USAGE: &str = "\
Usage: cargo xtask COMMAND

  edit [DIR] [OPTIONS]   Build everything and open the editor on DIR, or a copy of the template
  play [DIR] [OPTIONS]   The same, but only serve the game
  test [PART]            Build everything and run the tests; PART is rust, browser, editor or agents
  lint                   Run rustfmt, Biome, tsc and Clippy
  reference              Generate docs/reference and the list of its examples
  kit                    Generate the starter kit's models into the template
  town [OPTIONS]         Generate examples/town; --help lists the options
      --play [OPTIONS]     and then serve it
  screenshot             Take the README's picture of the editor
  dist                   Build the release binary
  bench [OPTIONS]        Measure Trefoil beside Three.js
  bundle [OPTIONS]       Build the wasm and the web bundle
      --release            optimised and minified
      --sdk                only the script API, which needs no wasm
      --editor             only the editor's page, after a whole build
      --out DIR            into DIR, not target/web or target/web-release
      --stage DIR          work in a copy of web/ in DIR, leaving the checkout as it is";

fn main() -> ExitCode {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let (command, args) = words.split_first().map_or(("help", &[][..]), |(a, b)| (a.as_str(), b));
    let result = match (command, args) {
        ("edit" | "play", _) => serve::run(command, args),
        ("test", _) => checks::test(args),
        ("lint", []) => checks::lint(),
        ("reference", []) => checks::reference(),
        ("kit", []) => build::kit(),
        ("town", _) => town::run(args),
        ("screenshot", []) => checks::screenshot(),
        ("dist", []) => build::dist(),
        ("bench", _) => bench::run(args),
        ("bundle", _) => build::Bundle::parse(args).and_then(|bundle| bundle.build().map(drop)),
        ("help" | "--help" | "-h", _) => {
            println!("{USAGE}");
            Ok(())
        }
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::from(2);
        }
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
