//! Reads many entities at once. It compares their rows and spells out only what is asked for, so
//! that a selection of thousands costs little more than looking them up.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Value;
use trefoil_core::glam::EulerRot;
use trefoil_core::prelude::*;
use trefoil_core::{Field, Kind, Schema, SchemaId};

/// Angles that are closer than this look the same in a form (rad).
const SAME_ANGLE: f32 = 1e-4;

/// How some entities agree.
#[derive(Debug, Default, PartialEq, Serialize)]
pub struct Survey {
    /// How many of them are there.
    pub count: usize,
    /// How many have each component.
    pub having: BTreeMap<String, usize>,
    /// For each component that all have, the places at which they differ: `field`, `field.member`
    /// for a record, and `field.1` for an axis. The axes of a rotation are its Y-X-Z Euler angles.
    pub mixed: BTreeMap<String, Vec<String>>,
}

/// Compares the entities that have these labels.
pub fn survey(world: &World, labels: &[&str]) -> Survey {
    let ids: Vec<_> = labels.iter().filter_map(|label| world.find_labelled(label)).collect();
    let mut counts = vec![0; world.registry().schemas().len()];
    for schema in ids.iter().flat_map(|&id| world.schemas_of(id)) {
        counts[schema.index()] += 1;
    }
    let mut survey = Survey { count: ids.len(), ..Survey::default() };
    for ((schema_id, schema), count) in world.registry().iter().zip(counts) {
        if count == 0 || schema.internal {
            continue;
        }
        survey.having.insert(schema.name.clone(), count);
        if count == ids.len() {
            let rows: Vec<_> = ids.iter().filter_map(|&id| world.row(id, schema_id)).collect();
            let mut places = Vec::new();
            compare(&schema.fields, "", &rows, 0, &mut places);
            survey.mixed.insert(schema.name.clone(), places);
        }
    }
    survey
}

/// Those of `labels` whose entities have `component`.
pub fn having<'a>(world: &World, labels: &[&'a str], component: &str) -> Vec<&'a str> {
    let schema = world.registry().id(component);
    labels.iter().copied().filter(|label| row(world, label, schema).is_some()).collect()
}

/// One field of each entity that has it, in file form, beside the entity's label.
pub fn column<'a>(
    world: &World,
    labels: &[&'a str],
    component: &str,
    field: &str,
) -> Vec<(&'a str, Value)> {
    let Some(schema) = world.registry().get(component) else { return Vec::new() };
    let Some((field, words)) = schema.layout().find(|(it, _)| it.name == field) else {
        return Vec::new();
    };
    let alone = Schema { fields: vec![field.clone()], ..schema.clone() };
    let schema = world.registry().id(component);
    let read = |&label: &&'a str| {
        let row = &row(world, label, schema)?[words.clone()];
        let mut value = alone.decode(row, &world.arena).into_values().next()?;
        field.kind.rewrite(&Kind::Entity, &mut value, &mut |value| {
            if let Some(id) = value.as_u64() {
                *value = world.label(EntityId(id as u32)).into();
            }
        });
        Some((label, value))
    };
    labels.iter().filter_map(read).collect()
}

fn row<'a>(world: &'a World, label: &str, schema: Option<SchemaId>) -> Option<&'a [u32]> {
    world.row(world.find_labelled(label)?, schema?)
}

/// Adds the places at which `rows` differ in `fields`, whose words begin at `start`. Equal strings
/// and lists share a handle, so their words can be compared too.
fn compare(fields: &[Field], owner: &str, rows: &[&[u32]], start: usize, out: &mut Vec<String>) {
    let Some((first, others)) = rows.split_first() else { return };
    let mut at = start;
    for field in fields {
        let place = format!("{owner}{}", field.name);
        let float = |row: &[u32], axis: usize| f32::from_bits(row[at + axis]);
        let differs = |axis| others.iter().any(|row| float(row, axis) != float(first, axis));
        match &field.kind {
            Kind::Record { fields } => compare(fields, &format!("{place}."), rows, at, out),
            Kind::Vec2 | Kind::Vec3 => {
                let axes = (0..field.kind.words()).filter(|&axis| differs(axis));
                out.extend(axes.map(|axis| format!("{place}.{axis}")));
            }
            Kind::Quat => {
                let angles = |row: &[u32]| {
                    let turn = Quat::from_array([0, 1, 2, 3].map(|axis| float(row, axis)));
                    let (y, x, z) = turn.normalize().to_euler(EulerRot::YXZ);
                    Vec3::new(x, y, z)
                };
                let wanted = angles(first);
                let unlike = others.iter().filter(|row| row[at..at + 4] != first[at..at + 4]);
                let gap = unlike.fold(Vec3::ZERO, |gap, row| gap.max((angles(row) - wanted).abs()));
                let axes = (0..3).filter(|&axis| gap[axis] > SAME_ANGLE);
                out.extend(axes.map(|axis| format!("{place}.{axis}")));
            }
            Kind::F32 => out.extend(differs(0).then_some(place)),
            _ => out.extend(others.iter().any(|row| row[at] != first[at]).then_some(place)),
        }
        at += field.kind.words();
    }
}
