//! The steps from a source file to a cooked model, in order.

use std::io;

use trefoil_core::{Diagnostic, ModelData, content_hash};
use trefoil_rig::{Corrections, Humanoid, Rig};

use crate::advice::{self, Suggestion};
use crate::problem::{Problem, Result};
use crate::report::Report;
use crate::scene::{Image, Role, Scene, Topology};
use crate::source::Source;
use crate::{Settings, fbx, gltf, identify, media, prepare, write};

/// Part of the key of a cached model. Raise it whenever a source would cook to anything else.
pub const COOKER_VERSION: u32 = 4;

/// How many vertices, and how many triangles, the presenter holds, for all the distinct meshes of a game.
const PRESENTER_ROOM: usize = 1 << 22;

/// A model, ready for both halves of the engine.
#[derive(Debug)]
pub struct Cooked {
    /// The model for the presenter. It names each image by [`Image::file_name`], and no other file.
    pub glb: Vec<u8>,
    /// The distinct images that the GLB names. Apart from it, models can share them.
    pub images: Vec<Image>,
    /// Its bounds and its collision mesh, for the simulation.
    pub data: ModelData,
    /// What moves in it, if it has bones, morphs or clips that drive something.
    pub rig: Option<Rig>,
    /// Its measures.
    pub report: Report,
    /// What else the importer could do with it.
    pub suggestions: Vec<Suggestion>,
    /// What is odd about the model without keeping it from loading.
    pub warnings: Vec<Diagnostic>,
}

/// Cooks the model at `path` as its source has it.
///
/// # Errors
///
/// Those of [`read_scene`].
pub fn cook(
    path: &str,
    read: &mut dyn FnMut(&str) -> io::Result<Vec<u8>>,
) -> std::result::Result<Cooked, Diagnostic> {
    cook_with(path, &[], &Settings::default(), read)
}

/// Cooks the model at `path` as `settings` ask. `picks` are the names after each `#` of an asset's
/// path, which `path` is without.
///
/// # Errors
///
/// Those of [`read_scene`], and a pick or a setting that does not fit the model.
pub fn cook_with(
    path: &str,
    picks: &[&str],
    settings: &Settings,
    read: &mut dyn FnMut(&str) -> io::Result<Vec<u8>>,
) -> std::result::Result<Cooked, Diagnostic> {
    cook_source(path, picks, settings, &mut Source::new(path, read))
        .map_err(|problem| problem.into_error(path))
}

/// Reads the glTF, FBX or OBJ model at `path`, and gives the warnings too.
///
/// `read` is asked for `path`, then for each file that the model names or might mean. All paths are
/// relative to the project, use `/`, and hold no `..`.
///
/// # Errors
///
/// The model or a neighbour is missing, damaged, too large or of another kind, or needs an extension
/// that is not supported.
pub fn read_scene(
    path: &str,
    read: &mut dyn FnMut(&str) -> io::Result<Vec<u8>>,
) -> std::result::Result<(Scene, Vec<Diagnostic>), Diagnostic> {
    let mut warnings = Vec::new();
    let scene = read_source(path, &mut Source::new(path, read), &mut warnings);
    Ok((scene.map_err(|problem| problem.into_error(path))?, in_file(warnings, path)))
}

fn read_source(path: &str, source: &mut Source, warnings: &mut Vec<Problem>) -> Result<Scene> {
    let file = source.model()?;
    gltf::read(&file, source, warnings)
        .or_else(|| fbx::read(path, &file, source, warnings))
        .unwrap_or_else(|| Err(identify::refuse(&file)))
}

fn cook_source(
    path: &str,
    picks: &[&str],
    settings: &Settings,
    source: &mut Source,
) -> Result<Cooked> {
    let mut warnings = Vec::new();
    let mut scene = read_source(path, source, &mut warnings)?;
    prepare::prepare(&mut scene, settings, picks, source, &mut warnings)?;
    // A pack often hides all its characters but one, and whoever picks another wants it.
    if picks.is_empty() {
        warnings.extend(hidden_meshes(&scene));
    }
    if settings.compress_textures {
        media::compress_textures(&mut scene, &mut warnings);
    }

    let surface = scene.surface(|_, node| matches!(node.role, Role::Drawn | Role::Lod(0)));
    // Finite transforms can still multiply to more than a float holds.
    if !surface.vertices.iter().all(|vertex| vertex.is_finite()) {
        return Err(Problem::corrupt("a vertex is not at a finite position"));
    }
    let (min, max) = surface.bounds.unwrap_or_default();
    let (vertices, triangles) = surface.welded();
    let mut data = ModelData { hash: 0, min, max, vertices, triangles, parts: Vec::new() };
    data.parts = prepare::convex_parts(&scene, &data, settings);
    let (glb, images) = write::write_cooked(&scene, &data.parts);
    data.hash = content_hash(&glb);

    let rig = rig_with_humanoid(&scene, &settings.humanoid, &mut warnings);
    let is_for_its_rig = rig.is_some() && surface.bounds.is_none();
    if data.triangles.is_empty() && !is_for_its_rig {
        warnings.push(Problem::nothing_to_draw());
    }
    let size = drawn_size(&scene);
    if size > PRESENTER_ROOM {
        warnings.push(Problem::too_large_to_draw(size, PRESENTER_ROOM));
    }
    let report = Report::measure(&scene, &images, rig.as_ref());
    let asset = [&[path], picks].concat().join("#");
    let suggestions = advice::suggest(&asset, &scene, &data, rig.as_ref(), settings);
    Ok(Cooked { glb, images, data, rig, report, suggestions, warnings: in_file(warnings, path) })
}

/// They are drawn, as Three.js draws them: authors hide spare parts as often as scaffolding.
fn hidden_meshes(scene: &Scene) -> Option<Problem> {
    let hidden = scene.drawn().filter(|(_, node, _)| node.is_hidden && node.role == Role::Drawn);
    let names =
        hidden.map(|(_, node, mesh)| if node.name.is_empty() { &mesh.name } else { &node.name });
    let names: Vec<&str> = names.map(String::as_str).collect();
    (!names.is_empty()).then(|| Problem::hidden_meshes(&prepare::list(&names)))
}

fn rig_with_humanoid(
    scene: &Scene,
    corrections: &Corrections,
    warnings: &mut Vec<Problem>,
) -> Option<Rig> {
    // Most FBX props have an empty take, which is no reason to animate them.
    let moves = scene.nodes.iter().any(|node| node.is_bone || !node.morph_weights.is_empty())
        || scene.clips.iter().any(|clip| !clip.channels.is_empty());
    let mut rig = moves.then(|| scene.rig())?;
    let points = scene.skinned_points();
    rig.humanoid = Humanoid::find(&rig, &points, corrections).unwrap_or_else(|cause| {
        warnings.push(Problem::bad_correction(&cause));
        Humanoid::find(&rig, &points, &Corrections::new()).unwrap_or_default()
    });
    Some(rig)
}

/// The vertices or the triangles that the presenter makes of a scene, whichever are more.
fn drawn_size(scene: &Scene) -> usize {
    let (mut vertices, mut triangles) = (0, 0);
    for (_, node, mesh) in scene.drawn() {
        for primitive in mesh.primitives.iter().filter(|it| it.topology == Topology::Triangles) {
            let (copies, corners) = (node.copies().len(), primitive.indices.len());
            // With no normals it is shaded flat, which takes a vertex for each corner.
            let is_flat = primitive.normals.is_empty();
            vertices += copies * if is_flat { corners } else { primitive.positions.len() };
            triangles += copies * corners / 3;
        }
    }
    vertices.max(triangles)
}

fn in_file(warnings: Vec<Problem>, path: &str) -> Vec<Diagnostic> {
    warnings.into_iter().map(|warning| warning.into_warning(path)).collect()
}
