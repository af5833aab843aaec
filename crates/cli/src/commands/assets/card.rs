//! One imported file, in words.

use trefoil_assets::Report;
use trefoil_assets::advice::Suggestion;
use trefoil_rig::Bone;
use trefoil_workspace::{Asset, Content};

use crate::terminal::count;
use crate::text::{grouped, row, some_of};

/// All that is known of it, and what could be done with it.
pub fn lines(asset: &Asset, is_dry_run: bool) -> Vec<String> {
    let mut lines = vec![format!("{}: {}", asset.path, summary(&asset.content))];
    let mut add = |label: &str, items: &[String]| {
        lines.extend((!items.is_empty()).then(|| row(label, 12, items, ", ")));
    };
    if let Content::Model(model) = &asset.content {
        describe(&model.report, &mut add);
    }
    let (copied, replaced, wrote) = if is_dry_run {
        ("Would copy", "To replace", "Would write")
    } else {
        ("Copied", "Replaced", "Wrote")
    };
    add("Accepted", &asset.accepted);
    add(copied, &asset.copied);
    add(replaced, &asset.replaced);
    add(wrote, &asset.written);
    add("Clips from", asset.clips_from.as_slice());
    if asset.copied.is_empty() && asset.replaced.is_empty() && asset.written.is_empty() {
        add("Unchanged", &["it is in the project already".to_owned()]);
    }
    for warning in &asset.warnings {
        let text = format!("{}: {} {}", warning.code, warning.cause, warning.remedy);
        lines.push(row("Warning", 12, text.split(' '), " "));
    }
    if let Content::Model(model) = &asset.content
        && !model.suggestions.is_empty()
    {
        lines.push("\nSuggestions".to_owned());
        lines.extend(
            model.suggestions.iter().map(|it| row(&flag(it), 20, it.message.split(' '), " ")),
        );
    }
    lines
}

/// What accepts a suggestion; its kind alone if it only informs.
pub fn flag(suggestion: &Suggestion) -> String {
    let flag = if suggestion.settings.is_empty() { "" } else { "--accept " };
    format!("{flag}{}", suggestion.kind)
}

/// What it is, on one line.
pub fn summary(content: &Content) -> String {
    let report = match content {
        Content::Model(model) => &model.report,
        Content::Media(facts) => return facts.to_string(),
        Content::Font => return "font".to_owned(),
    };
    let kind = match (report.vertices > 0, report.humanoid, report.bone_nodes > 0) {
        (false, true, _) => "humanoid skeleton",
        (false, _, true) => "skeleton",
        (true, true, _) => "humanoid",
        (true, _, true) => "rigged model",
        _ => "model",
    };
    let mut parts = vec![kind.to_owned()];
    if report.vertices > 0 {
        parts.extend([count(report.triangles, "triangle"), size(report)]);
    }
    parts.extend((!report.clips.is_empty()).then(|| count(report.clips.len(), "clip")));
    parts.join(", ")
}

fn size(report: &Report) -> String {
    let size = (report.bounds.max - report.bounds.min).to_array();
    // Three figures of the longest side.
    let longest = size.into_iter().fold(1e-6, f32::max);
    let decimals = (2.0 - longest.log10().floor()).max(0.0) as usize;
    format!("{} m", size.map(|side| format!("{side:.decimals$}")).join(" × "))
}

fn describe(report: &Report, add: &mut impl FnMut(&str, &[String])) {
    let counted = |all: &[(usize, &str)]| -> Vec<String> {
        all.iter().filter(|it| it.0 > 0).map(|&(number, noun)| count(number, noun)).collect()
    };
    let mut mesh =
        counted(&[(report.materials, "material"), (report.morph_targets, "morph target")]);
    if report.vertices > 0 {
        mesh.insert(0, format!("{} vertices", grouped(report.vertices)));
    }
    add("Mesh", &mesh);
    if report.lod_triangles.len() > 1 {
        add(
            "Detail",
            &Vec::from_iter(report.lod_triangles.iter().map(|&it| count(it, "triangle"))),
        );
    }
    let textures = report.textures.iter().map(|texture| match texture.size {
        Some([width, height]) => {
            format!("{} ({width} × {height} {})", texture.name, texture.format)
        }
        None => format!("{} ({})", texture.name, texture.format),
    });
    add("Textures", &Vec::from_iter(textures));
    add("Skeleton", &counted(&[(report.bone_nodes, "bone"), (report.joints, "skinned joint")]));
    if let Some(map) = &report.humanoid_map {
        add("Humanoid", &[format!("{} mapped", count(map.bones.len(), "bone"))]);
        add("Not found", &bone_names(map.missing.iter().copied()));
        add("Not mapped", &some_of(&map.unmapped, 12));
    }
    let clips = report.clips.iter().map(|clip| {
        format!("{} ({:.2} s)", clip.played_as.as_ref().unwrap_or(&clip.name), clip.duration)
    });
    add("Clips", &Vec::from_iter(clips));
}

/// Thirty finger bones would drown the rest, so they are only counted.
pub fn bone_names(bones: impl IntoIterator<Item = Bone>) -> Vec<String> {
    let (fingers, body): (Vec<_>, Vec<_>) =
        bones.into_iter().partition(|&it| it >= Bone::LeftThumb1);
    let fingers = (!fingers.is_empty()).then(|| count(fingers.len(), "finger bone"));
    body.iter().map(Bone::to_string).chain(fingers).collect()
}
