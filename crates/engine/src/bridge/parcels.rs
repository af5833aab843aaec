//! The calls that carry many numbers. They go as plain words through a buffer that both sides can
//! reach: a header that says what to do, and then the numbers. See web/sdk/src/world/parcel.ts.

use trefoil_core::{Diagnostic, EntityId, Field, FieldAt, Kind, SchemaId, TableId, World};

use super::requests::malformed;
use crate::Engine;

/// Words in a header.
const HEADER: usize = 8;
/// The largest buffer has two to the power of this many words: a quaternion for every entity.
const LARGEST: u32 = 23;

const SPAWN: u32 = 0;
const READ_ARRAY: u32 = 1;
const STORE_ARRAY: u32 = 2;
const READ_COLUMN: u32 = 3;
const WRITE_COLUMN: u32 = 4;

/// A buffer for each power of two that has been asked for. None ever moves: a host may point at it.
#[derive(Default)]
pub(super) struct Parcels([Vec<u32>; LARGEST as usize + 1]);

impl Parcels {
    /// The buffer of two to the power of `size` words.
    pub fn buffer(&mut self, size: u32) -> Option<&mut Vec<u32>> {
        let buffer = self.0.get_mut(size as usize)?;
        if buffer.is_empty() {
            *buffer = vec![0; 1 << size];
        }
        Some(buffer)
    }
}

impl Engine {
    /// Does what the parcel of this `size` says.
    pub(super) fn deliver(&mut self, size: u32) -> Result<f64, Diagnostic> {
        let size = size.min(LARGEST) as usize;
        let mut parcel = std::mem::take(&mut self.bridge.parcels.0[size]);
        let answer = self.unpack(&mut parcel);
        self.bridge.parcels.0[size] = parcel;
        answer.map(f64::from)
    }

    fn unpack(&mut self, parcel: &mut [u32]) -> Result<u32, Diagnostic> {
        let short = || malformed("a parcel is too short");
        let (&mut header, rest) = parcel.split_first_chunk_mut::<HEADER>().ok_or_else(short)?;
        let [verb, length, first, second, schema, offset, depth, _] = header;
        let (body, rest) = rest.split_at_mut_checked(length as usize).ok_or_else(short)?;
        let (schema, offset, depth) = (SchemaId(schema), offset as usize, depth as usize);
        let at = FieldAt { schema, offset, depth };
        let world = &mut self.world;
        match verb {
            SPAWN => {
                Ok(self.spawn_from_words(first as usize, EntityId(second), body.as_chunks().0)?.0)
            }
            // It gives the true length, so that the SDK can come again with a larger parcel.
            READ_ARRAY => {
                let items = world.items(first);
                if let Some(room) = rest.get_mut(..items.len()) {
                    room.copy_from_slice(items);
                }
                Ok(items.len() as u32)
            }
            STORE_ARRAY if world.items(first) == body && !body.is_empty() => Ok(first),
            STORE_ARRAY => {
                // Emptying a field is how a script makes room.
                if !body.is_empty() {
                    world.check_room()?;
                }
                Ok(world.encode_array(at, body)?)
            }
            READ_COLUMN | WRITE_COLUMN => {
                let tables = rest.get(..first as usize).ok_or_else(short)?;
                copy_column(world, at, tables, body, verb == WRITE_COLUMN).map(|()| 0)
            }
            _ => Err(malformed("no such parcel")),
        }
    }
}

/// Copies one field of every row of `tables` to `packed`, or back from there.
fn copy_column(
    world: &mut World,
    at: FieldAt,
    tables: &[u32],
    packed: &mut [u32],
    is_write: bool,
) -> Result<(), Diagnostic> {
    fn copy<const W: usize>(
        world: &mut World,
        columns: impl Iterator<Item = (TableId, SchemaId, usize)>,
        packed: &mut [u32],
        is_write: bool,
    ) {
        let packed = packed.as_chunks_mut::<W>().0;
        if is_write {
            columns.fold(&*packed, |rest, column| world.scatter(column, rest));
        } else {
            columns.fold(packed, |rest, column| world.gather(column, rest));
        }
    }
    let (schema, field) = at.find(world.registry())?;
    if let Some(index) = is_write.then(|| first_refused(field, packed)).flatten() {
        let word = packed[index];
        let value = match field.kind {
            Kind::I32 => (word as i32).to_string(),
            _ => f32::from_bits(word).to_string(),
        };
        let cause = format!("{}.{} cannot be {value}, at index {index}.", schema.name, field.name);
        let rule = match field.kind {
            Kind::Quat => "that are not all zero in any rotation",
            _ => "within the field's range",
        };
        let remedy = format!("Give it finite numbers {rule}. Nothing was written.");
        return Err(Diagnostic::error("T0311", cause, remedy));
    }
    let copy = match field.kind {
        Kind::F32 | Kind::I32 => copy::<1>,
        Kind::Vec2 => copy::<2>,
        Kind::Vec3 => copy::<3>,
        Kind::Quat => copy::<4>,
        _ => return Err(malformed("the field is not made of numbers")),
    };
    copy(world, tables.iter().map(|&it| (TableId(it), at.schema, at.offset)), packed, is_write);
    Ok(())
}

/// The index of the first number that the field does not accept.
fn first_refused(field: &Field, words: &[u32]) -> Option<usize> {
    fn find(words: &[u32], fits: impl Fn(u32) -> bool) -> Option<usize> {
        // With no early way out, the usual case tests several numbers at once.
        let refusals = words.iter().fold(0, |count, &word| count + u32::from(!fits(word)));
        if refusals == 0 { None } else { words.iter().position(|&word| !fits(word)) }
    }
    let (low, high) = (field.min.unwrap_or(f64::MIN), field.max.unwrap_or(f64::MAX));
    if field.kind == Kind::I32 {
        return find(words, |word| (low..=high).contains(&f64::from(word as i32)));
    }
    let (low, high) = ((low as f32).max(f32::MIN), (high as f32).min(f32::MAX));
    let rotations = if field.kind == Kind::Quat { words.as_chunks::<4>().0 } else { &[] };
    let is_zero = |rotation: &[u32; 4]| rotation.iter().all(|&word| f32::from_bits(word) == 0.0);
    find(words, |word| (f32::from_bits(word) >= low) & (f32::from_bits(word) <= high))
        .or_else(|| Some(4 * rotations.iter().position(is_zero)?))
}
