//! Images and sounds.

use crate::problem::Problem;
use crate::scene::Scene;

/// Encodes the scene's images as KTX2.
pub(crate) fn compress_textures(_scene: &mut Scene, _warnings: &mut Vec<Problem>) {}
