//! What the simulation asks its viewer to show. Several plugins write these; none owns them.

use crate::{Text, component, resource};

component! {
    /// A point of view, looking along its entity's −Z. The one with the highest priority is drawn.
    pub struct Camera [persist] {
        /// The vertical field of view.
        fov_degrees: f32 = 55.0 => range(1.0, 170.0).unit("°"),
        /// The distance to the nearest thing drawn.
        near: f32 = 0.1 => min(0.001).unit("m"),
        /// The distance to the farthest thing drawn.
        far: f32 = 500.0 => min(0.01).unit("m"),
        /// The camera with the highest priority is the one drawn.
        priority: i32 = 0,
    }
}

resource! {
    /// A line of text over the picture.
    pub struct Hud {
        /// The text. It is shown as it stands, never as markup.
        text: Text = Text::EMPTY,
    }
}
