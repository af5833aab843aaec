//! Changes a scene as its settings ask.

use glam::Vec3;
use trefoil_core::ModelData;

use crate::Settings;
use crate::problem::{Problem, Result};
use crate::scene::Scene;
use crate::source::Source;

/// `picks` are the names after each `#` of the model's path: a character of a pack, or a variant.
pub(crate) fn prepare(
    _scene: &mut Scene,
    _settings: &Settings,
    _picks: &[&str],
    _source: &mut Source,
    _warnings: &mut Vec<Problem>,
) -> Result<()> {
    Ok(())
}

/// The value of [`ModelData::parts`], for a prepared scene with this collision mesh.
pub(crate) fn convex_parts(_scene: &Scene, _data: &ModelData, _: &Settings) -> Vec<Vec<Vec3>> {
    Vec::new()
}
