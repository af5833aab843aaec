//! Checks the fonts of text in the world. The browser draws them, and would refuse a bad one with
//! no word of why.

use trefoil_core::Diagnostic;
use ttf_parser::{Face, RawFace, Tag};

use crate::format::Format;
use crate::problem::{Problem, Result};

/// The tables without which browsers refuse a font.
const REQUIRED: [&[u8; 4]; 8] =
    [b"cmap", b"head", b"hhea", b"hmtx", b"maxp", b"name", b"OS/2", b"post"];
/// Those that hold the shapes of letters, in forms that `ttf-parser` is not asked to read.
const OTHER_SHAPES: [&[u8; 4]; 3] = [b"CFF2", b"CBDT", b"sbix"];

/// Checks that the file at `path` is a whole TrueType or OpenType font.
///
/// # Errors
///
/// It is something else, damaged, or too large.
pub fn check_font(path: &str, bytes: &[u8]) -> std::result::Result<(), Diagnostic> {
    check(path, bytes).map_err(|problem| problem.into_error(path))
}

fn check(path: &str, bytes: &[u8]) -> Result<()> {
    let format = Format::of(path, bytes)?;
    if format != Format::Font {
        return Err(Problem::misnamed(format.name(), "a TTF or OTF font"));
    }
    let cut_short = || Problem::corrupt("the font is cut short");
    let raw = RawFace::parse(bytes, 0).map_err(|_| cut_short())?;
    let mut ends =
        raw.table_records.into_iter().map(|it| u64::from(it.offset) + u64::from(it.length));
    if ends.any(|end| end > bytes.len() as u64) {
        return Err(cut_short());
    }
    let has = |tag| raw.table_records.into_iter().any(|it| it.tag == Tag::from_bytes(tag));
    if let Some(missing) = REQUIRED.into_iter().find(|&tag| !has(tag)) {
        let name = Tag::from_bytes(missing);
        return Err(Problem::corrupt(format!(
            "the font has no \"{name}\" table, which browsers need"
        )));
    }
    let face = Face::parse(bytes, 0)
        .map_err(|error| Problem::corrupt(format!("the font cannot be read: {error}")))?;
    let tables = face.tables();
    if tables.cmap.is_none_or(|cmap| cmap.subtables.is_empty()) {
        return Err(Problem::corrupt("the font's table of characters cannot be read"));
    }
    if tables.glyf.is_none() && tables.cff.is_none() && !OTHER_SHAPES.into_iter().any(has) {
        return Err(Problem::corrupt("the font's outlines cannot be read"));
    }
    Ok(())
}
