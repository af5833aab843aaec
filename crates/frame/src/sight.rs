//! All that the camera sees, and all that the sun shines on.

use std::rc::Rc;

use trefoil_core::glam::Vec3;

use crate::frame::View;
use crate::lens::Lens;
use crate::rooms::{Glimpses, Plan};
use crate::volume::{Extent, Sphere, Volume};

/// A view, the space in front of it, and the rooms that it and the sun look into.
#[derive(Default)]
pub(crate) struct Sight {
    pub view: View,
    /// The picture's width over its height.
    pub aspect: f32,
    pub lens: Lens,
    pub frustum: Volume,
    /// Whether nothing is culled at all.
    pub is_plain: bool,
    pub seen: Glimpses,
    pub sunlit: Glimpses,
}

impl Sight {
    /// Without a `plan`, walls hide nothing.
    pub fn aim(&mut self, view: View, aspect: f32, to_sun: Vec3, plan: Option<&Rc<Plan>>) {
        (self.view, self.aspect, self.lens) = (view, aspect, Lens::of_view(&view, aspect));
        self.lens.volume(&self.lens.picture, &mut self.frustum);
        if self.is_plain {
            self.frustum.planes.clear();
        }
        let plan = plan.filter(|_| !self.is_plain);
        self.seen.look(plan, &self.lens, Some(self.lens.film()));
        self.sunlit.look(plan, &Lens::of_sun(to_sun), None);
    }

    /// Whether any of a sphere may be in the picture.
    pub fn sees(&self, sphere: Sphere) -> bool {
        self.frustum.touches_sphere(sphere) && self.seen.reach(sphere, &Extent::around(sphere))
    }
}
