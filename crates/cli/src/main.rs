//! The `trefoil` command: a thin caller of the workspace and the engine.
//!
//! It exits with 0 when all is well, 1 when the project is at fault, and 2 for wrong usage.

mod commands;
mod embedded;
mod listen;
mod report;
mod session;
mod terminal;
mod text;

use std::process::ExitCode;
use std::thread;

use clap::Parser;
use serde_json::json;
use trefoil_core::Diagnostic;

use crate::commands::Command;

/// Loading a level is mostly small allocations, which took a third of its time with glibc's.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Parsers and QuickJS recurse, and Windows gives the main thread only 1 MiB.
const STACK_BYTES: usize = 64 << 20;

/// Trefoil, a game engine for the web
#[derive(Parser)]
#[command(name = "trefoil", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Print one JSON value on stdout
    #[arg(long, global = true)]
    json: bool,
}

fn main() -> ExitCode {
    let Arguments { command, json } = Arguments::try_parse().unwrap_or_else(|error| refuse(&error));
    let work = move || command.run(json).print(command.dir(), json);
    let worker = thread::Builder::new().name("trefoil".into()).stack_size(STACK_BYTES).spawn(work);
    let outcome = worker.expect("the system can start a thread").join();
    outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// Exits with the help or the version, or with what is wrong with the usage.
fn refuse(error: &clap::Error) -> ! {
    if error.use_stderr() && std::env::args_os().any(|argument| argument == "--json") {
        let text = error.to_string();
        let first = text.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
        let words = Vec::from_iter(first.split_whitespace()).join(" ");
        let cause = format!("The usage is wrong: {}.", words.trim_end_matches('.'));
        let diagnostic = Diagnostic::error("T0708", cause, "See the command's `--help`.");
        terminal::json(&json!({ "ok": false, "diagnostics": [diagnostic] }));
    }
    error.exit()
}
