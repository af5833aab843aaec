//! A level's post stack.

use trefoil_core::prelude::*;
use trefoil_core::serde_json::Map;

choice! {
    /// One step of a post stack.
    pub enum Effect {
        /// Darkens corners, and the ground at the foot of things.
        Occlusion,
        /// Spreads bright light into a glow.
        Bloom,
        /// Changes the colours.
        Grade,
        /// The passes that view scripts add.
        Custom,
        /// Smooths the edges that it finds in the picture.
        Fxaa,
        /// Smooths edges and shimmer over several frames.
        Temporal,
    }
}

record! {
    /// Ambient occlusion.
    pub struct Occlusion {
        /// How dark it gets.
        intensity: f32 = 1.0 => range(0.0, 4.0),
        /// How far from a corner it reaches.
        radius: f32 = 0.8 => range(0.01, 100.0).unit("m"),
    }
}

record! {
    /// The glow around bright things.
    pub struct Bloom {
        /// How bright the glow is.
        intensity: f32 = 1.0 => range(0.0, 10.0),
        /// Only light above this glows. A white sprite has 1, and so has white in full sun, about.
        threshold: f32 = 1.0 => range(0.0, 64.0),
        /// How wide the glow is.
        spread: f32 = 0.7 => range(0.0, 1.0),
    }
}

record! {
    /// A change to the colours on the screen. The defaults change nothing.
    pub struct Grade {
        /// A factor on all colours. Zero fades to black.
        brightness: f32 = 1.0 => range(0.0, 4.0),
        /// A factor on each colour's distance from middle grey.
        contrast: f32 = 1.0 => range(0.0, 4.0),
        /// Zero is black and white.
        saturation: f32 = 1.0 => range(0.0, 4.0),
        /// Bluer below zero, and more orange above.
        temperature: f32 = 0.0 => range(-1.0, 1.0),
        /// What white becomes.
        tint: Color = Color(0xffffff),
        /// What black becomes. White fades to white.
        lift: Color = Color(0x000000),
        /// How dark the corners get.
        vignette: f32 = 0.0 => range(0.0, 1.0),
    }
}

component! {
    /// What is done to the picture once it is drawn. A level has one stack, its first that is not
    /// hidden, or else none. A lower quality tier leaves the costly passes out.
    pub struct PostStack [persist, replicate] {
        /// What runs, in order. One that is listed twice runs at its first place.
        passes: List<Choice<Effect>> = List::EMPTY => or(["occlusion", "bloom", "grade", "custom"]),
        /// Whether edges are smoothed with four samples in each pixel, unless `temporal` runs.
        multisample: Flag = Flag::ON,
        /// The settings of the pass `occlusion`.
        occlusion: Occlusion = Occlusion::default() => or(Map::new()),
        /// The settings of the pass `bloom`.
        bloom: Bloom = Bloom::default() => or(Map::new()),
        /// The settings of the pass `grade`.
        grade: Grade = Grade::default() => or(Map::new()),
    }
}
