//! What an import did, or in a dry run would do.

use std::path::PathBuf;

use trefoil_assets::media::Facts;
use trefoil_core::Diagnostic;

use crate::cache::Analysis;

/// The result of an import, in the order of its sources and then by path.
#[derive(Debug, Default)]
pub struct Imported {
    /// Whether it was asked for one file and no folder.
    pub is_one_file: bool,
    /// What is now in the project.
    pub assets: Vec<Asset>,
    /// What is not, because something is wrong with it.
    pub failures: Vec<Failure>,
    /// What was passed over.
    pub skipped: Vec<Skipped>,
    /// What is odd about the request, as opposed to one of its files.
    pub warnings: Vec<Diagnostic>,
}

/// One imported file.
#[derive(Debug)]
pub struct Asset {
    /// Where it came from.
    pub source: PathBuf,
    /// What levels and scripts call it.
    pub path: String,
    /// What it is.
    pub content: Content,
    /// The other files of the project that it is made from.
    pub sidecars: Vec<String>,
    /// The files that were copied in for it. One that several need is listed for the first.
    pub copied: Vec<String>,
    /// The files that were copied over older ones, likewise.
    pub replaced: Vec<String>,
    /// The settings files and the prefab that were written for it, likewise.
    pub written: Vec<String>,
    /// The kinds of the suggestions that were accepted.
    pub accepted: Vec<String>,
    /// Its prefab, if its settings ask for one.
    pub prefab: Option<String>,
    /// The file whose clips the prefab that was written plays, if the model lacks its own.
    pub clips_from: Option<String>,
    /// What is odd about it.
    pub warnings: Vec<Diagnostic>,
}

/// What an asset is.
#[derive(Debug)]
pub enum Content {
    /// A model, as its settings make it.
    Model(Box<Analysis>),
    /// An image or a sound.
    Media(Facts),
    /// A font.
    Font,
}

/// A file that could not be imported.
#[derive(Debug)]
pub struct Failure {
    /// Where it is.
    pub source: PathBuf,
    /// At least one. The path of a file that is not in the project is absolute.
    pub errors: Vec<Diagnostic>,
}

/// A file or a folder that was passed over.
#[derive(Debug)]
pub struct Skipped {
    /// Where it is.
    pub source: PathBuf,
    /// Why, in a few words.
    pub reason: &'static str,
}
