//! What the names of nodes say, by the conventions of modelling tools and other engines.

use crate::scene::{Node, Scene};

const SEPARATORS: [char; 4] = ['_', '-', ' ', '.'];

/// The name of a node, or else that of its mesh.
pub(super) fn label<'a>(scene: &'a Scene, node: &'a Node) -> &'a str {
    match node.mesh {
        Some(mesh) if node.name.is_empty() => &scene.meshes[mesh].name,
        _ => &node.name,
    }
}

/// A name without the `.001` or `_1` by which a tool tells a copy from its original.
pub(super) fn stem(name: &str) -> &str {
    let rest = name.trim_end_matches(|it: char| it.is_ascii_digit());
    rest.strip_suffix(SEPARATORS).filter(|_| rest.len() < name.len()).unwrap_or(name)
}

/// `Rock_LOD1` and `Rock_lod_1.001` are level 1 of `Rock`.
pub(super) fn level_of_detail(name: &str) -> Option<(&str, u8)> {
    fn split(name: &str) -> Option<(&str, u8)> {
        let rest = name.trim_end_matches(|it: char| it.is_ascii_digit());
        let level = name[rest.len()..].parse().ok()?;
        let rest = rest.strip_suffix('_').unwrap_or(rest);
        let (subject, marker) = rest.split_at_checked(rest.len().checked_sub(3)?)?;
        let subject = subject.strip_suffix(SEPARATORS).or(subject.is_empty().then_some(""))?;
        marker.eq_ignore_ascii_case("lod").then_some((subject, level))
    }
    // The stem comes second, since the 1 of `LOD_1` is no copy's number.
    split(name).or_else(|| split(stem(name)))
}

/// `UCX_Rock_01` is a collider of `Rock_01`, or of `Rock`: this gives the former.
pub(super) fn collider_of(name: &str) -> Option<&str> {
    let (marker, subject) = name.split_at_checked(4)?;
    let markers = ["UCX_", "UBX_", "USP_", "UCP_"];
    markers.iter().any(|it| marker.eq_ignore_ascii_case(it)).then_some(subject)
}

/// A name without its level of detail.
pub(super) fn subject(name: &str) -> &str {
    level_of_detail(name).map_or(name, |(subject, _)| subject)
}

/// Whether `name` is `family` followed by another word, as `Knight_Head` is of `Knight`.
pub(super) fn is_of(name: &str, family: &str) -> bool {
    name.strip_prefix(family).is_some_and(|rest| rest.starts_with(SEPARATORS))
}

/// A name without its last word.
pub(super) fn family(name: &str) -> Option<&str> {
    Some(name.rsplit_once(SEPARATORS)?.0)
}

/// Whether `name` is `pattern`, in which each `*` stands for any text.
pub fn fits(name: &str, pattern: &str) -> bool {
    let Some((first, others)) = pattern.split_once('*') else { return name == pattern };
    let (middle, last) = others.rsplit_once('*').unwrap_or(("", others));
    let inner = name.strip_prefix(first).and_then(|rest| rest.strip_suffix(last));
    let after = |inner| {
        middle.split('*').try_fold(inner, |rest: &str, piece| Some(rest.split_once(piece)?.1))
    };
    inner.and_then(after).is_some()
}

/// The words of a name, in lower case and without its numbers: `JumpStart_01` is `jump`, `start`.
pub(crate) fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut follows_lower = false;
    for letter in name.chars() {
        if !letter.is_alphabetic() || (follows_lower && letter.is_uppercase()) {
            spaced.push(' ');
        }
        spaced.extend(letter.to_lowercase().filter(|it| it.is_alphabetic()));
        follows_lower = letter.is_lowercase();
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}

/// Names for a message, cut short if they are many.
pub(crate) fn list(names: &[&str]) -> String {
    const MOST: usize = 40;
    match names.split_at_checked(MOST) {
        Some((first, rest @ [_, ..])) => format!("{} and {} more", first.join(", "), rest.len()),
        _ => names.join(", "),
    }
}
