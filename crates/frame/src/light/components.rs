//! The components that light a world.

use trefoil_core::prelude::*;

choice! {
    /// How light of any brightness becomes a colour on a screen.
    pub enum ToneMapping {
        /// Khronos PBR Neutral: colours stay as they were chosen.
        Neutral,
        /// Filmic, with strong contrast.
        Aces,
        /// Filmic, with soft highlights.
        Agx,
        /// Bright light clips.
        None,
    }
}

component! {
    /// Sunlight. A level has one sun: its first, or else one with these defaults.
    pub struct Sun [persist, replicate] {
        /// The colour of its light.
        color: Color = Color(0xfff1dc),
        /// The strength of its light; at 3, a white surface that faces it is drawn about white.
        intensity: f32 = 3.0 => min(0.0),
        /// Its height above the horizon. A `DayCycle` takes this over.
        elevation_degrees: f32 = 48.0 => range(-90.0, 90.0).unit("°"),
        /// Where it stands: toward +Z at 0, toward +X at 90. With a `DayCycle`, that is at noon.
        azimuth_degrees: f32 = 55.0 => unit("°"),
        /// Whether it casts shadows.
        shadows: Flag = Flag::ON,
        /// How far from the camera shadows are drawn. Less makes them sharper.
        shadow_distance: f32 = 60.0 => range(1.0, 10000.0).unit("m"),
    }
}

component! {
    /// A light that shines in every direction. It casts no shadows.
    pub struct PointLight [persist, replicate] {
        /// The colour of its light.
        color: Color = Color(0xffffff),
        /// The strength of its light at one metre, on the scale of the sun's.
        intensity: f32 = 20.0 => min(0.0).unit("cd"),
        /// Where its light ends.
        range: f32 = 10.0 => min(0.0).unit("m"),
        /// Whether it shines only from dusk to dawn.
        night_only: Flag = Flag::OFF,
    }
}

component! {
    /// A cone of light along the entity's −Z. It casts no shadows.
    pub struct SpotLight [persist, replicate] {
        /// The colour of its light.
        color: Color = Color(0xffffff),
        /// The strength of its light at one metre, on the scale of the sun's.
        intensity: f32 = 60.0 => min(0.0).unit("cd"),
        /// Where its light ends.
        range: f32 = 20.0 => min(0.0).unit("m"),
        /// From the cone's axis to its edge.
        angle_degrees: f32 = 35.0 => range(0.0, 90.0).unit("°"),
        /// The share of that angle over which the light fades.
        penumbra: f32 = 0.3 => range(0.0, 1.0),
        /// Whether it shines only from dusk to dawn.
        night_only: Flag = Flag::OFF,
    }
}

component! {
    /// The sky, which also lights the level, and the air. A level has one environment: its first,
    /// or else one with these defaults.
    pub struct Environment [persist, replicate] {
        /// The sky overhead.
        sky_color: Color = Color(0x4d8fe0),
        /// The sky at the horizon.
        horizon_color: Color = Color(0xcfe3f2),
        /// What lies below the horizon, and the light that comes from there.
        ground_color: Color = Color(0x8f8c80),
        /// How fast things fade into the sky: at 1 / density metres, by 63%. Zero is clear air.
        fog_density: f32 = 0.004 => min(0.0).unit("1/m"),
        /// The strength of the light from the sky.
        ambient: f32 = 1.0 => min(0.0),
        /// Brightens or darkens the whole picture.
        exposure: f32 = 1.0 => min(0.0),
        /// How light becomes a colour on the screen.
        tone_mapping: Choice<ToneMapping> = ToneMapping::Neutral.into(),
        /// An HDR or EXR panorama, twice as wide as it is high, that takes the place of the sky.
        image: Asset = Asset::NONE,
        /// Turns the image about Y. At 0 its middle is toward −Z, and at 90 toward −X.
        image_rotation_degrees: f32 = 0.0 => unit("°"),
        /// A factor on the image.
        image_intensity: f32 = 1.0 => min(0.0),
        /// Whether the image is also seen, as the sky and in the fog. If not, it only lights.
        backdrop: Flag = Flag::ON,
    }
}
