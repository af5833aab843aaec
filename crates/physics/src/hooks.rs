//! The contacts that Rapier would make, and must not.

use std::collections::BTreeSet;

use rapier3d::prelude::{ContactModificationContext, PairFilterContext, PhysicsHooks, SolverFlags};

use crate::query::Owner;

/// The least Y of a contact normal, into the character, that counts as under its feet.
const MIN_UPWARD: f32 = 0.7;

pub(crate) struct Hooks {
    /// Pairs of a collider with no body and a body that is jointed to it, as raw handles. Rapier
    /// itself only keeps two jointed bodies from colliding.
    pub jointed: BTreeSet<[(u32, u32); 2]>,
}

impl PhysicsHooks for Hooks {
    fn filter_contact_pair(&self, pair: &PairFilterContext) -> Option<SolverFlags> {
        let sides = [(pair.collider1, pair.rigid_body2), (pair.collider2, pair.rigid_body1)];
        let is_jointed = sides.iter().any(|(collider, body)| {
            body.is_some_and(|body| {
                self.jointed.contains(&[collider.into_raw_parts(), body.into_raw_parts()])
            })
        });
        (!is_jointed).then(SolverFlags::default)
    }

    /// Called only for pairs with a character in them. To Rapier a character is immovable, so a
    /// crate between one and a rising lift would be crushed. Contacts under the feet are dropped
    /// instead, and the character's own step rides the crate.
    fn modify_solver_contacts(&self, pair: &mut ContactModificationContext) {
        let is_first = Owner::of(&pair.colliders[pair.collider1]).is_character;
        let Some(contact) = pair.rigid_mut() else { return };
        let into_character = if is_first { -*contact.normal } else { *contact.normal };
        if into_character.y > MIN_UPWARD {
            contact.solver_contacts.clear();
        }
    }
}
