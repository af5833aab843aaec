//! What is done to a frame once it is drawn.

use trefoil_core::prelude::*;

pub(crate) fn declare(_app: &mut App) {}
