//! `trefoil assets`: importing files, and looking after them once they are in.

mod batch;
mod card;
mod deps;
mod import;
mod relocate;
mod retarget;

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use trefoil_workspace::Folder;

use crate::report::Outcome;

/// The command's options.
#[derive(Args)]
pub struct Assets {
    #[command(subcommand)]
    action: Action,
    /// The project's folder [default: the current one]
    #[arg(long, global = true, value_name = "DIR")]
    project: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Action {
    /// Analyse models, images, sounds and whole folders, and copy them into the project
    Import(import::Import),
    /// Show what uses a file and what it uses, or what is missing and unused
    Deps(deps::Deps),
    /// Move or rename a file or a folder, and rewrite every reference to it
    Move(relocate::Move),
    /// Show how one model's clips map onto another model
    Retarget(retarget::Retarget),
}

impl Assets {
    /// Does what was asked.
    pub fn run(&self) -> Outcome {
        match &self.action {
            Action::Import(import) => import.run(self),
            Action::Deps(deps) => deps.run(self.dir()),
            Action::Move(relocate) => relocate.run(self.dir()),
            Action::Retarget(retarget) => retarget.run(self.dir_if_any()),
        }
    }

    /// The project's folder.
    pub fn dir(&self) -> &Path {
        self.project.as_deref().unwrap_or(Path::new("."))
    }

    /// For work that can do without a project.
    fn dir_if_any(&self) -> Option<&Path> {
        Some(self.dir()).filter(|dir| self.project.is_some() || Folder::project(dir).is_ok())
    }
}
