//! `trefoil check`: everything that can be found wrong without playing.

use std::path::PathBuf;

use clap::Args;

use crate::embedded;
use crate::report::{Outcome, Report};
use crate::terminal::count;

/// The command's options.
#[derive(Args)]
pub struct Check {
    /// The project's folder
    #[arg(default_value = ".")]
    pub dir: PathBuf,
}

impl Check {
    /// Validates the whole project.
    pub fn run(&self) -> Outcome {
        let checked = trefoil_workspace::check(&self.dir, &embedded::sdk()?);
        embedded::write_three_types(&self.dir);
        let errors = checked.diagnostics.iter().filter(|found| found.is_error()).count();
        let summary = format!(
            "Checked {}: {}, {}",
            count(checked.files.len(), "file"),
            count(errors, "error"),
            count(checked.diagnostics.len() - errors, "warning"),
        );
        Ok(Report::from(checked.diagnostics).field("files", checked.files).line(summary))
    }
}
