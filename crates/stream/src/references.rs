//! The fields of a blueprint that name other entities.

use serde_json::Value;
use trefoil_core::{Blueprint, Kind, Registry};

/// Visits each value that names an entity by its id, but for the parent.
pub(crate) fn rewrite(
    blueprint: &mut Blueprint,
    registry: &Registry,
    visit: &mut dyn FnMut(&mut Value),
) {
    for (name, values) in &mut blueprint.components {
        let fields = registry.get(name).into_iter().flat_map(|schema| &schema.fields);
        for field in fields.filter(|field| field.kind.holds(&Kind::Entity)) {
            let Some(value) = values.get_mut(&field.name) else { continue };
            field.kind.rewrite(&Kind::Entity, value, &mut |value| {
                if value.is_string() {
                    visit(value);
                }
            });
        }
    }
}
