//! What the Create menu makes, and what a file becomes in a level. The ids in the commands only link
//! them to each other.

use serde::Deserialize;
use serde_json::{Value, json};
use trefoil_core::Camera;
use trefoil_core::prelude::*;
use trefoil_document::Command;
use trefoil_gameplay::{CameraRig, PlayerInput};

use crate::edits::{numbers, round, tidy_rotation};
use crate::landing::Landing;
use crate::solid::Extent;

/// Something that can be put in a level.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Recipe {
    /// A `Transform` alone.
    Empty,
    /// A cube with a collider.
    Box,
    /// A ball with a collider.
    Sphere,
    /// A capsule with a collider.
    Capsule,
    /// A cylinder with a collider.
    Cylinder,
    /// A cone, which collides as a cylinder.
    Cone,
    /// A ring, which collides as a disc.
    Torus,
    /// A rectangle with a thin box under it.
    Plane,
    /// A wide slab whose top is at the surface.
    Floor,
    /// A point light at the height of a ceiling.
    PointLight,
    /// A spot light that shines down.
    SpotLight,
    /// Sunlight.
    Sun,
    /// A camera at the height of the eyes, which looks the way that the editor does.
    Camera,
    /// Words that face the camera.
    Text,
    /// A box that reports what enters it.
    Trigger,
    /// A character that can be played at once: with a camera, and with a floor if it needs one.
    Player,
    /// A model.
    Model {
        /// Its path, with any picks.
        path: String,
    },
    /// An instance of a prefab.
    Prefab {
        /// Its path.
        path: String,
    },
    /// A sprite one metre high.
    Image {
        /// Its path.
        path: String,
        /// Its width over its height.
        aspect: f32,
    },
    /// A source that loops a sound file.
    Sound {
        /// Its path.
        path: String,
    },
}

/// Where a recipe is made.
pub(crate) struct Site<'w> {
    pub world: &'w World,
    pub landing: Landing,
    pub step: Option<f32>,
    /// What a file spans round its origin, if that is known.
    pub extent: Option<Extent>,
    /// Where the editor looks.
    pub yaw_degrees: f32,
}

impl Recipe {
    /// The first command makes the entity that the others belong with.
    pub(crate) fn commands(&self, site: &Site) -> Vec<Command> {
        let solid = |name, size: [f32; 3], shape, collider| {
            let position = site.rest(Vec3::from(size));
            vec![entity(name, position, json!({ "Collider": collider, "Shape": shape }))]
        };
        let floating = |name, height: f32, components| {
            vec![entity(name, site.rest(Vec3::new(0.5, 2.0 * height, 0.5)), components)]
        };
        let turned = |rotation| json!({ "rotation": numbers(tidy_rotation(rotation)) });
        match self {
            Self::Empty => vec![entity("Empty", site.rest(Vec3::ZERO), json!({}))],
            Self::Box => solid("Box", [1.0; 3], json!({}), json!({})),
            Self::Sphere => {
                solid("Sphere", [1.0; 3], json!({ "kind": "sphere" }), json!({ "shape": "sphere" }))
            }
            Self::Capsule => {
                let shape = json!({ "kind": "capsule", "size": [1, 2, 1] });
                solid("Capsule", [1.0, 2.0, 1.0], shape, json!({ "shape": "capsule", "height": 2 }))
            }
            Self::Cylinder => {
                let shape = json!({ "kind": "cylinder" });
                solid("Cylinder", [1.0; 3], shape, json!({ "shape": "cylinder" }))
            }
            Self::Cone => {
                solid("Cone", [1.0; 3], json!({ "kind": "cone" }), json!({ "shape": "cylinder" }))
            }
            Self::Torus => {
                let shape = json!({ "kind": "torus", "size": [1, 0.3, 1] });
                solid(
                    "Torus",
                    [1.0, 0.3, 1.0],
                    shape,
                    json!({ "shape": "cylinder", "height": 0.3 }),
                )
            }
            Self::Plane => {
                let shape = json!({ "kind": "plane", "size": [4, 1, 4] });
                let collider = json!({ "size": [4, 0.02, 4], "offset": [0, -0.01, 0] });
                // Clear of the surface, through which it would flicker.
                solid("Plane", [4.0, 0.02, 4.0], shape, collider)
            }
            Self::Floor => vec![site.floor()],
            Self::PointLight => floating("Point light", 2.0, json!({ "PointLight": {} })),
            Self::SpotLight => {
                let down = turned(Quat::from_rotation_x(-std::f32::consts::FRAC_PI_2));
                floating("Spot light", 3.0, json!({ "Transform": down, "SpotLight": {} }))
            }
            Self::Sun => floating("Sun", 3.0, json!({ "Sun": {} })),
            Self::Camera => {
                let ahead = turned(Quat::from_rotation_y(site.yaw_degrees.round().to_radians()));
                floating("Camera", 1.6, json!({ "Transform": ahead, "Camera": {} }))
            }
            Self::Text => {
                floating("Text", 1.0, json!({ "WorldText": { "text": "Text", "outline": 0.08 } }))
            }
            Self::Trigger => {
                let components = json!({ "Collider": { "size": [2, 2, 2], "trigger": true } });
                vec![entity("Trigger", site.rest(Vec3::splat(2.0)), components)]
            }
            Self::Player => site.player(),
            Self::Model { path } => {
                // A paused game shows no preview to measure.
                let known = site.world.models.get(path);
                let extent = site.extent.or(known.map(|it| Extent { min: it.min, max: it.max }));
                let position = site.landing.rest(extent, site.step);
                vec![entity(&title(path), position, json!({ "Model": { "asset": path } }))]
            }
            Self::Prefab { path } => {
                let position = site.landing.rest(site.extent, site.step);
                let mut instance = entity(&title(path), position, json!({}));
                if let Command::Create { prefab, .. } = &mut instance {
                    *prefab = Some(path.clone());
                }
                vec![instance]
            }
            Self::Image { path, aspect } => {
                let size = [round(aspect.clamp(0.01, 100.0), 3), 1.0];
                let sprite = json!({ "Sprite": { "image": path, "size": numbers(size) } });
                vec![entity(&title(path), site.rest(Vec3::new(size[0], 1.0, size[0])), sprite)]
            }
            Self::Sound { path } => {
                let source = json!({ "AudioSource": { "file": path } });
                vec![entity(&title(path), site.rest(Vec3::ONE), source)]
            }
        }
    }
}

impl Site<'_> {
    /// For a thing of this size with its origin in its middle.
    fn rest(&self, size: Vec3) -> Vec3 {
        self.landing.rest(Some(Extent::around(Vec3::ZERO, size)), self.step)
    }

    fn floor(&self) -> Command {
        // On another floor it stands a little proud, or the two would flicker through each other.
        let lift = if self.landing.is_solid { 0.02 } else { 0.0 };
        let Vec3 { x, y, z } = self.landing.point;
        let position = Vec3::new(round(x, 0), round(y + lift - 0.25, 3), round(z, 0));
        let size = json!([20, 0.5, 20]);
        let shape = json!({ "size": size, "color": "#8fa383", "roughness": 0.9 });
        entity("Floor", position, json!({ "Collider": { "size": size }, "Shape": shape }))
    }

    fn player(&self) -> Vec<Command> {
        let span = Extent { min: Vec3::new(-0.4, 0.0, -0.4), max: Vec3::new(0.4, 1.8, 0.4) };
        let feet = self.landing.rest(Some(span), self.step);
        let part = |name, position: [f32; 3], shape| {
            let mut part = entity(name, position.into(), json!({ "Shape": shape }));
            if let Command::Create { parent, .. } = &mut part {
                *parent = Some("new Player".into());
            }
            part
        };
        let body = json!({ "kind": "capsule", "size": [0.7, 1.8, 0.7], "color": "#f08a3c" });
        let visor = json!({ "size": [0.46, 0.16, 0.24], "color": "#24303f", "roughness": 0.3 });
        let mut commands = vec![
            entity("Player", feet, json!({ "CharacterController": {}, "PlayerInput": {} })),
            part("Body", [0.0, 0.9, 0.0], body),
            part("Visor", [0.0, 1.4, -0.27], visor),
        ];
        let world = self.world;
        let seen = Camera::foremost(world);
        // A rig with no target follows the first player.
        let is_awaited = seen.and_then(|id| world.get::<CameraRig>(id)).is_some_and(|rig| {
            rig.target.some().is_none() && world.each::<PlayerInput>().next().is_none()
        });
        if !is_awaited {
            let above = seen.and_then(|id| world.get::<Camera>(id));
            let priority = above.map_or(0, |camera| camera.priority.saturating_add(1));
            let rig = json!({ "target": "new Player", "pitchDegrees": -20, "distance": 7 });
            let components = json!({ "Camera": { "priority": priority }, "CameraRig": rig });
            commands.push(entity("Player camera", Vec3::ZERO, components));
        }
        commands.extend((!self.landing.is_solid).then(|| self.floor()));
        commands
    }
}

fn entity(name: &str, position: Vec3, mut components: Value) -> Command {
    components["Transform"]["position"] = numbers(position.to_array());
    let components = serde_json::from_value(components).unwrap_or_default();
    Command::Create {
        id: Some(format!("new {name}")),
        name: name.into(),
        parent: None,
        prefab: None,
        components,
    }
}

/// "Cherry tree" for `prefabs/cherry-tree.prefab.json`, and "Knight" for `pack.fbx#Knight#autumn`.
fn title(path: &str) -> String {
    let file = path.rsplit('/').next().unwrap_or(path);
    let (stem, ending) = file.rsplit_once('.').unwrap_or((file, ""));
    let words = ending.split('#').nth(1).unwrap_or(stem.trim_end_matches(".prefab"));
    let words = words.replace(['-', '_'], " ");
    let mut letters = words.trim().chars();
    letters.next().map_or("Entity".into(), |first| first.to_uppercase().chain(letters).collect())
}
