//! What levels and scripts give to screens.

use trefoil_core::prelude::*;

component! {
    /// Text or a small screen that floats over its entity, at the same size from any distance.
    pub struct Nameplate [persist, replicate] {
        /// What it says: a key of the string tables, or plain text. Empty for the entity's name.
        text: Text = Text::EMPTY,
        /// The screen that draws it, in which `item` is the entity.
        screen: Text = Text::EMPTY => or("nameplate"),
        /// From the entity to the middle of its lower edge, along the world's axes.
        offset: Vec3 = Vec3::new(0.0, 2.0, 0.0) => unit("m"),
        /// How far from the camera it can be seen. It fades over the last fifth of the way.
        max_distance: f32 = 30.0 => min(0.0).unit("m"),
        /// Whether it is shown.
        visible: Flag = Flag::ON,
    }
}

event! {
    /// Shows a short message over the game for a few seconds.
    pub struct ShowToast {
        /// A key of the string tables, or plain text.
        text: Text = Text::EMPTY,
    }
}
