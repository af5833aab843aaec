//! All that a camera can see.

use crate::frame::View;
use crate::volume::{Sphere, Volume};

/// A view and the space that it sees.
#[derive(Default)]
pub(crate) struct Sight {
    pub view: View,
    /// The picture's width over its height.
    pub aspect: f32,
    pub frustum: Volume,
}

impl Sight {
    pub fn aim(&mut self, view: View, aspect: f32) {
        (self.view, self.aspect) = (view, aspect);
        view.frustum(self.aspect, &mut self.frustum);
    }

    /// Whether any of a sphere may be in the picture.
    pub fn sees(&self, sphere: Sphere) -> bool {
        self.frustum.touches_sphere(sphere)
    }
}
