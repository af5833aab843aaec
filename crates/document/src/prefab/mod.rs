//! Moves things between a scene and a prefab: making one, applying overrides to one, and unpacking.
//!
//! None of them changes what the scene flattens to, other than in ids. They give new scenes and
//! check only what they need to: whoever saves those must load them first.

mod apply;
mod make;
mod unpack;

use serde_json::{Map, Value};
use trefoil_core::{Diagnostic, Kind as FieldKind, Registry};

pub use self::apply::{Applied, Overrides};
pub use self::make::Made;
use crate::edit::lookup::{missing, owner, positions};
use crate::flatten::Prefabs;
use crate::model::{Components, Entity, Scene};
use crate::{code, references};

/// A scene, with what is needed to see inside its instances.
#[derive(Clone, Copy)]
pub struct Prefabber<'a> {
    /// The level or the prefab that has the entities.
    pub scene: &'a Scene,
    /// Every prefab that it uses, however deep.
    pub prefabs: &'a Prefabs,
    /// The schemas.
    pub registry: &'a Registry,
}

impl<'a> Prefabber<'a> {
    /// The path of the prefab that `entity` is an instance of, or a child of.
    pub fn prefab_of(&self, entity: &str) -> Result<&'a str, Diagnostic> {
        self.instance(entity).map(|(_, _, path)| path)
    }

    /// The place of the instance that `id` is or belongs to, the rest of `id`, and its prefab.
    fn instance<'i>(&self, id: &'i str) -> Result<(usize, Option<&'i str>, &'a str), Diagnostic> {
        let found = owner(self.scene, &positions(self.scene), id);
        let (index, child) = found.ok_or_else(|| missing(self.scene, id))?;
        let Some(path) = self.scene.entities[index].prefab.as_deref() else {
            let cause = format!("{id:?} is not an instance of a prefab.");
            return Err(refusal(cause, "Make a prefab of it first."));
        };
        let Some(prefab) = self.prefabs.get(path) else {
            return Err(refusal(format!("The prefab {path:?} does not load."), "Mend it first."));
        };
        if child.is_some_and(|child| prefab.iter().skip(1).all(|it| it.id != child)) {
            let cause = format!("The prefab {path:?} has no part that is {id:?}.");
            return Err(Diagnostic::error(code::MISSING_ENTITY, cause, "Check the id."));
        }
        Ok((index, child, path))
    }

    /// Writes `changes` into an entry, or into its `child` if it is an instance, so that it becomes
    /// what it would be with them laid over it.
    fn absorb(&self, entry: &mut Entity, child: Option<&str>, changes: Components) {
        let inner = entry.prefab.as_ref().and_then(|path| self.prefabs.get(path));
        let inner = inner.and_then(|all| match child {
            Some(child) => all.iter().skip(1).find(|it| it.id == child),
            None => all.first(),
        });
        let written = written(entry, child);
        for (name, change) in changes {
            let inherited = inner.and_then(|it| it.components.get(&name)?.as_object());
            match (written.get_mut(&name), change) {
                (_, Value::Null) if inherited.is_none() => _ = written.shift_remove(&name),
                (Some(Value::Object(fields)), Value::Object(changed)) => fields.extend(changed),
                (Some(Value::Null), Value::Object(mut changed)) => {
                    // It was removed and then added anew, so what the inner prefab has must not show.
                    let declared = self.registry.get(&name).into_iter().flat_map(|it| &it.fields);
                    let hidden = |name: &str| inherited.is_some_and(|it| it.contains_key(name));
                    for field in declared.filter(|it| hidden(&it.name)) {
                        changed.entry(&field.name).or_insert_with(|| field.default.clone());
                    }
                    written.insert(name, changed.into());
                }
                (_, change) => _ = written.insert(name, change),
            }
        }
        tidy(entry);
    }

    /// Gives an entity's parent and references the ids that `rename` has for them.
    fn follow(&self, entity: &mut Entity, rename: &dyn Fn(&str) -> Option<String>) {
        entity.parent = entity.parent.take().map(|parent| rename(&parent).unwrap_or(parent));
        references::remap(&mut entity.components, self.registry, rename);
        for components in entity.overrides.values_mut().filter_map(Value::as_object_mut) {
            references::remap(components, self.registry, rename);
        }
    }

    /// Puts what `change` makes of each id in place of it, in the value of one field.
    fn rewrite(
        &self,
        (component, field): (&str, &str),
        value: &mut Value,
        change: &mut dyn FnMut(&str) -> Value,
    ) {
        let schema = references::component(self.registry, component);
        let Some(field) = schema.and_then(|schema| schema.field(field)) else { return };
        field.kind.rewrite(&FieldKind::Entity, value, &mut |value| {
            if let Some(id) = value.as_str() {
                *value = change(id);
            }
        });
    }
}

/// The components that an entry gives itself, or its `child`.
fn written<'e>(entry: &'e mut Entity, child: Option<&str>) -> &'e mut Components {
    match child {
        Some(child) => object(entry.overrides.entry(child).or_insert(Value::Null)),
        None => &mut entry.components,
    }
}

fn object(value: &mut Value) -> &mut Map<String, Value> {
    if !value.is_object() {
        *value = Map::new().into();
    }
    value.as_object_mut().expect("it was made one above")
}

/// Drops the overrides that say nothing.
fn tidy(entry: &mut Entity) {
    entry.overrides.retain(|_, it| it.as_object().is_none_or(|it| !it.is_empty()));
}

/// The id of a prefab's root. One that has loaded has just one.
fn root_of(prefab: &Scene) -> &str {
    prefab.entities.iter().find(|it| it.parent.is_none()).map_or("", |root| &root.id)
}

fn refusal(cause: impl Into<String>, remedy: &str) -> Diagnostic {
    Diagnostic::error(code::NOT_A_PREFAB, cause.into(), remedy)
}
