//! Checks the images of sprites without decoding them, which the browser does.

use trefoil_core::Diagnostic;

use crate::format::Format;
use crate::media::check_whole;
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
        format @ (Format::Png | Format::Jpeg | Format::Webp) => check_whole(format, bytes)?,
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
