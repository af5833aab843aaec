//! What the editor shows that a game does not.

mod icons;
mod marks;
mod pen;
mod wires;

use serde::Deserialize;

pub(crate) use self::icons::{Icon, icons, shown_pose};
pub(crate) use self::marks::{Form, Mark, circle, hull};
pub(crate) use self::wires::Wires;

/// What is shown for every entity. The selection's own figures always are.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
pub struct Layers {
    /// An icon for each entity that draws nothing.
    pub icons: bool,
    /// The shapes of colliders and characters.
    pub colliders: bool,
    /// How far lights reach.
    pub lights: bool,
    /// What cameras see.
    pub cameras: bool,
}
