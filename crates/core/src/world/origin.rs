//! Moving the origin, so that an endless world stays where 32-bit numbers are precise.
//!
//! Shifts are whole metres. Their sum is then exact, and so is each position that they bring nearer
//! to the origin.

use glam::{IVec3, Vec3};

use crate::{EntityId, Parent, Schema, SchemaId, Transform, World, event, resource};

resource! {
    /// How far the origin has been shifted in this level. Add it to a position to get the place
    /// that the position would have had with no shift.
    pub struct Origin {
        /// Along X.
        x: i32 = 0 => unit("m").read_only(),
        /// Along Y.
        y: i32 = 0 => unit("m").read_only(),
        /// Along Z.
        z: i32 = 0 => unit("m").read_only(),
    }
}

event! {
    /// The origin was shifted at the end of the last tick.
    pub struct OriginShifted {
        /// What was subtracted from every position.
        offset: Vec3 = Vec3::ZERO => unit("m"),
    }
}

impl Origin {
    /// The three coordinates.
    pub fn get(self) -> IVec3 {
        IVec3::new(self.x, self.y, self.z)
    }
}

impl World {
    /// Makes the point `to` the origin, between two ticks. Nothing moves relative to anything else.
    pub fn shift_origin(&mut self, to: IVec3) {
        let offset = to.as_vec3();
        let [x, y, z] = self.resource::<Origin>().get().wrapping_add(to).to_array();
        *self.resource_mut() = Origin { x, y, z };
        // One with no `Transform` was at the old origin, and needs one to stay there.
        for id in self.entities().filter(|&id| !self.has::<Parent>(id)).collect::<Vec<_>>() {
            let transform = self.get::<Transform>(id).copied().unwrap_or_default();
            self.insert(id, Transform { position: transform.position - offset, ..transform });
        }
        for index in 0..self.registry.schemas().len() {
            self.shift_points(SchemaId(index as u32), offset);
        }
        for index in 0..self.states.len() {
            let mut state = self.states[index].state.take().expect("no state is lent out");
            state.shift_origin(offset, self);
            self.states[index].state = Some(state);
        }
        self.emit(OriginShifted { offset });
    }

    /// Shifts the points of one schema: in rows, events and timers.
    fn shift_points(&mut self, id: SchemaId, offset: Vec3) {
        if self.registry[id].leaves().iter().all(|(field, _)| !field.world_point) {
            return;
        }
        let schema = self.registry[id].clone();
        let holders: Vec<EntityId> =
            self.tables([id]).flat_map(|table| self.table_ids(table)).copied().collect();
        for holder in holders {
            schema.shift_points(self.row_mut(holder, id).unwrap_or_default(), offset);
        }
        let messages = self.events.messages_mut().chain(self.timers.messages_mut());
        for message in messages.filter(|message| message.schema == id) {
            schema.shift_points(&mut message.row, offset);
        }
    }
}

impl Schema {
    /// Subtracts `offset` from each field of `row` that is marked as a point in world space.
    pub fn shift_points(&self, row: &mut [u32], offset: Vec3) {
        for (_, words) in self.leaves().into_iter().filter(|(field, _)| field.world_point) {
            for (word, by) in row[words].iter_mut().zip(offset.to_array()) {
                *word = (f32::from_bits(*word) - by).to_bits();
            }
        }
    }
}
