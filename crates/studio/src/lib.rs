//! What the editor's Animation panel works out: a model held at one moment of a clip, its
//! skeleton, and an `Animator` as a graph with the changes that can be made to that.
//!
//! Never samples a clip or judges an Animator by itself: it asks an engine, so that the panel
//! cannot disagree with the game.

mod change;
mod graph;
mod layout;
mod machine;
mod orbit;
mod puppet;
mod review;
mod skeleton;

pub use change::{Change, Changed};
pub use graph::{Edge, End, Graph, Node};
pub use layout::Places;
pub use orbit::Orbit;
pub use puppet::{Puppet, Reel};
pub use review::{Review, animated, playing, readable_fields};
pub use skeleton::{Joint, skeleton};
