//! What is done to a frame once it is drawn: the stack that a level asks for, and as much of it as
//! a quality tier allows.

mod components;
mod plan;

pub use components::*;
pub use plan::{Dials, Plan, stack_of};
use trefoil_core::prelude::*;
use trefoil_quality::Bundle;

use crate::Fidelity;

pub(crate) fn declare(app: &mut App) {
    app.register::<PostStack>();
}

/// The part of a tier that is the [`Framer`](crate::Framer)'s to keep to.
impl From<&Bundle> for Fidelity {
    fn from(bundle: &Bundle) -> Self {
        Self {
            cascades: bundle.shadow_cascades as u32,
            shadow_texels: bundle.shadow_size as u32,
            shadow_range: bundle.shadow_range,
            lod_bias: bundle.lod_bias,
            lamps: bundle.lamps as u32,
        }
    }
}
