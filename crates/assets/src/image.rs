//! Checks the images of sprites without decoding them, which the browser does.

use std::sync::LazyLock;

use trefoil_core::Diagnostic;

use crate::format::Format;
use crate::problem::{Problem, Result};

/// The longest side of an image, in pixels: a page of the presenter's atlas.
const MAX_SIDE: usize = 4096;

/// Checks that the file at `path` is a whole PNG, JPEG or WebP image that a sprite can show.
///
/// # Errors
///
/// It is something else, damaged, or too large.
pub fn check_image(path: &str, bytes: &[u8]) -> std::result::Result<(), Diagnostic> {
    check(path, bytes).map_err(|problem| problem.into_error(path))
}

fn check(path: &str, bytes: &[u8]) -> Result<()> {
    match Format::of(path, bytes)? {
        Format::Png => check_png(bytes)?,
        Format::Jpeg if jpeg_ends(bytes) => {}
        Format::Webp if webp_ends(bytes) => {}
        Format::Jpeg | Format::Webp => return Err(cut_short()),
        other => return Err(Problem::misnamed(other.name(), "a PNG, JPEG or WebP image")),
    }
    let size = imagesize::blob_size(bytes).ok().filter(|size| size.width.min(size.height) > 0);
    let imagesize::ImageSize { width, height } =
        size.ok_or_else(|| Problem::corrupt("the image's header gives no size"))?;
    if width.max(height) > MAX_SIDE {
        let cause =
            format!("the image is {width} by {height} pixels, and a side can be {MAX_SIDE}");
        return Err(Problem::oversized(cause, "Scale it down, or split it."));
    }
    Ok(())
}

fn cut_short() -> Problem {
    Problem::corrupt("the image is cut short")
}

/// Walks the chunks to the last. As in a browser, only those that matter must match their checksums.
fn check_png(bytes: &[u8]) -> Result<()> {
    let (mut rest, mut has_pixels) = (&bytes[8..], false);
    loop {
        let (chunk, checksum, after) = png_chunk(rest).ok_or_else(cut_short)?;
        if chunk[0].is_ascii_uppercase() && crc32(chunk) != checksum {
            return Err(Problem::corrupt("part of the image does not match its checksum"));
        }
        has_pixels |= chunk.starts_with(b"IDAT");
        if chunk.starts_with(b"IEND") {
            return has_pixels.then_some(()).ok_or_else(|| Problem::corrupt("it has no pixels"));
        }
        rest = after;
    }
}

/// The type and data of the first chunk, its checksum, and what follows.
fn png_chunk(bytes: &[u8]) -> Option<(&[u8], u32, &[u8])> {
    let (length, rest) = bytes.split_first_chunk()?;
    let (chunk, rest) =
        rest.split_at_checked((u32::from_be_bytes(*length) as usize).checked_add(4)?)?;
    let (checksum, rest) = rest.split_first_chunk()?;
    Some((chunk, u32::from_be_bytes(*checksum), rest))
}

fn crc32(bytes: &[u8]) -> u32 {
    // Made once, since a file can have millions of chunks.
    static TABLE: LazyLock<[u32; 256]> = LazyLock::new(|| {
        let shift = |bits: u32, _| (bits >> 1) ^ if bits & 1 == 1 { 0xedb8_8320 } else { 0 };
        std::array::from_fn(|byte| (0..8).fold(byte as u32, shift))
    });
    let table = &*TABLE;
    !bytes.iter().fold(!0_u32, |crc, &byte| table[usize::from(crc as u8 ^ byte)] ^ (crc >> 8))
}

/// Whether the end marker follows the first scan. Segments are skipped, as one may hold a thumbnail.
fn jpeg_ends(bytes: &[u8]) -> bool {
    let mut rest = &bytes[2..];
    loop {
        rest = match rest {
            [0xff, 0xda, scans @ ..] => return scans.windows(2).any(|pair| pair == [0xff, 0xd9]),
            [0xff, 0xc0..=0xfe, high, low, ..] => {
                rest.get(2 + usize::from(u16::from_be_bytes([*high, *low]))..).unwrap_or_default()
            }
            [_, after @ ..] => after,
            [] => return false,
        };
    }
}

fn webp_ends(bytes: &[u8]) -> bool {
    let length = bytes[4..].first_chunk().map(|length| u32::from_le_bytes(*length) as usize);
    length.is_some_and(|length| length <= bytes.len() - 8)
}
