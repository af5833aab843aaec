//! What the simulation asks its viewer to show. Several plugins write these; none owns them.

use std::cmp::Reverse;

use glam::{Quat, Vec2, Vec3};

use crate::{Choice, Ease, EntityId, Flag, Text, Transform, World, choice, component, resource};

choice! {
    /// How a camera flattens the world.
    pub enum Projection {
        /// What is farther away looks smaller.
        Perspective,
        /// Things look the same size at any distance.
        Orthographic,
    }
}

component! {
    /// A point of view, looking along its entity's −Z. The one with the highest priority is drawn,
    /// unless a script has chosen another.
    pub struct Camera [persist] {
        /// The vertical field of view of a perspective camera.
        fov_degrees: f32 = 55.0 => range(1.0, 170.0).unit("°"),
        /// The distance to the nearest thing drawn.
        near: f32 = 0.1 => min(0.001).unit("m"),
        /// The distance to the farthest thing drawn.
        far: f32 = 500.0 => min(0.01).unit("m"),
        /// The camera with the highest priority is the one drawn.
        priority: i32 = 0,
        /// Whether things look smaller with distance.
        projection: Choice<Projection> = Projection::Perspective.into(),
        /// How much an orthographic camera shows, from the picture's bottom to its top.
        view_height: f32 = 10.0 => range(0.001, 1e6).unit("m"),
        /// The least that an orthographic camera shows from side to side. In a picture too narrow
        /// for this, it shows more than its viewHeight.
        min_view_width: f32 = 0.0 => range(0.0, 1e6).unit("m"),
        /// How long the view takes to move here when this camera takes over. Zero is a cut.
        blend_seconds: f32 = 0.0 => range(0.0, 3600.0).unit("s"),
        /// How that blend gathers and loses speed.
        blend_ease: Choice<Ease> = Ease::InOutSine.into(),
    }
}

impl Camera {
    /// The first camera of the highest priority.
    pub fn foremost(world: &World) -> Option<EntityId> {
        let cameras = world.each::<Self>();
        cameras.max_by_key(|(id, camera)| (camera.priority, Reverse(id.slot()))).map(|(id, _)| id)
    }
}

resource! {
    /// What is seen at the end of a tick, blends and shakes included. At a depth of d, the picture
    /// reaches halfHeight + slope × d above its middle. That describes both projections, and
    /// everything between them.
    pub struct CameraShot [internal] {
        /// The camera that is seen through, or blended to.
        camera: EntityId = EntityId::NONE,
        /// Where depth is measured from.
        position: Vec3 = Vec3::ZERO => unit("m").world_point(),
        /// It looks along −Z.
        rotation: Quat = Quat::IDENTITY,
        /// Zero for a perspective camera.
        half_height: f32 = 0.0 => unit("m"),
        /// Raises halfHeight in a narrow picture.
        min_half_width: f32 = 0.0 => unit("m"),
        /// Zero for an orthographic camera.
        slope: f32 = 0.0,
        /// The least depth drawn.
        near: f32 = 0.0 => unit("m"),
        /// The greatest depth drawn.
        far: f32 = 0.0 => unit("m"),
        /// Whether a blend moved it in this tick, so that no step is too long to be smoothed.
        blended: Flag = Flag::OFF,
    }
}

impl CameraShot {
    /// What `camera` sees from `pose`.
    pub fn new(camera: &Camera, pose: &Transform) -> Self {
        let near = camera.near.max(0.001);
        let shot = Self {
            position: pose.position,
            rotation: pose.rotation,
            near,
            far: camera.far.max(2.0 * near),
            ..Self::default()
        };
        match camera.projection.get() {
            Projection::Perspective => {
                let half_angle = camera.fov_degrees.clamp(1.0, 170.0).to_radians() / 2.0;
                Self { slope: libm::tanf(half_angle), ..shot }
            }
            Projection::Orthographic => Self {
                half_height: camera.view_height.max(0.001) / 2.0,
                min_half_width: camera.min_view_width.max(0.0) / 2.0,
                ..shot
            },
        }
    }

    /// What an entity sees now, if it is a camera.
    pub fn through(world: &World, camera: EntityId) -> Option<Self> {
        Some(Self { camera, ..Self::new(world.get(camera)?, &world.pose(camera)) })
    }

    /// What the last tick left to be seen. Before the first, that is the foremost camera's view.
    pub fn shown(world: &World) -> Option<Self> {
        // A world can be drawn without the plugin that directs cameras.
        let directed = world.registry().id("CameraShot").map(|_| *world.resource::<Self>());
        let directed = directed.filter(|shot| world.has::<Camera>(shot.camera));
        directed.or_else(|| Self::through(world, Camera::foremost(world)?))
    }

    /// The shot that lies `share` of the way to `to`.
    #[must_use]
    pub fn toward(&self, to: &Self, share: f32) -> Self {
        let mix = |from: f32, to: f32| from + (to - from) * share;
        let is_turning = self.rotation != to.rotation;
        Self {
            position: self.position + (to.position - self.position) * share,
            rotation: if is_turning {
                self.rotation.slerp(to.rotation, share)
            } else {
                to.rotation
            },
            half_height: mix(self.half_height, to.half_height),
            min_half_width: mix(self.min_half_width, to.min_half_width),
            slope: mix(self.slope, to.slope),
            near: mix(self.near, to.near),
            far: mix(self.far, to.far),
            ..*to
        }
    }

    /// From the middle of the picture to its top right corner, in metres, at `depth`. The picture
    /// is `aspect` times as wide as it is high.
    pub fn half_size(&self, depth: f32, aspect: f32) -> Vec2 {
        let half_height = self.half_height.max(self.min_half_width / aspect) + self.slope * depth;
        Vec2::new(half_height * aspect, half_height)
    }

    /// The origin and the unit direction of the ray through a point of the picture, whose edges
    /// are at −1 and 1.
    pub fn ray(&self, point: Vec2, aspect: f32) -> (Vec3, Vec3) {
        let start = point * self.half_size(0.0, aspect);
        let spread = point * Vec2::new(aspect, 1.0) * self.slope;
        let direction = self.rotation * spread.extend(-1.0).normalize();
        (self.position + self.rotation * start.extend(0.0), direction)
    }

    /// Where a point of the world is in the picture, with its depth as z. `None` if it is behind.
    pub fn project(&self, point: Vec3, aspect: f32) -> Option<Vec3> {
        let local = self.rotation.conjugate() * (point - self.position);
        let depth = -local.z;
        let projected = (local.truncate() / self.half_size(depth, aspect)).extend(depth);
        (depth > 0.0 && projected.is_finite()).then_some(projected)
    }
}

resource! {
    /// A line of text over the picture.
    pub struct Hud {
        /// The text. It is shown as it stands, never as markup.
        text: Text = Text::EMPTY,
    }
}

resource! {
    /// Those of the player's settings that a game may want to follow. They come in through the log.
    pub struct Preferences {
        /// Whether the player asks for less movement. Camera shakes are then left out.
        reduced_motion: Flag = Flag::OFF => read_only(),
        /// The language that the player chose, such as "en"; empty for the game's first.
        language: Text = Text::EMPTY => read_only(),
    }
}
