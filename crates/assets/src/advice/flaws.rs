//! Warns of what is valid in a model, but will not look as its artist meant.

use std::collections::BTreeSet;

use glam::Vec3;

use super::placement::displacement;
use super::rounded;
use crate::prepare::list;
use crate::problem::Problem;
use crate::scene::{Mesh, Primitive, Scene, Topology};
use crate::slots;

/// The longest side that every GPU with WebGPU takes, in pixels.
const MAX_SIDE: usize = 8192;
/// Beyond this side, one texture takes hundreds of MiB.
const HUGE_SIDE: usize = 4096;

pub(crate) fn warn_of_flaws(scene: &Scene, warnings: &mut Vec<Problem>) {
    let drawn: BTreeSet<usize> = scene.drawn().filter_map(|(_, node, _)| node.mesh).collect();
    let mut check = |code, what: &str, remedy: &str, is_flawed: &dyn Fn(&Mesh) -> bool| {
        let flawed = drawn.iter().map(|&mesh| &scene.meshes[mesh]).filter(|mesh| is_flawed(mesh));
        let names: Vec<&str> = flawed
            .map(|it| if it.name.is_empty() { "a mesh with no name" } else { &it.name })
            .collect();
        if !names.is_empty() {
            warnings.push(Problem::new(code, format!("{what}: {}", list(&names)), remedy));
        }
    };
    check(
        "T0446",
        "these meshes have a texture and no UVs to place it by",
        "Unwrap them, and export with UVs.",
        &|mesh| faces(mesh).any(|primitive| lacks_uvs(scene, primitive)),
    );
    check(
        "T0447",
        "most triangles of these meshes have no area",
        "Merge their vertices by distance, and export again.",
        &is_degenerate,
    );
    check(
        "T0448",
        "these meshes are inside out, so their near sides are not drawn",
        "Apply any negative scale, recalculate their normals, and export again.",
        &|mesh| is_inside_out(scene, mesh),
    );

    for image in &scene.images {
        let Ok(size) = imagesize::blob_size(&image.bytes) else { continue };
        let (name, width, height) = (&image.name, size.width, size.height);
        let cost = match width.max(height) {
            side if side <= HUGE_SIDE => continue,
            ..=MAX_SIDE => format!("takes {} MiB of GPU memory", (width * height * 16 / 3) >> 20),
            _ => "is more than many GPUs can hold".to_owned(),
        };
        let cause = format!("the texture \"{name}\" is {width} by {height} pixels, which {cost}");
        warnings.push(Problem::new(
            "T0449",
            cause,
            format!("Scale it down to {HUGE_SIDE} pixels or fewer."),
        ));
    }

    if let Some(distance) = scene.bounds().and_then(|(min, max)| displacement(min, max)) {
        let cause = format!(
            "the model lies {} m from its origin, so it shows that far from its entity",
            rounded(distance, 3)
        );
        let remedy = "Set \"baseAtOrigin\" to true in its import settings, unless it is a piece of a larger scene.";
        warnings.push(Problem::new("T0450", cause, remedy));
    }
}

fn faces(mesh: &Mesh) -> impl Iterator<Item = &Primitive> {
    mesh.primitives.iter().filter(|it| it.topology == Topology::Triangles)
}

/// Each triangle's first vertex, and its normal at twice its area.
fn areas(primitive: &Primitive) -> impl Iterator<Item = (usize, Vec3)> {
    primitive.indices.as_chunks::<3>().0.iter().map(|triangle| {
        let [a, b, c] = triangle.map(|index| primitive.positions[index as usize]);
        (triangle[0] as usize, (b - a).cross(c - a))
    })
}

fn lacks_uvs(scene: &Scene, primitive: &Primitive) -> bool {
    let mut is_textured = false;
    if let Some(material) = primitive.material {
        slots::visit(&scene.materials[material], &mut |_, _| is_textured = true);
    }
    is_textured && primitive.uvs.is_empty()
}

/// A morph may be what opens them.
fn is_degenerate(mesh: &Mesh) -> bool {
    let balance: i64 =
        faces(mesh).flat_map(areas).map(|(_, area)| if area == Vec3::ZERO { 1 } else { -1 }).sum();
    mesh.morph_names.is_empty() && balance > 0
}

/// Whether most of its one-sided surface winds against its own normals. A room or a sky, which is
/// meant to be seen from within, has both turned.
fn is_inside_out(scene: &Scene, mesh: &Mesh) -> bool {
    let is_two_sided =
        |material: usize| scene.materials[material].get("doubleSided") == Some(&true.into());
    let shaded =
        faces(mesh).filter(|it| !it.normals.is_empty() && !it.material.is_some_and(is_two_sided));
    let (mut along, mut whole) = (0.0, 0.0);
    for primitive in shaded {
        for (vertex, area) in areas(primitive) {
            along += area.dot(primitive.normals[vertex]);
            whole += area.length();
        }
    }
    along < whole * -0.5
}
