//! Tells what a file is from its first bytes, whatever its name says.

use crate::problem::{Problem, Result};

/// The largest image or font file.
const MAX_MEBIBYTES: usize = 64;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Format {
    Png,
    Jpeg,
    Webp,
    /// TrueType or OpenType, with outlines of either kind.
    Font,
    /// Something that neither sprites nor text can use, in words.
    Other(&'static str),
}

impl Format {
    /// Refuses what is no use under any name.
    pub fn of(path: &str, bytes: &[u8]) -> Result<Self> {
        if bytes.starts_with(b"version https://git-lfs.") {
            return Err(Problem::lfs_pointer(path));
        }
        if bytes.len() > MAX_MEBIBYTES << 20 {
            let cause = format!("the file is over {MAX_MEBIBYTES} MiB");
            return Err(Problem::oversized(cause, "Use a smaller image, or a subset of the font."));
        }
        let has = |at: usize, magic: &[u8]| bytes.get(at..).is_some_and(|it| it.starts_with(magic));
        Ok(match bytes {
            [] => Self::Other("empty"),
            _ if has(0, b"\x89PNG\r\n\x1a\n") => Self::Png,
            [0xff, 0xd8, 0xff, ..] => Self::Jpeg,
            _ if has(0, b"RIFF") && has(8, b"WEBP") => Self::Webp,
            _ if has(0, b"\0\x01\0\0") || has(0, b"OTTO") || has(0, b"true") => Self::Font,
            _ if has(0, b"wOFF") => Self::Other("a WOFF font"),
            _ if has(0, b"wOF2") => Self::Other("a WOFF2 font"),
            _ if has(0, b"ttcf") => Self::Other("a collection of fonts"),
            _ if has(0, b"GIF8") => Self::Other("a GIF image"),
            _ if has(0, b"BM") => Self::Other("a BMP image"),
            _ if has(0, b"8BPS") => Self::Other("a Photoshop document"),
            _ if has(4, b"ftyp") => Self::Other("an AVIF or HEIC image, or a video"),
            _ if has(0, b"glTF") => Self::Other("a glTF model"),
            _ if has(0, b"PK\x03\x04") => Self::Other("a ZIP archive"),
            _ if bytes.trim_ascii_start().starts_with(b"<") => Self::Other("SVG or a web page"),
            _ => Self::Other("of an unknown format"),
        })
    }

    /// Completes "the file is".
    pub fn name(self) -> &'static str {
        match self {
            Self::Png => "a PNG image",
            Self::Jpeg => "a JPEG image",
            Self::Webp => "a WebP image",
            Self::Font => "a font",
            Self::Other(name) => name,
        }
    }
}
