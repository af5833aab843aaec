//! How two versions of a level or a prefab differ, by entity and field, for people to read.
//! Layout, comments that became notes, and defaults that were spelled out are no difference.

use serde::Serialize;
use serde_json::{Map, Value};
use trefoil_core::{Diagnostic, Registry};

use crate::merge::order;
use crate::merge::version::Version;
use crate::model::{Components, Entity, Kind};
use crate::references::component;

/// All that differs.
#[derive(Debug, Default, PartialEq, Serialize)]
pub struct Comparison {
    /// The file's own id, name and note.
    pub own: Vec<FieldDifference>,
    /// In the order of the file.
    pub entities: Vec<EntityDifference>,
}

/// An entity that differs.
#[derive(Debug, PartialEq, Serialize)]
pub struct EntityDifference {
    /// Its id.
    pub id: String,
    /// Its latest name.
    pub name: String,
    /// `added`, `removed`, `changed`, or `moved` if only its place in the file differs.
    pub change: &'static str,
    /// For one that is added or removed, all that it has.
    pub fields: Vec<FieldDifference>,
}

/// A value that differs.
#[derive(Debug, PartialEq, Serialize)]
pub struct FieldDifference {
    /// For an override, the prefab's child.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub child: Option<String>,
    /// `None` for a key of the entity itself, such as `name`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub component: Option<String>,
    /// `None` for a whole component.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub field: Option<String>,
    /// `None` where it was not there, or was left to a prefab or to a default that is not known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub before: Option<Value>,
    /// The same for the newer version.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<Value>,
}

/// Compares two versions of the file at `path`. `None` is one that is not there.
pub fn compare(
    path: &str,
    kind: Kind,
    versions: [Option<&[u8]>; 2],
    registry: &Registry,
) -> Result<Comparison, Vec<Diagnostic>> {
    let [old, new] = versions.map(|bytes| match bytes {
        Some(bytes) => Version::read(path, bytes, kind, registry),
        None => Ok(Version::empty(kind)),
    });
    let (new, old) = (new?, old?);
    let (a, b) = (&old.scene, &new.scene);
    let own = texts([("id", &a.id, &b.id), ("name", &a.name, &b.name), ("note", &a.note, &b.note)]);
    let (old_ids, new_ids) = (old.ids(), new.ids());
    let unmoved = order::unmoved(&old_ids, &new_ids);
    let entities = order::merged(&old_ids, &old_ids, &new_ids).into_iter().filter_map(|id| {
        let (before, after) = (old.get(id), new.get(id));
        let name = after.or(before)?.name.clone();
        let blank = || Entity { name: name.clone(), ..Entity::default() };
        let (change, fields) = match (before, after) {
            (Some(a), Some(b)) if a != b => ("changed", fields(a, b, Some(registry))),
            (Some(_), Some(_)) if !unmoved.contains(id) => ("moved", Vec::new()),
            (None, Some(after)) => ("added", fields(&blank(), after, None)),
            (Some(before), None) => ("removed", fields(before, &blank(), None)),
            _ => return None,
        };
        Some(EntityDifference { id: id.to_owned(), name, change, fields })
    });
    Ok(Comparison { own, entities: entities.collect() })
}

/// Such as `name`, `Transform.position` and `bulb: Lamp`.
pub(crate) fn field_names(a: &Entity, b: &Entity) -> Vec<String> {
    let name = |FieldDifference { child, component, field, .. }| {
        let path = Vec::from_iter(component.into_iter().chain(field)).join(".");
        Vec::from_iter(child.into_iter().chain([path])).join(": ")
    };
    fields(a, b, None).into_iter().map(name).collect()
}

/// With a `registry`, a field that is left out is given as its default.
fn fields(a: &Entity, b: &Entity, registry: Option<&Registry>) -> Vec<FieldDifference> {
    let [parents, prefabs] = [[&a.parent, &b.parent], [&a.prefab, &b.prefab]]
        .map(|pair| pair.map(|it| it.clone().unwrap_or_default()));
    let mut found = texts([
        ("name", &a.name, &b.name),
        ("note", &a.note, &b.note),
        ("parent", &parents[0], &parents[1]),
        ("prefab", &prefabs[0], &prefabs[1]),
    ]);
    let is_plain = a.prefab.is_none() && b.prefab.is_none();
    components(None, [&a.components, &b.components], registry.filter(|_| is_plain), &mut found);
    let nothing = Map::new();
    for (child, pair) in differing([&a.overrides, &b.overrides]) {
        let sets = pair.map(|it| it.and_then(Value::as_object).unwrap_or(&nothing));
        components(Some(child), sets, None, &mut found);
    }
    found
}

fn components(
    child: Option<&str>,
    sets: [&Components; 2],
    registry: Option<&Registry>,
    found: &mut Vec<FieldDifference>,
) {
    for (name, pair) in differing(sets) {
        let mut add = |field: Option<&str>, [before, after]: [Option<&Value>; 2]| {
            found.push(FieldDifference {
                child: child.map(str::to_owned),
                component: Some(name.to_owned()),
                field: field.map(str::to_owned),
                before: before.cloned(),
                after: after.cloned(),
            });
        };
        let [Some(Value::Object(a)), Some(Value::Object(b))] = pair else {
            add(None, pair);
            continue;
        };
        let schema = registry.and_then(|registry| component(registry, name));
        for (field, values) in differing([a, b]) {
            let default = schema.and_then(|it| it.field(field)).map(|it| &it.default);
            add(Some(field), values.map(|value| value.or(default)));
        }
    }
}

fn differing(
    [a, b]: [&Map<String, Value>; 2],
) -> impl Iterator<Item = (&str, [Option<&Value>; 2])> {
    let keys = a.keys().chain(b.keys().filter(|&key| !a.contains_key(key)));
    keys.map(|key| (key.as_str(), [a.get(key), b.get(key)])).filter(|(_, [a, b])| a != b)
}

fn texts<const N: usize>(all: [(&str, &String, &String); N]) -> Vec<FieldDifference> {
    let given = |text: &String| (!text.is_empty()).then(|| text.as_str().into());
    let difference = |(key, before, after): (&str, _, _)| FieldDifference {
        child: None,
        component: None,
        field: Some(key.to_owned()),
        before: given(before),
        after: given(after),
    };
    all.into_iter().filter(|(_, a, b)| a != b).map(difference).collect()
}
