//! What a page asks of its viewport. The other end is `web/editor/src/features/viewport/core.ts`.

use serde::Deserialize;
use trefoil_core::prelude::*;

use crate::{Keys, Layers, Lookout, Recipe, Tools};

/// One request. Those that change a world answer with commands, and change nothing themselves.
#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "op", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[allow(missing_docs, reason = "a variant's own comment says what its fields are")]
pub enum Request {
    /// The picture has this size.
    Resize { size: Vec2 },
    /// The entities with these labels are selected. The last is the active one.
    Select { ids: Vec<String> },
    /// The person has made these choices.
    Configure { tools: Tools, layers: Layers },

    /// Answers with the camera.
    Lookout,
    /// Sets the camera, or with none chooses a first view of the level.
    Look { from: Option<Lookout> },
    /// Takes over the view of the game's camera.
    Adopt,
    /// Turns the camera about its target, by degrees to the right and down.
    Orbit { by: Vec2 },
    /// Turns the camera about its eye.
    Turn { by: Vec2 },
    /// Moves the camera by metres: to its right, up in the world, and back.
    Fly { by: Vec3 },
    /// Puts the camera's target at the depth of what is under a pixel, if anything is.
    Focus { at: Vec2 },
    /// Drags the picture by pixels.
    Pan { by: Vec2 },
    /// Makes the camera `factor` times as far from what is under a pixel.
    Zoom { at: Vec2, factor: f32 },
    /// Answers with the camera that shows the selection, or everything.
    Frame { all: bool },
    /// Answers with the camera that looks from the side that an axis points to.
    Side { side: Vec3 },
    /// Sets the camera `share` of the way between two.
    Glide { from: Lookout, to: Lookout, share: f32 },

    /// Answers with the marks, the icons and the compass.
    Overlay,
    /// Answers with the handle at a pixel.
    Hover { at: Vec2 },
    /// Begins a drag, and answers with its handle if there is one at the pixel.
    Press { at: Vec2 },
    /// Answers with the `commands` of the drag so far and its `words`, or with nothing new.
    Drag { at: Vec2, keys: Keys },
    /// Ends the drag.
    Release,

    /// Answers with the label of what a click selects.
    Pick { at: Vec2, is_adding: bool },
    /// Answers with the labels of what a box selects.
    Box { from: Vec2, to: Vec2 },
    /// Answers with a pixel at which an entity can be clicked, if it is in the picture.
    Locate { id: String },
    /// Answers with the pixel of a point of the world.
    Project { point: Vec3 },

    /// Answers with the commands that make something at a pixel, or on the floor in the middle.
    /// `ghost` is the label of a preview of it, which gives its size and is not landed on.
    Make { recipe: Recipe, at: Option<Vec2>, ghost: Option<String>, keys: Keys },
    /// Answers with the commands that set the selection down on what is below it.
    Drop,
    /// Answers with the commands that move the selection by steps, along the world's axes that are
    /// nearest to the camera's right, up and back.
    Nudge { by: Vec3 },
    /// Answers with the commands that give the active entity the camera's place and direction.
    Align,
}
