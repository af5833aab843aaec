//! The components of flat things. They are unlit, and cast no shadows.

use serde::Serialize;
use trefoil_core::prelude::*;

/// The longest life of a point of a trail.
pub const MAX_TRAIL_SECONDS: f32 = 10.0;
/// The widest outline, as a share of the text's size.
pub const MAX_OUTLINE: f32 = 0.5;

choice! {
    /// How a flat thing is turned.
    pub enum Facing {
        /// Parallel to the screen.
        Camera,
        /// Toward the camera, but standing along the world's Y.
        Upright,
        /// In the entity's own XY plane, read from +Z.
        Entity,
    }
}

choice! {
    /// How a flat thing meets what lies behind it.
    pub enum Blending {
        /// Covers it, like paint.
        Normal,
        /// Brightens it, like fire.
        Additive,
    }
}

choice! {
    /// What a sprite with no image shows.
    pub enum SpriteShape {
        /// A disc that fades toward its rim.
        Disc,
        /// Its whole rectangle.
        Square,
    }
}

choice! {
    /// The part of each line of a text that lies at its entity.
    #[derive(Serialize)]
    #[serde(rename_all = "camelCase")]
    pub enum TextAlign {
        /// Its left end.
        Left,
        /// Its middle.
        Center,
        /// Its right end.
        Right,
    }
}

component! {
    /// Draws an image, a soft disc or a square at the entity.
    pub struct Sprite [persist, replicate] {
        /// A PNG, JPEG or WebP file, by its path in the project.
        image: Asset = Asset::NONE,
        /// What is drawn when there is no image.
        shape: Choice<SpriteShape> = SpriteShape::Disc.into(),
        /// The width and the height, before the entity's scale.
        size: Vec2 = Vec2::ONE => min(0.0).unit("m"),
        /// Multiplies its colours.
        color: Color = Color(0xffffff),
        /// From unseen to solid.
        opacity: f32 = 1.0 => range(0.0, 1.0),
        /// The point that lies at the entity: (0, 0) is the bottom left, and (1, 1) the top right.
        pivot: Vec2 = Vec2::splat(0.5),
        /// Turns it anticlockwise about the pivot.
        roll_degrees: f32 = 0.0 => unit("°"),
        /// How many frames the image has across.
        columns: i32 = 1 => range(1.0, 4096.0),
        /// How many frames the image has down.
        rows: i32 = 1 => range(1.0, 4096.0),
        /// The frame to show, in reading order from 0. It wraps around.
        frame: i32 = 0,
        /// Toward the camera, toward it but upright, or in the entity's own XY plane.
        facing: Choice<Facing> = Facing::Camera.into(),
        /// Whether it covers what is behind it, or adds light to it.
        blending: Choice<Blending> = Blending::Normal.into(),
        /// Whether the image's pixels stay square when it is enlarged.
        pixelated: Flag = Flag::OFF,
        /// Whether it shows through everything, fog included.
        on_top: Flag = Flag::OFF,
    }
}

component! {
    /// Draws a ribbon along the path that the entity has just taken.
    pub struct Trail [persist, replicate] {
        /// How long each part of it lasts.
        seconds: f32 = 0.5 => range(0.0, MAX_TRAIL_SECONDS.into()).unit("s"),
        /// At the entity, before the entity's scale.
        width: f32 = 0.2 => min(0.0).unit("m"),
        /// At the far end.
        tail_width: f32 = 0.0 => min(0.0).unit("m"),
        /// At the entity.
        color: Color = Color(0xffffff),
        /// At the far end.
        tail_color: Color = Color(0xffffff),
        /// At the entity.
        opacity: f32 = 1.0 => range(0.0, 1.0),
        /// At the far end.
        tail_opacity: f32 = 0.0 => range(0.0, 1.0),
        /// Whether it covers what is behind it, or adds light to it.
        blending: Choice<Blending> = Blending::Normal.into(),
        /// False lays no more ribbon, and lets the rest fade.
        emitting: Flag = Flag::ON,
    }
}

component! {
    /// Draws text at the entity, centred on it from top to bottom.
    pub struct WorldText [persist, replicate] {
        /// Plain text, never markup. A line feed starts a new line.
        text: Text = Text::EMPTY,
        /// A TTF or OTF file, by its path in the project. With none, the system's sans-serif.
        font: Asset = Asset::NONE,
        /// The font's size, before the entity's scale. Lines are 1.2 times this apart.
        size: f32 = 0.5 => min(0.0).unit("m"),
        /// Whether the letters are heavy.
        bold: Flag = Flag::OFF,
        /// Of the letters.
        color: Color = Color(0xffffff),
        /// From unseen to solid.
        opacity: f32 = 1.0 => range(0.0, 1.0),
        /// The width of the outline, as a share of `size`. About 0.08 reads well.
        outline: f32 = 0.0 => range(0.0, MAX_OUTLINE.into()),
        /// Of the outline.
        outline_color: Color = Color(0x000000),
        /// The part of each line that lies at the entity.
        align: Choice<TextAlign> = TextAlign::Center.into(),
        /// Toward the camera, toward it but upright, or in the entity's own XY plane.
        facing: Choice<Facing> = Facing::Camera.into(),
        /// Whether it shows through everything, fog included.
        on_top: Flag = Flag::OFF,
    }
}
