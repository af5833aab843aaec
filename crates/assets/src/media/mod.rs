//! Images and sounds: what a file holds, whether it is sound, and textures as KTX2.

mod basis;
pub(crate) mod channels;
mod compress;
mod container;
mod pixels;
mod sound;
mod whole;

use std::fmt;

use serde::{Deserialize, Serialize};
use trefoil_core::Diagnostic;

pub(crate) use self::basis::Content;
pub(crate) use self::compress::{compress_textures, content, encode_large, is_large};
pub(crate) use self::pixels::adopt;
pub use self::pixels::dimensions;
pub(crate) use self::whole::check_whole;
use crate::format::Format;
use crate::problem::{Problem, Result};

/// The ends of the names of the files that [`inspect`] is for.
pub const EXTENSIONS: &[&str] =
    &["png", "jpg", "jpeg", "webp", "hdr", "exr", "ktx2", "wav", "mp3", "ogg", "oga", "opus"];

const MAX_MEBIBYTES: usize = 256;
/// The greatest finite half float. GPUs hold HDR images in those.
const MAX_HALF_FLOAT: f32 = 65_504.0;

/// An image or a sound that can be used.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Media {
    /// What it holds.
    #[serde(flatten)]
    pub facts: Facts,
    /// What is odd about it.
    pub warnings: Vec<Diagnostic>,
}

/// What a file holds, going by its content.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Facts {
    /// A picture.
    Image {
        /// `png`, `jpeg`, `webp`, `hdr`, `exr` or `ktx2`.
        format: String,
        /// In pixels.
        width: u32,
        /// In pixels.
        height: u32,
        /// Whether any pixel is less than opaque. For KTX2, whether it has an alpha channel.
        alpha: bool,
        /// The greatest red, green or blue of an HDR or EXR image.
        max_channel_value: Option<f32>,
    },
    /// A recording.
    Sound {
        /// `wav`, `mp3`, `vorbis` or `opus`.
        format: String,
        /// In seconds.
        duration: f64,
        /// 1 for mono, 2 for stereo.
        channels: u32,
        /// In hertz.
        sample_rate: u32,
    },
}

impl fmt::Display for Facts {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Image { format, width, height, alpha, max_channel_value } => {
                write!(f, "{format} image, {width} by {height}")?;
                f.write_str(if *alpha { ", with alpha" } else { "" })?;
                max_channel_value.map_or(Ok(()), |value| write!(f, ", values up to {value}"))
            }
            Self::Sound { format, duration, channels, sample_rate } => {
                write!(f, "{format} sound, {duration:.2} s, {sample_rate} Hz, ")?;
                match channels {
                    1 => f.write_str("mono"),
                    2 => f.write_str("stereo"),
                    _ => write!(f, "{channels} channels"),
                }
            }
        }
    }
}

/// Reads the whole of the image or sound at `path`.
///
/// # Errors
///
/// It is damaged, too large, or not the kind of file that its name says.
pub fn inspect(path: &str, bytes: &[u8]) -> std::result::Result<Media, Diagnostic> {
    let facts = facts(path, bytes).map_err(|problem| problem.into_error(path))?;
    let mut warnings = Vec::new();
    if let Facts::Image { max_channel_value: Some(value), .. } = facts
        && value > MAX_HALF_FLOAT
    {
        let problem = Problem::new(
            "T0430",
            format!(
                "the image has values up to {value}, and a half-float texture holds at most {MAX_HALF_FLOAT}"
            ),
            "Lower its exposure or clamp its sun, or its brightest light will be cut off.",
        );
        warnings.push(problem.into_warning(path));
    }
    Ok(Media { facts, warnings })
}

/// The pixels of the HDR or EXR image at `path`.
pub(crate) fn radiance(path: &str, bytes: &[u8]) -> Result<image::Rgb32FImage> {
    checked_format(path, bytes)?;
    pixels::radiance(bytes)
}

fn facts(path: &str, bytes: &[u8]) -> Result<Facts> {
    match checked_format(path, bytes)? {
        Format::Ktx2 => container::facts(bytes),
        format if format.is_sound() => sound::facts(format, bytes),
        _ => pixels::facts(bytes),
    }
}

/// What the file is, if that is what its name says and it is all there.
fn checked_format(path: &str, bytes: &[u8]) -> Result<Format> {
    use Format::{Exr, Hdr, Jpeg, Ktx2, Mp3, Ogg, Png, Wav, Webp};
    let format = Format::within(path, bytes, MAX_MEBIBYTES, "Scale it down, or shorten it.")?;
    // Browsers go by content among their own formats. Each of the others has its own loader.
    let (allowed, wanted): (&[_], _) = match path.to_ascii_lowercase().rsplit('.').next() {
        Some("png" | "jpg" | "jpeg" | "webp") => (&[Png, Jpeg, Webp], "a PNG, JPEG or WebP image"),
        Some("hdr") => (&[Hdr], Hdr.name()),
        Some("exr") => (&[Exr], Exr.name()),
        Some("ktx2") => (&[Ktx2], Ktx2.name()),
        Some("wav" | "mp3" | "ogg" | "oga" | "opus") => {
            (&[Wav, Mp3, Ogg], "a WAV, MP3 or Ogg sound")
        }
        _ => (&[Png, Jpeg, Webp, Hdr, Exr, Ktx2, Wav, Mp3, Ogg], "an image or a sound"),
    };
    if !allowed.contains(&format) {
        return Err(Problem::misnamed(format.name(), wanted));
    }
    check_whole(format, bytes)?;
    Ok(format)
}
