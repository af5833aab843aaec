//! The steps from a source file to a cooked model, in order.

use serde::de::DeserializeOwned;
use trefoil_core::{Diagnostic, ModelData, content_hash};

use crate::accessor::Accessors;
use crate::container::{self, Container};
use crate::extensions;
use crate::gltf::Gltf;
use crate::pack::Pack;
use crate::problem::{Problem, Result};
use crate::source::Source;
use crate::surface::Surface;
use crate::weld::weld;

/// Part of the key of a cached model. Raise it whenever a source would cook to anything else.
pub const COOKER_VERSION: u32 = 1;

/// How many vertices, and how many triangles, the presenter holds, for all the distinct meshes of a game.
const PRESENTER_ROOM: usize = 1 << 22;

/// A model, ready for both halves of the engine.
#[derive(Debug)]
pub struct Cooked {
    /// The model as one GLB that refers to no other file, for the presenter.
    pub glb: Vec<u8>,
    /// The bounds and the collision mesh of its default scene, for the simulation.
    pub data: ModelData,
    /// What is odd about the model without keeping it from loading.
    pub warnings: Vec<Diagnostic>,
}

/// Cooks the `.gltf` or `.glb` model at `path`.
///
/// `read` is asked for `path`, then for each file the model names. All paths are relative to the
/// project, use `/`, and hold no `..`.
///
/// # Errors
///
/// The model or a neighbour is missing, damaged or too large, or needs a decoder that is not built.
pub fn cook(
    path: &str,
    read: &mut dyn FnMut(&str) -> std::io::Result<Vec<u8>>,
) -> std::result::Result<Cooked, Diagnostic> {
    cook_source(path, &mut Source::new(path, read)).map_err(|problem| problem.into_error(path))
}

fn cook_source(path: &str, source: &mut Source) -> Result<Cooked> {
    let file = source.model()?;
    let container = container::split(&file)?;
    let json = parse(&container)?;
    let gltf: Gltf = parse(&container)?;
    if !gltf.asset.version.starts_with('2') {
        return Err(Problem::not_gltf());
    }
    extensions::check_required(&gltf)?;

    let pack = Pack::gather(&gltf, container.binary, source)?;
    let surface = Surface::flatten(&gltf, &Accessors::check(&gltf, &pack)?)?;
    let (vertices, triangles) = weld(&surface);
    let glb = pack.into_glb(json);

    let size = surface.drawn_vertices.max(surface.triangles.len());
    let oddities = [
        triangles.is_empty().then(Problem::nothing_to_draw),
        extensions::check_drawable(&gltf),
        (size > PRESENTER_ROOM).then(|| Problem::too_large_to_draw(size, PRESENTER_ROOM)),
    ];
    let warnings = oddities.into_iter().flatten().map(|it| it.into_warning(path)).collect();
    let (min, max) = surface.bounds.unwrap_or_default();
    let data =
        ModelData { hash: content_hash(&glb), min, max, vertices, triangles, parts: Vec::new() };
    Ok(Cooked { glb, data, warnings })
}

fn parse<T: DeserializeOwned>(container: &Container) -> Result<T> {
    serde_json::from_slice(container.json).map_err(|error| {
        let problem = Problem::corrupt(format!("its JSON is not valid glTF: {error}"));
        if container.is_text { problem.at(error.line(), error.column()) } else { problem }
    })
}
