//! Finds out whether a file is whole from its structure alone. That is quick, and decoders are
//! lenient: they fill what is missing with grey or with silence.

use std::sync::LazyLock;

use crate::format::Format;
use crate::problem::{Problem, Result};

/// `format` is what the bytes begin as. One that marks no end passes.
pub(crate) fn check_whole(format: Format, bytes: &[u8]) -> Result<()> {
    let ends = match format {
        Format::Png => return check_png(bytes),
        Format::Jpeg => jpeg_ends(bytes),
        Format::Webp => riff_length(bytes) <= bytes.len() - 8,
        // Recorders that stream cannot know the length, and some writers count the header in.
        Format::Wav => riff_length(bytes) <= bytes.len() || riff_length(bytes) >= 0x7fff_0000,
        Format::Ogg => ogg_ends(bytes),
        Format::Ktx2 => !matches!(ktx2::Reader::new(bytes), Err(ktx2::ParseError::UnexpectedEnd)),
        _ => true,
    };
    ends.then_some(()).ok_or_else(|| cut_short(format))
}

pub(super) fn cut_short(format: Format) -> Problem {
    let kind = if format.is_sound() { "sound" } else { "image" };
    Problem::corrupt(format!("the {kind} is cut short"))
}

/// Walks the chunks to the last. As in a browser, only those that matter must match their checksums.
fn check_png(bytes: &[u8]) -> Result<()> {
    let (mut rest, mut has_pixels) = (&bytes[8..], false);
    loop {
        let (chunk, checksum, after) = png_chunk(rest).ok_or_else(|| cut_short(Format::Png))?;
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

fn riff_length(bytes: &[u8]) -> usize {
    bytes[4..].first_chunk().map_or(0, |length| u32::from_le_bytes(*length) as usize)
}

/// Whether the pages are whole, and the last one ends its stream.
fn ogg_ends(mut rest: &[u8]) -> bool {
    const END_OF_STREAM: u8 = 4;
    let mut has_ended = false;
    while rest.starts_with(b"OggS") {
        let page = rest.split_first_chunk::<27>().and_then(|(header, rest)| {
            let (segments, rest) = rest.split_at_checked(header[26].into())?;
            Some((header[5], rest.get(segments.iter().map(|&it| usize::from(it)).sum()..)?))
        });
        let Some((flags, after)) = page else { return false };
        (has_ended, rest) = (flags & END_OF_STREAM != 0, after);
    }
    has_ended
}
