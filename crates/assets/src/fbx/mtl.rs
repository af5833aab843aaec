//! Gathers the material libraries of an OBJ, and reads what ufbx misreads in them.

use std::borrow::Cow;

use super::load::text;
use super::seek;
use crate::problem::{Problem, Result};
use crate::source::{Source, beside};

/// How many `mtllib` lines, and names on a line, are followed.
const MAX_LIBRARIES: usize = 64;

/// The text of them all. One that is missing is a warning.
pub(super) fn gather(
    path: &str,
    obj: &str,
    source: &mut Source,
    warnings: &mut Vec<Problem>,
) -> String {
    let mut lines: Vec<&str> = Vec::new();
    for line in obj.lines().filter_map(|line| line.trim_start().strip_prefix("mtllib")) {
        let names = line.split(" #").next().unwrap_or(line).trim().trim_matches('"');
        if !names.is_empty() && !lines.contains(&names) && lines.len() < MAX_LIBRARIES {
            lines.push(names);
        }
    }
    // Renaming a model and its library leaves the old name inside the model.
    let namesake = format!("{}.mtl", seek::stem(seek::file_name(path)));
    if lines.is_empty() && obj.contains("usemtl") {
        lines.push(&namesake);
    }
    let mut library = String::new();
    for names in lines {
        match libraries(path, names, &namesake, source) {
            Ok(found) if found.is_empty() => {
                let cause = format!("its material library \"{names}\" is not beside it");
                warnings.push(unusable(&cause));
            }
            Ok(found) if !found.contains("newmtl") && obj.contains("usemtl") => {
                warnings.push(unusable(&format!("\"{names}\" defines no material")));
            }
            Ok(found) => library += &named(&found, "newmtl"),
            Err(problem) => warnings.push(problem),
        }
    }
    library
}

/// Gives a name to each `keyword` line that has none, as Blender 2.6 writes its default material.
/// ufbx would refuse the whole library, and give those faces the mesh's first material.
pub(super) fn named<'a>(text: &'a str, keyword: &str) -> Cow<'a, str> {
    let is_bare = |line: &str| line.trim() == keyword;
    if !text.lines().any(is_bare) {
        return text.into();
    }
    let name = |line: &'a str| [line, if is_bare(line) { " (unnamed)\n" } else { "\n" }];
    text.lines().map(str::trim_end).flat_map(name).collect::<String>().into()
}

/// Spaces separate names by the specification, but far more often they are part of one.
fn libraries(path: &str, names: &str, namesake: &str, source: &mut Source) -> Result<String> {
    let mut fetch = |written: &str| -> Result<String> {
        let written = written.replace('\\', "/");
        let name = seek::file_name(&written);
        let mut places = vec![&*written, name];
        let lower_case = name.to_lowercase();
        places.push(&lower_case);
        places.dedup();
        for place in places.into_iter().filter_map(|it| beside(path, it)) {
            if let Some(bytes) = source.probe(&place)? {
                return Ok(text(&bytes).into_owned() + "\n");
            }
        }
        Ok(String::new())
    };
    let mut found = fetch(names)?;
    if found.is_empty() && names.contains(".mtl ") {
        let each = names.split_whitespace().take(MAX_LIBRARIES);
        found = each.map(&mut fetch).collect::<Result<_>>()?;
    }
    if found.is_empty() { fetch(namesake) } else { Ok(found) }
}

/// The options of a `map_` statement, and its file. After an option, ufbx keeps only the last word
/// of a name that has spaces.
pub(super) fn statement(texture: &ufbx::Texture) -> Option<(&str, &str)> {
    let all: &str = &texture.element.props.find_prop("obj|args")?.value_str;
    let (mut rest, mut option) = (all, "");
    while let Some((word, after)) = rest.split_once(char::is_whitespace) {
        let is_value = matches!(word, "on" | "off") || word.parse::<f32>().is_ok();
        match option {
            "-imfchan" | "-type" => option = "",
            _ if is_value && !option.is_empty() => {}
            _ if word.starts_with('-') => option = word,
            _ => break,
        }
        rest = after.trim_start();
    }
    Some(all.split_at(all.len() - rest.len()))
}

pub(super) fn unusable(cause: &str) -> Problem {
    Problem::new(
        "T0422",
        format!("{cause}, so the model is plain grey"),
        "Copy the MTL file that came with the model into the same folder.",
    )
}
