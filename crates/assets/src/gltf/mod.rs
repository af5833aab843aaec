//! Reads glTF 2.0 into a [`Scene`]: the default scene, and only what that uses.
//!
//! Damage to geometry refuses the model, so that it is never half-drawn. Damage to a clip costs
//! only the channel that it is in.

mod accessor;
mod buffers;
mod clips;
pub(crate) mod container;
mod draco;
mod extensions;
mod hierarchy;
mod json;
mod materials;
mod meshes;
mod meshopt;
mod parse;
mod primitive;
mod specular;
mod transform;

use self::buffers::Buffers;
use self::container::Container;
use self::hierarchy::Hierarchy;
use crate::problem::{Problem, Result};
use crate::scene::Scene;
use crate::source::Source;

/// Reads the model's own `file` if it is GLB or JSON. `None` if it is neither.
pub(crate) fn read(
    file: &[u8],
    source: &mut Source,
    warnings: &mut Vec<Problem>,
) -> Option<Result<Scene>> {
    Some(container::split(file)?.and_then(|container| read_container(&container, source, warnings)))
}

fn read_container(
    container: &Container,
    source: &mut Source,
    warnings: &mut Vec<Problem>,
) -> Result<Scene> {
    let gltf = parse::parse(container)?;
    extensions::check_required(&gltf)?;
    let hierarchy = Hierarchy::resolve(&gltf)?;
    let buffers = Buffers::fetch(&gltf, container.binary, source)?;

    let mut scene = Scene { nodes: hierarchy.nodes(&gltf, warnings)?, ..Scene::default() };
    meshes::read(&buffers, &hierarchy, &mut scene, warnings)?;
    materials::read(&buffers, source, &mut scene, warnings)?;
    scene.clips = clips::read(&buffers, &hierarchy, &scene, warnings);
    Ok(scene)
}
