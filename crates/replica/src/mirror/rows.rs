//! Writes an entity's components into a world. Writing the bits that are there is not a change.

use std::borrow::Cow;

use serde_json::{Value, json};
use trefoil_core::{Diagnostic, EntityId, Invalid, Kind, SchemaId, Subject, World};
use trefoil_document::code;

use crate::Flat;
use crate::stock::Stock;

pub(super) struct Dresser<'a> {
    stock: &'a Stock,
    /// By schema: the fields that can name assets.
    asset_fields: Vec<Vec<(String, Kind)>>,
    /// Until they are taken: what was wrong, and the assets that were left out.
    pub faults: Vec<Diagnostic>,
    pub lacking: Vec<String>,
}

impl<'a> Dresser<'a> {
    pub fn new(world: &World, stock: &'a Stock) -> Self {
        let asset_fields = world.registry().schemas().iter().map(|schema| {
            let fields = schema.fields.iter().filter(|field| field.kind.holds(&Kind::Asset));
            fields.map(|field| (field.name.clone(), field.kind.clone())).collect()
        });
        Self { stock, asset_fields: asset_fields.collect(), faults: vec![], lacking: vec![] }
    }

    pub fn dress(&mut self, world: &mut World, id: EntityId, flat: &Flat) {
        let is_gone = |&schema: &SchemaId| {
            let schema = &world.registry()[schema];
            !schema.internal && flat.components.get(&schema.name).is_none_or(Value::is_null)
        };
        for schema in Vec::from_iter(world.schemas_of(id).iter().copied().filter(is_gone)) {
            world.remove_row(id, schema);
        }
        for (name, fields) in flat.components.iter().filter(|(_, fields)| !fields.is_null()) {
            if world.registry().id(name).is_none() {
                let cause = format!("No schema knows the component {name:?}.");
                let remedy = "It is kept in the file. Declare it in a script, or remove it.";
                self.faults.push(Diagnostic::warning(code::UNKNOWN_COMPONENT, cause, remedy));
            } else if let Err(fault) = self.write(world, id, name, fields) {
                let (entity, component) = (flat.id.to_string(), name.clone());
                let cause = format!("In {entity:?}: {}", fault.cause);
                let subject = Some(Box::new(Subject { entity, component }));
                self.faults.push(Diagnostic { cause, subject, ..fault.into() });
            }
        }
    }

    /// After a fault, the component has all the fields that are sound.
    fn write(
        &mut self,
        world: &mut World,
        id: EntityId,
        name: &str,
        fields: &Value,
    ) -> Result<(), Invalid> {
        let schema = world.registry().component(name)?;
        let fields = self.without_lacking(schema, fields);
        let whole = world.encode(schema, &fields).map(|row| world.insert_row(id, schema, &row));
        if whole.is_err() {
            let mut row = world.default_row(schema).to_vec();
            for (field, value) in fields.as_object().into_iter().flatten() {
                let mut trial = row.clone();
                if world.encode_over(schema, &json!({ field: value }), &mut trial).is_ok() {
                    row = trial;
                }
            }
            world.insert_row(id, schema, &row);
        }
        whole
    }

    /// A path that the presenter cannot answer for yet would be drawn as a missing asset.
    fn without_lacking<'v>(&mut self, schema: SchemaId, fields: &'v Value) -> Cow<'v, Value> {
        let mut kept = Cow::Borrowed(fields);
        for (name, kind) in &self.asset_fields[schema.index()] {
            let Some(mut value) = fields.get(name).cloned() else { continue };
            let before = self.lacking.len();
            kind.rewrite(&Kind::Asset, &mut value, &mut |value| {
                if let Value::String(path) = value
                    && !path.is_empty()
                {
                    if self.stock.settled.contains(path) {
                        self.faults
                            .extend(self.stock.faults.get(path).into_iter().flatten().cloned());
                    } else {
                        self.lacking.push(std::mem::take(path));
                    }
                }
            });
            if self.lacking.len() > before {
                kept.to_mut()[name] = value;
            }
        }
        kept
    }
}
