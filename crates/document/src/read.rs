//! From parsed JSON to a [`Project`] or a [`Scene`]. Checks the outline of a file only; what is
//! inside components is for [`crate::validate`].
//!
//! Reading goes on past a fault so that all faults are found at once, and an unreadable entity
//! keeps its place in the list so that indices still match the file.

use serde_json::{Map, Value};
use trefoil_core::Diagnostic;

use crate::code;
use crate::migrate::Migrations;
use crate::model::{Entity, Kind, Project, Scene};
use crate::problem::{At, ENTITIES, Problems, suggest};
use crate::source::{Comment, Source};

const PROJECT_KEYS: &[&str] =
    &["kind", "version", "id", "name", "note", "startLevel", "input", "quality"];
const SCENE_KEYS: &[&str] = &["kind", "version", "id", "name", "note", "entities"];
const ENTITY_KEYS: &[&str] = &["id", "name", "note", "parent", "prefab", "components", "overrides"];

impl Project {
    /// Reads `project.json`. Succeeds only if writing the result would lose nothing.
    pub fn read(source: Source, migrations: Migrations) -> Result<Project, Vec<Diagnostic>> {
        let (project, problems) = project(source, migrations)?;
        whole(source, project, problems)
    }
}

impl Scene {
    /// Reads a level or a prefab. Succeeds only if writing the result would lose nothing.
    pub fn read(
        source: Source,
        kind: Kind,
        migrations: Migrations,
    ) -> Result<Scene, Vec<Diagnostic>> {
        let (scene, problems) = scene(source, kind, migrations)?;
        whole(source, scene, problems)
    }
}

pub(crate) fn whole<T>(
    source: Source,
    document: T,
    problems: Problems,
) -> Result<T, Vec<Diagnostic>> {
    match problems.errors() {
        0 => Ok(document),
        _ => Err(source.locate(problems)),
    }
}

/// As much of a project as can be read, and what is wrong with the rest.
pub(crate) fn project(
    source: Source,
    migrations: Migrations,
) -> Result<(Project, Problems), Vec<Diagnostic>> {
    let (file, comments) = open(source, Kind::Project, migrations)?;
    let mut problems = Problems::default();
    let mut project = Project::default();
    require(&file, "startLevel", "scenes/main.level.json", &At::Root, &mut problems);
    for (key, value) in file {
        let at = At::Root.key(&key);
        match key.as_str() {
            "id" => project.id = text(value, &at, &mut problems),
            "name" => project.name = text(value, &at, &mut problems),
            "note" => project.note = text(value, &at, &mut problems),
            "startLevel" => project.start_level = text(value, &at, &mut problems),
            "input" => project.input = Some(value).filter(|input| !input.is_null()),
            "quality" => project.quality = value,
            _ => unknown_key(&key, "A project", PROJECT_KEYS, &at, &mut problems),
        }
    }
    for comment in comments {
        append(&mut project.note, &comment.text);
    }
    Ok((project, problems))
}

/// As much of a scene as can be read, and what is wrong with the rest.
pub(crate) fn scene(
    source: Source,
    kind: Kind,
    migrations: Migrations,
) -> Result<(Scene, Problems), Vec<Diagnostic>> {
    let (file, comments) = open(source, kind, migrations)?;
    let mut problems = Problems::default();
    let mut scene = Scene::new(kind);
    for (key, value) in file {
        let at = At::Root.key(&key);
        match (key.as_str(), value) {
            ("id", value) => scene.id = text(value, &at, &mut problems),
            ("name", value) => scene.name = text(value, &at, &mut problems),
            ("note", value) => scene.note = text(value, &at, &mut problems),
            ("entities", Value::Array(list)) => {
                let read = |(index, value)| entity(value, &ENTITIES.index(index), &mut problems);
                scene.entities = list.into_iter().enumerate().map(read).collect();
            }
            ("entities", other) => wrong_type(&other, "a list", &at, &mut problems),
            _ => unknown_key(&key, "A level or prefab", SCENE_KEYS, &at, &mut problems),
        }
    }
    for comment in comments {
        match comment.entity.and_then(|index| scene.entities.get_mut(index)) {
            Some(entity) => append(&mut entity.note, &comment.text),
            None => append(&mut scene.note, &comment.text),
        }
    }
    Ok((scene, problems))
}

/// A file's members, and its comments.
type Opened = (Map<String, Value>, Vec<Comment>);

/// Parses a file and brings it to the current version; `kind` and `version` are taken out.
pub(crate) fn open(
    source: Source,
    kind: Kind,
    migrations: Migrations,
) -> Result<Opened, Vec<Diagnostic>> {
    let parsed = source.parse()?;
    let mut problems = Problems::default();
    let Value::Object(mut file) = parsed.value else {
        wrong_type(&parsed.value, "an object", &At::Root, &mut problems);
        return Err(source.locate(problems));
    };
    let upgraded = migrations.upgrade(&mut file, &mut problems);
    let found = file.shift_remove("kind");
    if found.as_ref().and_then(Value::as_str) != Some(kind.name()) {
        problems.error(code::KIND, &At::Root.key("kind"), || {
            let found = found.map_or("missing".to_owned(), |found| found.to_string());
            let (article, wanted) = (if kind == Kind::Import { "an" } else { "a" }, kind.name());
            (
                format!("\"kind\" is {found}, but {article} {wanted} is needed here."),
                format!("Write \"kind\": \"{wanted}\", or use another file."),
            )
        });
    } else if upgraded {
        return Ok((file, parsed.comments));
    }
    Err(source.locate(problems))
}

pub(crate) fn entity(value: Value, at: &At, problems: &mut Problems) -> Entity {
    let mut entity = Entity::default();
    let Value::Object(entries) = value else {
        wrong_type(&value, "an object", at, problems);
        return entity;
    };
    require(&entries, "id", "any unique text", at, problems);
    for (key, value) in entries {
        let at = at.key(&key);
        match (key.as_str(), value) {
            ("parent" | "prefab", Value::Null) => {}
            ("id", value) => entity.id = text(value, &at, problems),
            ("name", value) => entity.name = text(value, &at, problems),
            ("note", value) => entity.note = text(value, &at, problems),
            ("parent", Value::String(id)) => entity.parent = Some(id),
            ("prefab", Value::String(path)) => entity.prefab = Some(path),
            ("components", Value::Object(map)) => entity.components = map,
            ("overrides", Value::Object(map)) => entity.overrides = map,
            ("parent" | "prefab", other) => wrong_type(&other, "text in quotes", &at, problems),
            ("components" | "overrides", other) => wrong_type(&other, "an object", &at, problems),
            _ => unknown_key(&key, "An entity", ENTITY_KEYS, &at, problems),
        }
    }
    entity
}

pub(crate) fn text(value: Value, at: &At, problems: &mut Problems) -> String {
    match value {
        Value::String(text) => text,
        Value::Null => String::new(),
        other => {
            wrong_type(&other, "text in quotes", at, problems);
            String::new()
        }
    }
}

fn require(map: &Map<String, Value>, key: &str, example: &str, at: &At, problems: &mut Problems) {
    if map.get(key).is_none_or(|value| value.is_null() || value == "") {
        problems.error(code::SHAPE, &at.key(key), || {
            (format!("{key:?} is missing or empty."), format!("Write {key:?}: {example:?}."))
        });
    }
}

pub(crate) fn wrong_type(found: &Value, wanted: &str, at: &At, problems: &mut Problems) {
    let found = match found {
        Value::Null => "null",
        Value::Bool(_) => "true or false",
        Value::Number(_) => "a number",
        Value::String(_) => "text",
        Value::Array(_) => "a list",
        Value::Object(_) => "an object",
    };
    problems.error(code::SHAPE, at, || {
        let subject = match at {
            At::Root => "The file".to_owned(),
            At::Key(_, key) => format!("{key:?}"),
            At::Index(_, index) => format!("Entry {} of the list", index + 1),
        };
        (format!("{subject} is {found}, not {wanted}."), format!("Write it as {wanted}."))
    });
}

fn unknown_key(key: &str, owner: &str, known: &[&str], at: &At, problems: &mut Problems) {
    problems.error(code::UNKNOWN_KEY, at, || {
        let otherwise = format!("The keys are {}.", known.join(", "));
        (format!("{owner} has no key {key:?}."), suggest(key, known.iter().copied(), &otherwise))
    });
}

pub(crate) fn append(note: &mut String, comment: &str) {
    if !note.is_empty() {
        note.push('\n');
    }
    note.push_str(comment);
}
