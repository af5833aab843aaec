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
mod primitive;
mod specular;
mod transform;

use serde::Deserialize;

use self::buffers::Buffers;
use self::container::Container;
use self::hierarchy::Hierarchy;
use self::json::Gltf;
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
    let gltf = parse(container)?;
    extensions::check_required(&gltf)?;
    let hierarchy = Hierarchy::resolve(&gltf)?;
    let buffers = Buffers::fetch(&gltf, container.binary, source)?;

    let mut scene = Scene { nodes: hierarchy.nodes(&gltf, warnings)?, ..Scene::default() };
    meshes::read(&buffers, &hierarchy, &mut scene, warnings)?;
    materials::read(&buffers, source, &mut scene, warnings)?;
    scene.clips = clips::read(&buffers, &hierarchy, &scene, warnings);
    Ok(scene)
}

fn parse(container: &Container) -> Result<Gltf> {
    #[derive(Deserialize)]
    struct Versioned {
        #[serde(default)]
        asset: json::Asset,
    }

    let check = |asset: &json::Asset| match asset.version.as_str() {
        "" => Err(Problem::not_a_model("JSON of another kind")),
        version if version.starts_with('2') => Ok(()),
        version => Err(Problem::not_a_model(&format!("glTF {version}"))),
    };
    // Some exporters write names in the system's code page, which need not cost the model.
    let text = String::from_utf8_lossy(container.json);
    let error = match serde_json::from_str::<Gltf>(&text) {
        Ok(gltf) => return check(&gltf.asset).map(|()| gltf),
        Err(error) => error,
    };
    // glTF 1.0 has objects where 2.0 has lists, which is no damage.
    if let Ok(Versioned { asset }) = serde_json::from_str(&text) {
        check(&asset)?;
    }
    let problem = Problem::corrupt(if error.is_eof() {
        format!("the file is cut short: its JSON stops after {} bytes", container.json.len())
    } else {
        format!("its JSON is not valid glTF: {error}")
    });
    Err(if container.is_text { problem.at(error.line(), error.column()) } else { problem })
}
