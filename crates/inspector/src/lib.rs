//! What the editor's Inspector asks of a world: how a selection agrees, and what would fit an
//! entity. It only reads. Entities are named by their labels, and one that is gone is passed over.

mod collider;
mod survey;

pub use collider::{fit_collider, refit_collider};
pub use survey::{Survey, column, having, survey};
