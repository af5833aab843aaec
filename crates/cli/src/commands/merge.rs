//! `trefoil merge`: git's merge driver for levels and prefabs. It reads no project, since git calls
//! it while the working tree is still one side's.

use std::fs;
use std::path::{Path, PathBuf};

use clap::Args;
use trefoil_document::{MAX_PROBLEMS, Merged};

use crate::report::{Outcome, Report, file_error};
use crate::terminal::count;

/// The command's options.
#[derive(Args)]
pub struct Merge {
    /// The common ancestor (git's %O); empty if both sides have added the file
    base: PathBuf,
    /// Our version (%A), which the result replaces
    ours: PathBuf,
    /// Their version (%B)
    theirs: PathBuf,
    /// What messages call the file (%P)
    #[arg(long, allow_hyphen_values = true)]
    path: Option<String>,
}

impl Merge {
    /// Writes the result over our version, unless a version cannot be read.
    pub fn run(&self) -> Outcome {
        let read = |path: &Path| fs::read(path).map_err(|error| file_error("read", path, &error));
        let (base, ours, theirs) = (read(&self.base)?, read(&self.ours)?, read(&self.theirs)?);
        let path = self.path.clone().unwrap_or_else(|| self.ours.display().to_string());
        let registry = trefoil_engine::registry(&[])?;
        let Merged { text, conflicts } =
            trefoil_document::merge(&path, [&base, &ours, &theirs], &registry)?;
        trefoil_workspace::save(&self.ours, text.as_bytes())
            .map_err(|error| file_error("write", &self.ours, &error))?;

        let listed = conflicts.iter().take(MAX_PROBLEMS).map(|it| it.diagnostic(&path));
        let summary = (!conflicts.is_empty())
            .then(|| format!("Merged {path}, but for {}", count(conflicts.len(), "conflict")));
        Ok(Report::from(Vec::from_iter(listed)).lines(summary).field("conflicts", conflicts))
    }
}
