//! Tells what a file is from its first bytes, whatever its name says.

use crate::identify;
use crate::problem::{Problem, Result};

/// The largest image of a sprite, or font.
const MAX_MEBIBYTES: usize = 64;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Format {
    Png,
    Jpeg,
    Webp,
    Bmp,
    Hdr,
    Exr,
    Ktx2,
    Wav,
    Mp3,
    Ogg,
    /// TrueType or OpenType, with outlines of either kind.
    Font,
    /// Something that is no use as an image, a sound or a font, in words.
    Other(&'static str),
}

impl Format {
    /// Refuses what is no use under any name.
    pub fn of(path: &str, bytes: &[u8]) -> Result<Self> {
        Self::within(path, bytes, MAX_MEBIBYTES, "Use a smaller image, or a subset of the font.")
    }

    /// The same, under another limit.
    pub fn within(path: &str, bytes: &[u8], mebibytes: usize, remedy: &str) -> Result<Self> {
        if bytes.starts_with(b"version https://git-lfs.") {
            return Err(Problem::lfs_pointer(path));
        }
        if bytes.len() > mebibytes << 20 {
            return Err(Problem::oversized(format!("the file is over {mebibytes} MiB"), remedy));
        }
        Ok(Self::sniff(bytes))
    }

    pub fn sniff(bytes: &[u8]) -> Self {
        let has = |at: usize, magic: &[u8]| bytes.get(at..).is_some_and(|it| it.starts_with(magic));
        match bytes {
            [] => Self::Other("empty"),
            _ if has(0, b"\x89PNG\r\n\x1a\n") => Self::Png,
            [0xff, 0xd8, 0xff, ..] => Self::Jpeg,
            _ if has(0, b"RIFF") && has(8, b"WEBP") => Self::Webp,
            _ if has(0, b"BM") => Self::Bmp,
            _ if has(0, b"#?RADIANCE") || has(0, b"#?RGBE") => Self::Hdr,
            _ if has(0, b"\x76\x2f\x31\x01") => Self::Exr,
            _ if has(0, b"\xabKTX 20") => Self::Ktx2,
            _ if has(0, b"RIFF") && has(8, b"WAVE") => Self::Wav,
            [b'I', b'D', b'3', ..] | [0xff, 0xe2 | 0xe3 | 0xf2 | 0xf3 | 0xfa | 0xfb, ..] => {
                Self::Mp3
            }
            _ if has(0, b"OggS") => Self::Ogg,
            _ if has(0, b"\0\x01\0\0") || has(0, b"OTTO") || has(0, b"true") => Self::Font,
            _ => Self::Other(identify::foreign(bytes)),
        }
    }

    pub fn is_sound(self) -> bool {
        matches!(self, Self::Wav | Self::Mp3 | Self::Ogg)
    }

    /// Completes "the file is".
    pub fn name(self) -> &'static str {
        match self {
            Self::Png => "a PNG image",
            Self::Jpeg => "a JPEG image",
            Self::Webp => "a WebP image",
            Self::Bmp => "a BMP image",
            Self::Hdr => "a Radiance HDR image",
            Self::Exr => "an OpenEXR image",
            Self::Ktx2 => "a KTX2 image",
            Self::Wav => "a WAV sound",
            Self::Mp3 => "an MP3 sound",
            Self::Ogg => "an Ogg sound",
            Self::Font => "a font",
            Self::Other(name) => name,
        }
    }
}
