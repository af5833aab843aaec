//! Changes a scene as its settings ask. Each step leaves a whole scene, with every index in range.

mod atlas;
mod cast;
mod collapse;
mod cuts;
mod hide;
mod lods;
mod names;
mod paint;
mod parts;
mod pick;
mod placement;
mod roles;
mod skeleton;
mod sweep;
mod tree;

pub(crate) use atlas::is_palette;
pub(crate) use cast::{Character, characters};
pub(crate) use hide::props;
pub use names::fits;
pub(crate) use names::{list, words};
pub(crate) use parts::convex_parts;
pub(crate) use placement::rotation;
pub(crate) use tree::Tree;

use crate::problem::{Problem, Result};
use crate::scene::Scene;
use crate::source::Source;
use crate::{Settings, advice};

/// `picks` are the names after each `#` of the model's path: a character of a pack, or a variant.
pub(crate) fn prepare(
    scene: &mut Scene,
    settings: &Settings,
    picks: &[&str],
    source: &mut Source,
    warnings: &mut Vec<Problem>,
) -> Result<()> {
    let remedy = "Correct it in the model's import settings.";
    settings.check().map_err(|clause| Problem::new("T0440", clause, remedy))?;
    // Before any pick, since one file's settings serve all that it holds.
    hide::check(scene, &settings.hide, warnings);

    roles::mark(scene);
    collapse::fold_nested(scene);
    let mut atlas = settings.atlas.as_ref();
    for &name in picks {
        match settings.variants.get(name) {
            Some(variant) => atlas = Some(variant),
            None => pick::take(scene, name, settings, warnings)?,
        }
    }
    hide::apply(scene, &settings.hide, picks);
    roles::settle(scene);
    collapse::merge_copies(scene);
    sweep::unused(scene);

    if let Some(path) = atlas {
        atlas::bind(scene, path, source, warnings)?;
        sweep::unused(scene);
    }
    let misfits = cuts::apply(scene, &settings.clips);
    // A pick has only the takes that move it.
    if picks.is_empty() {
        warnings.extend(misfits);
    }
    placement::apply(scene, settings)?;
    if settings.flat_shading {
        shade_flat(scene);
    }
    lods::generate(scene, settings.lods);
    advice::warn_of_flaws(scene, warnings);
    Ok(())
}

/// With no normals, glTF shades each triangle as a plane, in whatever pose it is.
fn shade_flat(scene: &mut Scene) {
    for primitive in scene.meshes.iter_mut().flat_map(|mesh| &mut mesh.primitives) {
        primitive.normals.clear();
        primitive.tangents.clear();
        primitive.morphs.iter_mut().for_each(|morph| morph.normals.clear());
    }
}
