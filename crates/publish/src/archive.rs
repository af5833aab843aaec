//! A site as a zip, with index.html at its top, as itch.io takes it. It holds no date.

use std::fs::File;
use std::io::{Cursor, Read, Write};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use trefoil_core::Diagnostic;
use trefoil_workspace::holds;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, ZipArchive, ZipWriter};

use crate::destination::{own_place, replace};
use crate::manifest::{self, MANIFEST};
use crate::memo::Memo;
use crate::{Site, code};

/// Where the editor and agents have the zip, under `.trefoil/`.
pub const OWN_ZIP: &str = "publish.zip";

/// What itch.io takes of a web game unasked: files, megabytes in all, and megabytes in one file.
const ITCH_LIMITS: (usize, usize, usize) = (1000, 500, 200);
/// As much of a manifest as is unpacked from a zip that anyone may have made.
const MAX_MANIFEST_BYTES: u64 = 64 << 20;
/// The kinds of file that deflating does not make smaller.
const PACKED: [&str; 9] = ["png", "jpg", "jpeg", "webp", "avif", "mp3", "ogg", "oga", "opus"];

/// A file that a zip may be written to.
pub struct Archive(PathBuf);

impl Archive {
    /// Only the zip of an earlier publication is ever replaced.
    pub fn claim(file: &Path) -> Result<Self, Diagnostic> {
        let refuse = |why: &str, remedy: &str| {
            Err(Diagnostic::error(code::DESTINATION, format!("{} {why}.", file.display()), remedy))
        };
        if !file.extension().is_some_and(|it| it.eq_ignore_ascii_case("zip")) || file.is_dir() {
            return refuse("is not the name of a zip file", "Name a file that ends in .zip.");
        }
        if file.exists() && !(file.is_file() && is_publication(file).unwrap_or(false)) {
            return refuse("is there already, and is no publication", "Name another file.");
        }
        Ok(Self(std::path::absolute(file).map_err(|error| code::io(file, error))?))
    }

    /// `.trefoil/publish.zip`.
    pub fn own(root: &Path) -> Result<Self, Diagnostic> {
        own_place(root, OWN_ZIP).map(Self)
    }

    /// Writes the zip of the project in `root`, and gives its size in bytes.
    pub fn write(
        &self,
        site: &Site,
        root: &Path,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<usize, Diagnostic> {
        let (memo, failed) = (Memo::new(root), |error| code::io(&self.0, error));
        // Each file is kept as a zip of its own, so that only what has changed is deflated.
        let single = |(path, bytes): (&str, &[u8])| {
            memo.bytes("zip", &[path.as_bytes(), bytes], || alone(path, bytes).map_err(failed))
        };
        let files = Vec::from_iter(site.files());
        let singles: Vec<_> = files.into_par_iter().map(single).collect::<Result<_, _>>()?;
        let zip = join(singles).map_err(failed)?;
        memo.sweep();
        if !holds(&self.0, &zip).unwrap_or(false) {
            replace(&self.0, &zip).map_err(|error| code::io(&self.0, error))?;
        }
        warnings.extend(doubts(site));
        Ok(zip.len())
    }
}

fn is_publication(file: &Path) -> ZipResult<bool> {
    let (mut zip, mut bytes) = (ZipArchive::new(File::open(file)?)?, Vec::new());
    zip.by_name(MANIFEST)?.take(MAX_MANIFEST_BYTES).read_to_end(&mut bytes)?;
    Ok(manifest::listed(&bytes).is_some())
}

fn alone(path: &str, bytes: &[u8]) -> ZipResult<Vec<u8>> {
    let is_packed = path.rsplit('.').next().is_some_and(|ending| PACKED.contains(&ending));
    let method = if is_packed { CompressionMethod::Stored } else { CompressionMethod::Deflated };
    let options = SimpleFileOptions::default()
        .compression_method(method)
        .last_modified_time(DateTime::default())
        .unix_permissions(0o644);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file(path, options)?;
    zip.write_all(bytes)?;
    Ok(zip.finish()?.into_inner())
}

fn join(singles: Vec<Vec<u8>>) -> ZipResult<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for single in singles {
        zip.merge_archive(ZipArchive::new(Cursor::new(single))?)?;
    }
    Ok(zip.finish()?.into_inner())
}

fn doubts(site: &Site) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    let (files, megabytes, each) = ITCH_LIMITS;
    let total = site.sizes().total;
    let largest = site.files().map(|(_, bytes)| bytes.len()).max().unwrap_or(0);
    if total.files > files || total.bytes > megabytes * 1_000_000 || largest > each * 1_000_000 {
        let cause = format!(
            "The zip holds {} files of {} MB. itch.io takes {files} files of {megabytes} MB, and {each} MB in one.",
            total.files,
            total.bytes.div_ceil(1_000_000),
        );
        found.push(Diagnostic::warning(code::ITCH, cause, "Use fewer assets, or another host."));
    }
    if !site.has_id {
        let cause =
            "The project has no id. On itch.io, a game of the same name would share its saves.";
        let remedy = "Add \"id\", with a text that no other game has, before the first upload.";
        found.push(Diagnostic::warning(code::ITCH, cause, remedy).in_file("project.json"));
    }
    found
}
