//! Finds out whether a text is cut short. ufbx takes its end for the end of the scene, wherever it
//! comes.

use crate::problem::{Problem, Result};

pub(super) fn is_whole_fbx(text: &str) -> bool {
    // Every other piece between quotes is a name, which may hold braces.
    let lines = text.lines().filter(|line| !line.trim_start().starts_with(';'));
    let code = lines.flat_map(|line| line.split('"').step_by(2));
    let depth: isize =
        code.map(|it| it.matches('{').count() as isize - it.matches('}').count() as isize).sum();
    let is_before_version_6 = !text.contains("Objects:") && text.contains("Model:");
    let is_connected = text.split_once("Connections:").is_some_and(|(_, rest)| rest.contains('}'));
    depth <= 0 && (is_connected || is_before_version_6)
}

/// OBJ marks no end. But a cut nearly always falls inside a line, and exporters end with a face.
pub(super) fn check_obj(text: &str) -> Result<()> {
    let words: Vec<&str> = open_line(text).split_whitespace().collect();
    let parts = |corner: &str| corner.split('/').filter(|it| !it.is_empty()).count();
    let is_cut = match words[..] {
        ["f", first, _, .., last] => parts(last) < parts(first),
        ["f" | "v" | "vt" | "vn", ..] => true,
        _ => false,
    };
    if is_cut {
        return Err(Problem::corrupt("the OBJ file is cut short"));
    }
    if !text.lines().any(|line| matches!(line.split_whitespace().next(), Some("f" | "l" | "p"))) {
        return Err(Problem::corrupt(
            "the OBJ file has no faces: it is cut short, or a point cloud",
        ));
    }
    Ok(())
}

/// A text that stops on a plausible face, with vertices left over, is suspect.
pub(super) fn doubt_obj(text: &str, parsed: &ufbx::Scene) -> Option<Problem> {
    if !open_line(text).starts_with('f') {
        return None;
    }
    let listed = text.lines().filter(|line| line.split_whitespace().next() == Some("v")).count();
    let firsts = parsed.meshes.iter().flat_map(|mesh| &mesh.vertex_first_index);
    let unused = listed.saturating_sub(firsts.filter(|&&corner| corner != u32::MAX).count());
    (unused > 0).then(|| {
        Problem::new(
            "T0426",
            format!("the OBJ file may be cut short: its last line has no end, and {unused} vertices are in no face"),
            "If part of the model is missing, copy or download it again.",
        )
    })
}

/// What follows the last line feed.
fn open_line(text: &str) -> &str {
    text.rsplit('\n').next().unwrap_or_default()
}
