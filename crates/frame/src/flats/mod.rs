//! What is drawn flat: sprites, trails, text and the lines of the debugger.

use trefoil_core::prelude::*;

use crate::frame::View;
use crate::motion::Motion;

pub(crate) fn declare(_: &mut App) {}

/// The flat things of one world.
pub struct Flats {}

impl Flats {
    pub(crate) fn new(_: &mut World) -> Self {
        Self {}
    }

    /// Takes in one tick, after `motion` has.
    pub(crate) fn observe(&mut self, _: &mut World, _: &Motion) {}

    pub(crate) fn compose(&mut self, _: &View, _aspect: f32, _: &Motion, _alpha: f32) {}
}
