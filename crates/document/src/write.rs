//! The canonical form of documents. Whatever a schema does not know or accept is written as it
//! was read, so saving loses nothing.
//!
//! A component takes one line. With a line for each field, a field that left or returned to its
//! default would also move the comma of its neighbour; this way one changed value is one changed
//! line. What changes the shape of the data takes more: a new component or override, or a list
//! that grows or shrinks and is too long for one line. A component with a list of records, such as
//! a state machine, would be unreadable on one line, and is spread.

use serde_json::{Map, Value};
use trefoil_core::{Diagnostic, Registry, Schema};

use crate::definition::Definition;
use crate::flatten::Prefabs;
use crate::import::ImportRules;
use crate::layout::Printer;
use crate::link::link;
use crate::migrate::MIGRATIONS;
use crate::model::{Components, Entity, Kind, Project, Scene};
use crate::problem::Problems;
use crate::references::component;
use crate::source::Source;
use crate::{read, validate};

/// Contexts, their settings, actions and bindings: each binding gets a line.
const INPUT_LEVELS: usize = 4;

/// The canonical text of a file, with its warnings. No text is given for a file whose own
/// content has an error, since its author has yet to say what it means. Other files are not read.
pub fn format(
    source: Source,
    kind: Kind,
    registry: &Registry,
) -> (Option<String>, Vec<Diagnostic>) {
    let written = match kind {
        Kind::Project => read::project(source, MIGRATIONS).map(|(project, mut problems)| {
            validate::input(&project, &mut problems);
            validate::quality(&project, &mut problems);
            (project.write(), problems)
        }),
        Kind::Import => ImportRules::read(source, MIGRATIONS, &|_, _| Ok(()))
            .map(|rules| (rules.write(), Problems::default())),
        Kind::Definition(kind) => Definition::read(source, kind)
            .map(|definition| (definition.write(), Problems::default())),
        _ => read::scene(source, kind, MIGRATIONS).map(|(scene, mut problems)| {
            validate::components(&scene, registry, &mut problems);
            link(&scene, &Prefabs::new(), registry, &mut problems);
            (scene.write(registry), problems)
        }),
    };
    match written {
        Ok((text, problems)) => ((problems.errors() == 0).then_some(text), source.locate(problems)),
        Err(errors) => (None, errors),
    }
}

impl Project {
    /// The canonical text.
    pub fn write(&self) -> String {
        let mut out = begin(Kind::Project);
        optional(&mut out, "id", &self.id);
        optional(&mut out, "name", &self.name);
        optional(&mut out, "note", &self.note);
        out.key("startLevel").string(&self.start_level);
        if let Some(input) = &self.input {
            out.key("input").spread(input, INPUT_LEVELS);
        }
        let quality = trefoil_quality::overrides::canonical(&self.quality);
        if !quality.is_null() && quality.as_object().is_none_or(|tiers| !tiers.is_empty()) {
            out.key("quality").spread(&quality, 1);
        }
        out.close('}');
        out.finish()
    }
}

impl Scene {
    /// The canonical text.
    pub fn write(&self, registry: &Registry) -> String {
        let texts = Vec::from_iter(self.entities.iter().map(|it| entity_text(it, registry)));
        scene_text(self, &Vec::from_iter(texts.iter().map(String::as_str)))
    }
}

/// The file of `scene`, with these texts of [`entity_text`] for its entities.
pub(crate) fn scene_text(scene: &Scene, entities: &[&str]) -> String {
    let mut out = begin(scene.kind);
    optional(&mut out, "id", &scene.id);
    optional(&mut out, "name", &scene.name);
    optional(&mut out, "note", &scene.note);
    out.key("entities").open('[');
    out.parts(entities);
    out.close(']');
    out.close('}');
    out.finish()
}

/// One entity, indented as it is in a file.
pub(crate) fn entity_text(entity: &Entity, registry: &Registry) -> String {
    let mut out = Printer::nested(2);
    write_entity(&mut out, entity, registry);
    out.into_part()
}

pub(crate) fn begin(kind: Kind) -> Printer {
    let mut out = Printer::default();
    out.open('{');
    out.key("kind").string(kind.name());
    out.key("version").spread(&MIGRATIONS.version().into(), 0);
    out
}

pub(crate) fn optional(out: &mut Printer, key: &str, text: &str) {
    if !text.is_empty() {
        out.key(key).string(text);
    }
}

/// `id` and `components` are always written, so the keys between them come and go with their commas.
fn write_entity(out: &mut Printer, entity: &Entity, registry: &Registry) {
    out.open('{');
    out.key("id").string(&entity.id);
    optional(out, "name", &entity.name);
    optional(out, "note", &entity.note);
    for (key, text) in [("parent", &entity.parent), ("prefab", &entity.prefab)] {
        if let Some(text) = text {
            out.key(key).string(text);
        }
    }
    // On an instance a default is a value like any other: it hides that of the prefab.
    let keep_defaults = entity.prefab.is_some();
    write_components(out.key("components"), &entity.components, registry, keep_defaults);
    if !entity.overrides.is_empty() {
        let mut overrides: Vec<_> = entity.overrides.iter().collect();
        overrides.sort_by_key(|&(child, _)| child);
        out.key("overrides").open('{');
        for (child, components) in overrides {
            match components {
                Value::Object(components) => {
                    write_components(out.key(child), components, registry, true);
                }
                other => out.key(child).spread(other, 0),
            }
        }
        out.close('}');
    }
    out.close('}');
}

/// The engine's components come in the order it declares them, and all others by name, so the
/// order depends neither on how scripts import each other nor on whether they are there.
fn write_components(
    out: &mut Printer,
    components: &Components,
    registry: &Registry,
    keep_defaults: bool,
) {
    let built_in = registry.schemas().len() - registry.scripted().len();
    let rank = |name| registry.id(name).map_or(built_in, |id| id.index().min(built_in));
    let mut sorted: Vec<_> = components.iter().collect();
    sorted.sort_by_key(|&(name, _)| (rank(name), name));
    out.open('{');
    for (name, value) in sorted {
        match (component(registry, name), value) {
            (Some(schema), Value::Object(fields)) => {
                write_fields(out.key(name), &canonical(schema, fields, keep_defaults).into());
            }
            _ => out.key(name).spread(value, 0),
        }
    }
    out.close('}');
}

/// On one line, unless a field is a list of records: then each field and each record has its own.
fn write_fields(out: &mut Printer, component: &Value) {
    let is_table = |field: &Value| field.get(0).is_some_and(Value::is_object);
    let Some(fields) = component.as_object().filter(|fields| fields.values().any(is_table)) else {
        return out.spread(component, 0);
    };
    out.open('{');
    for (name, value) in fields {
        out.key(name).spread(value, usize::from(is_table(value)));
    }
    out.close('}');
}

fn canonical(
    schema: &Schema,
    given: &Map<String, Value>,
    keep_defaults: bool,
) -> Map<String, Value> {
    let known = schema.fields.iter().filter_map(|field| {
        let value = given.get(&field.name)?;
        let value = if field.accepts(value) { field.kind.canonical(value) } else { value.clone() };
        (keep_defaults || value != field.default).then(|| (field.name.clone(), value))
    });
    let unknown = given.iter().filter(|(name, _)| schema.field(name).is_none());
    known.chain(unknown.map(|(name, value)| (name.clone(), value.clone()))).collect()
}
