//! What `cargo xtask town` runs: writes a town into a folder.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use trefoil_town::{Options, Plan, Project};

/// Generates the example town.
#[derive(Parser)]
#[command(bin_name = "cargo xtask town")]
struct Arguments {
    /// Chooses the houses, the furniture and the planting.
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// An empty folder, or a town, whose level and models are replaced [default: examples/town].
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Makes only the square and a small palace, as the tests do.
    #[arg(long)]
    small: bool,
    /// Loads only what is near the player, in a grid of cells.
    #[arg(long)]
    streamed: bool,
}

fn main() -> ExitCode {
    let Arguments { seed, out, small, streamed } = Arguments::parse();
    let plan = if small { Plan::SMALL } else { Plan::FULL };
    let project = Project::generate(&Options { plan, seed, is_streamed: streamed });
    if let Err(error) = project.write(&out) {
        eprintln!("error: {error:#}");
        return ExitCode::FAILURE;
    }
    let Plan { props, characters, lights, .. } = plan;
    let (out, rooms) = (out.display(), project.rooms);
    println!("{out}: {props} props, {characters} characters, {lights} lights and {rooms} rooms");
    ExitCode::SUCCESS
}
