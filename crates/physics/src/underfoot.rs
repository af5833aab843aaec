//! Keeps a character from pinning down what it stands on.
//!
//! To Rapier a character is immovable, so a crate between one and a rising lift would be crushed.
//! Contacts under the feet are dropped instead, and the character's own step rides the crate.

use rapier3d::prelude::{ContactModificationContext, PhysicsHooks};

use crate::query::Owner;

/// The least Y of a contact normal, into the character, that counts as under its feet.
const MIN_UPWARD: f32 = 0.7;

/// Rapier calls this only for pairs with a character in them.
pub(crate) struct Underfoot;

impl PhysicsHooks for Underfoot {
    fn modify_solver_contacts(&self, pair: &mut ContactModificationContext) {
        let is_first = Owner::of(&pair.colliders[pair.collider1]).is_character;
        let Some(contact) = pair.rigid_mut() else { return };
        let into_character = if is_first { -*contact.normal } else { *contact.normal };
        if into_character.y > MIN_UPWARD {
            contact.solver_contacts.clear();
        }
    }
}
