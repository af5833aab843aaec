//! The commands, one module each.

mod assets;
mod call;
mod check;
mod edit;
mod fmt;
mod history;
mod mcp;
mod merge;
mod new;
mod play;
mod playtest;
mod publish;
mod review;
mod run;
mod schema;
mod test;
mod verify;

use std::path::Path;

use clap::Subcommand;

use crate::report::Report;

/// What the user asked for.
#[derive(Subcommand)]
pub enum Command {
    /// Make a project from a template
    New(new::New),
    /// Open the project in the editor
    Edit(edit::Edit),
    /// Serve the game to a browser, and reload it as files change
    Play(play::Play),
    /// Simulate the game with no browser, as fast as possible
    Run(run::Run),
    /// Validate the project's settings, levels, prefabs, models and scripts
    Check(check::Check),
    /// Run the gameplay tests under tests/
    Test(test::Test),
    /// Let bots play the game, and report falls, stuck characters and errors
    Playtest(playtest::Playtest),
    /// Rewrite the project's documents in their canonical form
    Fmt(fmt::Fmt),
    /// Merge two versions of a level or a prefab, as git's merge driver
    Merge(merge::Merge),
    /// Print every component, resource, event and engine call
    Schema(schema::Schema),
    /// Import, move and inspect models, images and sounds
    Assets(assets::Assets),
    /// Run every gate, and write one report of the evidence
    Verify(verify::Verify),
    /// Make the game into a static site, to put on any host
    Publish(publish::Publish),
    /// Serve the project to a coding agent, over the Model Context Protocol
    Mcp(mcp::Mcp),
    /// Show, accept or reject the changes of agents that wait
    Review(review::Review),
    /// Show who changed what, and undo or redo it
    History(history::History),
    /// Call one of the operations that agents have as tools
    Call(call::Call),
}

impl Command {
    /// Does the work. With `json`, nothing but the report may go to stdout.
    pub fn run(&self, json: bool) -> Report {
        let outcome = match self {
            Self::New(new) => new.run(),
            Self::Edit(edit) => edit.run(json),
            Self::Play(play) => play.run(json),
            Self::Run(run) => run.run(json),
            Self::Check(check) => check.run(),
            Self::Test(test) => test.run(),
            Self::Playtest(playtest) => playtest.run(),
            Self::Fmt(fmt) => fmt.run(),
            Self::Merge(merge) => merge.run(),
            Self::Schema(schema) => schema.run(),
            Self::Assets(assets) => assets.run(),
            Self::Verify(verify) => verify.run(),
            Self::Publish(publish) => publish.run(),
            Self::Mcp(mcp) => mcp.run(),
            Self::Review(review) => review.run(json),
            Self::History(history) => history.run(),
            Self::Call(call) => call.run(),
        };
        outcome.unwrap_or_else(|stopped| stopped)
    }

    /// The project's folder.
    pub fn dir(&self) -> &Path {
        match self {
            Self::New(new) => &new.dir,
            Self::Edit(edit) => &edit.dir,
            Self::Play(play) => &play.dir,
            Self::Run(run) => &run.dir,
            Self::Check(check) => &check.dir,
            Self::Test(test) => &test.dir,
            Self::Playtest(playtest) => &playtest.dir,
            Self::Fmt(fmt) => &fmt.dir,
            Self::Merge(_) => Path::new("."),
            Self::Schema(schema) => &schema.dir,
            Self::Assets(assets) => assets.dir(),
            Self::Verify(verify) => &verify.dir,
            Self::Publish(publish) => &publish.dir,
            Self::Mcp(mcp) => &mcp.dir,
            Self::Review(review) => &review.dir,
            Self::History(history) => &history.dir,
            Self::Call(call) => &call.dir,
        }
    }
}
