//! All that a tier sets.

use serde_json::Value;
use trefoil_core::Options;
use trefoil_core::prelude::*;

use crate::Tier;

choice! {
    /// A way to smooth edges, from the cheapest.
    pub enum Antialias {
        /// Edges are left as they are.
        None,
        /// A blur along the edges that are found in the picture.
        Fxaa,
        /// Four samples in each pixel.
        Multisample,
        /// Samples that are gathered over several frames.
        Temporal,
    }
}

record! {
    /// What a quality tier asks of the picture. The defaults are those of `high`.
    pub struct Bundle {
        /// How many maps the sun's shadows have. Zero turns them off.
        shadow_cascades: i32 = 2 => range(0.0, 4.0),
        /// The side of each of those maps: a power of two.
        shadow_size: i32 = 2048 => range(256.0, 4096.0).unit("px"),
        /// A factor on the sun's `shadowDistance`.
        shadow_range: f32 = 1.0 => range(0.1, 10.0),
        /// The most pixels of the picture to one of the page, each way.
        max_pixel_ratio: f32 = 2.0 => range(0.25, 4.0),
        /// The most pixels in all, in millions. A larger canvas is drawn smaller and stretched.
        max_megapixels: f32 = 100.0 => range(0.01, 100.0),
        /// The costliest smoothing that a post stack may use. It takes the place of a costlier one.
        antialias: Choice<Antialias> = Antialias::Temporal.into(),
        /// Whether a post stack's ambient occlusion runs.
        occlusion: Flag = Flag::ON,
        /// Whether its bloom runs.
        bloom: Flag = Flag::ON,
        /// Whether the passes of view scripts run.
        custom_passes: Flag = Flag::ON,
        /// A factor on the sizes at which coarser levels of detail take over. Zero keeps the finest.
        lod_bias: f32 = 1.0 => range(0.0, 10.0),
        /// The most point and spot lights in a frame.
        lamps: i32 = 512 => range(0.0, 1024.0),
        /// The most particles that view scripts should show. The engine has none of its own.
        particles: i32 = 10_000 => range(0.0, 10_000_000.0),
    }
}

impl Bundle {
    /// A tier as it is where no project says otherwise.
    pub fn usual(tier: Tier) -> Self {
        let high = Self::default();
        match tier {
            Tier::Low => Self {
                shadow_cascades: 1,
                shadow_size: 1024,
                shadow_range: 0.5,
                max_pixel_ratio: 1.0,
                max_megapixels: 1.0,
                antialias: Antialias::Fxaa.into(),
                occlusion: Flag::OFF,
                bloom: Flag::OFF,
                lod_bias: 2.0,
                lamps: 64,
                particles: 1_000,
                ..high
            },
            Tier::Medium => Self {
                shadow_size: 1024,
                shadow_range: 0.75,
                max_pixel_ratio: 1.5,
                max_megapixels: 2.1,
                antialias: Antialias::Multisample.into(),
                occlusion: Flag::OFF,
                lod_bias: 1.4,
                lamps: 192,
                particles: 4_000,
                ..high
            },
            Tier::High => high,
            Tier::Ultra => Self {
                shadow_cascades: 4,
                shadow_range: 2.0,
                max_pixel_ratio: 3.0,
                lod_bias: 0.5,
                lamps: 1024,
                particles: 40_000,
                ..high
            },
        }
    }

    /// A tier with a project's [`overrides`](crate::overrides), which have been checked. They are
    /// read by hand, so that a game does not download the schema.
    pub fn of(tier: Tier, overrides: &Value) -> Self {
        let (usual, given) = (Self::usual(tier), &overrides[tier.name()]);
        let real = |name: &str, usual| given[name].as_f64().map_or(usual, |it| it as f32);
        let whole = |name: &str, usual| given[name].as_f64().map_or(usual, |it| it as i32);
        let flag = |name: &str, usual| given[name].as_bool().map_or(usual, Flag::from);
        let antialias = given["antialias"].as_str().unwrap_or_default();
        let antialias = Antialias::ALL.iter().find(|it| it.1.eq_ignore_ascii_case(antialias));
        Self {
            shadow_cascades: whole("shadowCascades", usual.shadow_cascades),
            shadow_size: whole("shadowSize", usual.shadow_size),
            shadow_range: real("shadowRange", usual.shadow_range),
            max_pixel_ratio: real("maxPixelRatio", usual.max_pixel_ratio),
            max_megapixels: real("maxMegapixels", usual.max_megapixels),
            antialias: antialias.map_or(usual.antialias, |it| it.0.into()),
            occlusion: flag("occlusion", usual.occlusion),
            bloom: flag("bloom", usual.bloom),
            custom_passes: flag("customPasses", usual.custom_passes),
            lod_bias: real("lodBias", usual.lod_bias),
            lamps: whole("lamps", usual.lamps),
            particles: whole("particles", usual.particles),
        }
    }

    /// The pixel ratio for a canvas of this size in CSS pixels, on a screen whose own is `native`.
    pub fn pixel_ratio(&self, width: f64, height: f64, native: f64) -> f64 {
        let fitting = (f64::from(self.max_megapixels) * 1e6 / (width * height)).sqrt();
        native.min(self.max_pixel_ratio.into()).min(fitting)
    }
}
