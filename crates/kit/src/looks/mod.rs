//! The looks: one file for each, put together from the parts in `body` and `face`.

mod bear;
mod body;
mod face;
mod fox;
mod frog;
mod rabbit;

pub use bear::bear;
pub use face::EXPRESSIONS;
pub use fox::fox;
pub use frog::frog;
pub use rabbit::rabbit;

use crate::shape::Shape;
use crate::skeleton::Head;
use face::Face;

/// The height of the middle of the head, which is the origin that heads are modelled about.
const HEAD_HEIGHT: f32 = 1.21;

/// A character's shapes, skinned, in the T-pose.
pub struct Look {
    /// All but the face's features.
    pub body: Shape,
    /// Eyes, brows, cheeks and mouth.
    pub face: Shape,
    /// The face in each of [`EXPRESSIONS`].
    pub expressions: [Shape; 3],
}

impl Look {
    /// The face is drawn on `head`, and `trimmings` are fixed to it.
    fn new(body: Shape, head: Shape, trimmings: Shape, face: &Face) -> Self {
        let mount = |shape: Shape| shape.at(0.0, HEAD_HEIGHT, 0.0).on(Head);
        Self {
            face: mount(face.draw(&head, None)),
            expressions: EXPRESSIONS.map(|name| mount(face.draw(&head, Some(name)))),
            body: body + mount(head + trimmings),
        }
    }
}
