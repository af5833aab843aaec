//! Checks what scripts declare, and carries live values over when a declaration changes.

use serde_json::{Map, Value, json};

use crate::{Diagnostic, Field, Kind, MAX_LIST_ITEMS, Role, Schema};

/// In a schema or in one of its records, the members of its own nested records included.
const MAX_FIELDS: usize = 256;
/// Records, lists and maps inside each other.
const MAX_NESTING: usize = 8;

impl Schema {
    /// A script's schema with its defaults in canonical form, unless it is refused.
    pub(super) fn admitted(&self) -> Result<Schema, Diagnostic> {
        if !is_identifier(&self.name) {
            return refuse(format!("\"{}\" cannot name a schema.", self.name), IDENTIFIER_REMEDY);
        }
        let mut admitted = Schema { internal: false, ..self.clone() };
        admit_fields(&self.name, &mut admitted.fields, Nesting { depth: 0, is_in_row: true })?;
        Ok(admitted)
    }

    /// What this schema keeps of the fields of an earlier one of its name.
    pub fn keep(&self, members: Map<String, Value>) -> Map<String, Value> {
        keep_members(&self.fields, members)
    }
}

#[derive(Clone, Copy)]
struct Nesting {
    depth: usize,
    /// False inside a list or a map.
    is_in_row: bool,
}

fn admit_fields(owner: &str, fields: &mut [Field], nesting: Nesting) -> Result<(), Diagnostic> {
    let mut alone = Schema::declared(owner, &[], Role::Record, fields.to_vec());
    if alone.leaves().len() > MAX_FIELDS {
        return refuse(
            format!("{owner} has over {MAX_FIELDS} fields."),
            "Split it, or use a list.",
        );
    }
    for index in 0..fields.len() {
        let (earlier, [field, ..]) = fields.split_at_mut(index) else { continue };
        let path = format!("{owner}.{}", field.name);
        if !is_identifier(&field.name) {
            return refuse(format!("\"{path}\" cannot name a field."), IDENTIFIER_REMEDY);
        }
        if earlier.iter().any(|earlier| earlier.name == field.name) {
            return refuse(format!("{path} is declared twice."), "Remove one of them.");
        }
        if field.world_point && !(field.kind == Kind::Vec3 && nesting.is_in_row) {
            let cause =
                format!("{path} cannot be a world point: only a vec3 outside any list can.");
            return refuse(cause, "Move it yourself on the event OriginShifted.");
        }
        let is_padded = matches!(field.kind, Kind::Array { length: Some(_), .. });
        if is_padded && (field.min > Some(0.0) || field.max.is_some_and(|max| max < 0.0)) {
            let cause = format!("{path} is filled up with zeros, which its range leaves out.");
            return refuse(cause, "Widen the range, or leave out the length.");
        }
        admit_kind(&path, &mut field.kind, nesting)?;
        if field.default.is_null() {
            field.default = field.kind.zero();
        } else if matches!(field.kind, Kind::Record { .. }) && field.default != json!({}) {
            return refuse(
                format!("{path} is a record with a default."),
                "Give its fields theirs.",
            );
        }
        alone.fields = vec![field.clone()];
        if let Some(fault) = alone.check(&json!({ &field.name: field.default })).pop() {
            return refuse(format!("The default is refused: {}", fault.cause), &fault.remedy);
        }
        field.default = field.kind.canonical(&field.default);
    }
    Ok(())
}

fn admit_kind(path: &str, kind: &mut Kind, nesting: Nesting) -> Result<(), Diagnostic> {
    let inner = Nesting { depth: nesting.depth + 1, ..nesting };
    match kind {
        _ if nesting.depth > MAX_NESTING => {
            refuse(format!("{path} is nested over {MAX_NESTING} deep."), "Make it flatter.")
        }
        Kind::Enum { options } if options.is_empty() => {
            refuse(format!("{path} has no options."), "Give it at least one.")
        }
        Kind::Record { fields } if fields.is_empty() => {
            refuse(format!("{path} has no fields."), "Give it at least one.")
        }
        Kind::Array { length: Some(length), .. } if *length as usize > MAX_LIST_ITEMS => {
            refuse(format!("{path} has over {MAX_LIST_ITEMS} items."), "Split it among entities.")
        }
        Kind::Record { fields } => admit_fields(path, fields, inner),
        Kind::List { item } | Kind::Map { item } => {
            admit_kind(path, item, Nesting { is_in_row: false, ..inner })
        }
        _ => Ok(()),
    }
}

/// A field keeps all of its value or nothing. Only records and typed arrays keep a part: the members
/// that fit, and the numbers that do.
fn keep_members(fields: &[Field], mut members: Map<String, Value>) -> Map<String, Value> {
    let kept = fields.iter().filter_map(|field| {
        let mut value = members.remove(&field.name)?;
        trim(&field.kind, &mut value);
        field.accepts(&value).then(|| (field.name.clone(), value))
    });
    kept.collect()
}

fn trim(kind: &Kind, value: &mut Value) {
    match (kind, value) {
        (Kind::Record { fields }, Value::Object(members)) => {
            *members = keep_members(fields, std::mem::take(members));
        }
        (Kind::List { item }, Value::Array(items)) => {
            items.iter_mut().for_each(|value| trim(item, value));
        }
        (Kind::Map { item }, Value::Object(members)) => {
            members.values_mut().for_each(|value| trim(item, value));
        }
        (Kind::Array { length: Some(length), .. }, Value::Array(items)) => {
            items.truncate(*length as usize);
        }
        // It was a text or a choice. Taken for an id that names nothing, it would cost the whole row.
        (Kind::Entity, value @ Value::String(_)) => *value = Value::Null,
        _ => {}
    }
}

pub(super) fn refuse<T>(cause: String, remedy: &str) -> Result<T, Diagnostic> {
    Err(Diagnostic::error("T0207", cause, remedy))
}

const IDENTIFIER_REMEDY: &str = "Start with a letter, and go on with letters, digits and _.";

fn is_identifier(name: &str) -> bool {
    name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_alphanumeric() || c == '_')
}
