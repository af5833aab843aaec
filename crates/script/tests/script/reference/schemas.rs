//! Writes the engine's schemas and calls as Markdown.

use serde_json::{Value, json};
use trefoil_core::{Call, Field, Kind, Registry, Returns, Role, Schema};

use super::pages::{code, table};

/// By name.
pub fn of_role(registry: &Registry, role: Role) -> Vec<&Schema> {
    let mut schemas: Vec<_> = registry.schemas().iter().filter(|it| it.role == role).collect();
    schemas.sort_by_key(|schema| &schema.name);
    schemas
}

pub fn section(schema: &Schema) -> String {
    let notes = [
        (true, schema.doc.trim()),
        (schema.internal, "Only the engine adds and removes it."),
        (schema.view_only, "It affects only the picture, and is not in the hash."),
    ];
    let doc: Vec<_> = notes.iter().filter(|note| note.0).map(|note| note.1).collect();
    let rows = schema.fields.iter().flat_map(|field| rows(&field.name, field));
    let fields = table(&["Field", "Kind", "Default", "Meaning"], rows);
    format!("## {}\n\n{}\n\n{fields}", schema.name, doc.join(" ").replace("\n ", "\n"))
}

/// A field's row, and then those of the records inside it.
fn rows(path: &str, field: &Field) -> Vec<Vec<String>> {
    let (inside, suffix) = match &field.kind {
        Kind::List { item } => (&**item, "[]"),
        kind => (kind, ""),
    };
    let mut found = vec![row(path, field)];
    if let Kind::Record { fields } = inside {
        found.extend(fields.iter().flat_map(|it| rows(&format!("{path}{suffix}.{}", it.name), it)));
    }
    found
}

fn row(path: &str, field: &Field) -> Vec<String> {
    let notes = [
        Some(kind(&json!(field.kind))),
        field.unit.clone(),
        field.min.map(|min| format!("from {min}")),
        field.max.map(|max| format!("up to {max}")),
        field.read_only.then(|| "read-only".to_owned()),
    ];
    let notes: Vec<_> = notes.into_iter().flatten().collect();
    let doc: Vec<_> = field.doc.split_whitespace().collect();
    vec![format!("`{path}`"), notes.join(", "), format!("`{}`", field.default), doc.join(" ")]
}

/// From the form in which `trefoil schema --json` gives it.
fn kind(it: &Value) -> String {
    let name = it["kind"].as_str().unwrap_or_default();
    match (it["options"].as_array(), it.get("item")) {
        (Some(options), _) => {
            options.iter().map(|option| format!("`{option}`")).collect::<Vec<_>>().join(" or ")
        }
        (_, Some(item @ Value::Object(_))) => format!("{name} of {}", kind(item)),
        _ => name.to_owned(),
    }
}

/// The members of `engine`, and then the records that they take and give.
pub fn calls(registry: &Registry) -> String {
    let mut calls: Vec<_> = registry.calls().iter().collect();
    calls.sort_by_key(|call| (call.name.contains('.'), &call.name));
    let records = of_role(registry, Role::Record).into_iter().map(section);
    calls.into_iter().map(|it| call(it, registry)).chain(records).collect()
}

fn call(Call { name, doc, arguments, returns }: &Call, registry: &Registry) -> String {
    let link = |record: &str| {
        let page = match registry.get(record).map(|schema| schema.role) {
            Some(Role::Event) => "built-in-events.md",
            Some(Role::Resource) => "built-in-resources.md",
            _ => "",
        };
        format!("[`{record}`]({page}#{})", record.to_lowercase())
    };
    let (record, suffix) = match returns {
        Returns::Nothing => (None, "void"),
        Returns::One(record) => (Some(record), ""),
        Returns::Optional(record) => (Some(record), " | null"),
        Returns::Many(record) => (Some(record), "[]"),
    };
    let result = record.map_or("", String::as_str);
    let signature = code(&format!("{name}(values?: {arguments}): {result}{suffix}"));
    let gives = record.map_or(String::new(), |record| format!(" and {}", link(record)));
    format!("### engine.{name}\n\n{signature}{doc} See {}{gives}.\n\n", link(arguments))
}
