//! What a project asks of the importer for one model.

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};

use serde::{Deserialize, Serialize};
use trefoil_rig::Corrections;

/// How a model is cooked. The defaults leave it as its source has it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Settings {
    /// A factor on its size.
    pub scale: f32,
    /// A turn about Y, anticlockwise from above.
    pub turn_degrees: f32,
    /// A turn about X, before that one: -90 stands up a model that was saved with Z up.
    pub tilt_degrees: f32,
    /// Whether it is moved, last of all, so that the middle of its base is at its origin.
    pub base_at_origin: bool,
    /// The names of meshes or nodes to leave out, in which `*` stands for any text.
    pub hide: Vec<String>,
    /// Whether each triangle is shaded as a plane.
    pub flat_shading: bool,
    /// The project's path of an image that colours the whole model, in one material.
    pub atlas: Option<String>,
    /// Other atlases, by name. `model.glb#autumn` is the model in the atlas `autumn`.
    pub variants: BTreeMap<String, String>,
    /// How many simpler levels of detail are made, from 0 to 3.
    pub lods: u8,
    /// What its prefab collides as. Convex parts are worked out only if this asks for them.
    pub collider: ColliderKind,
    /// Whether its images are encoded as KTX2.
    pub compress_textures: bool,
    /// Whether importing it writes a prefab.
    pub prefab: bool,
    /// Corrections to its humanoid map.
    pub humanoid: Corrections,
    /// Parts of its takes, by the names of the clips that they become. One that has the name of a
    /// take replaces it.
    pub clips: BTreeMap<String, Cut>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            scale: 1.0,
            turn_degrees: 0.0,
            tilt_degrees: 0.0,
            base_at_origin: false,
            hide: Vec::new(),
            flat_shading: false,
            atlas: None,
            variants: BTreeMap::new(),
            lods: 0,
            collider: ColliderKind::None,
            compress_textures: false,
            prefab: false,
            humanoid: Corrections::new(),
            clips: BTreeMap::new(),
        }
    }
}

impl Settings {
    /// The least and the greatest [`Settings::scale`].
    pub(crate) const SCALES: RangeInclusive<f32> = 1.0e-6..=1.0e6;
    /// The greatest [`Settings::lods`].
    pub const MAX_LODS: u8 = 3;
    /// The most [`Settings::clips`].
    pub const MAX_CLIPS: usize = 256;

    /// Checks what the types of its fields do not.
    ///
    /// # Errors
    ///
    /// A clause that names the first value out of range.
    pub fn check(&self) -> Result<(), String> {
        let numbers = [
            ("scale", self.scale, Self::SCALES),
            ("turnDegrees", self.turn_degrees, -360.0..=360.0),
            ("tiltDegrees", self.tilt_degrees, -360.0..=360.0),
            ("lods", f32::from(self.lods), 0.0..=f32::from(Self::MAX_LODS)),
        ];
        if let Some((key, value, range)) = numbers.iter().find(|it| !it.2.contains(&it.1)) {
            let (least, most) = (range.start(), range.end());
            return Err(format!("\"{key}\" is {value}, and must be from {least} to {most}"));
        }
        if let Some(name) = self.variants.keys().find(|it| it.is_empty() || it.contains('#')) {
            return Err(format!(
                "\"variants\" has the name \"{name}\", and a name cannot be empty or hold a #"
            ));
        }
        let atlases = self.atlas.iter().map(|path| ("atlas", path));
        let mut atlases = atlases.chain(self.variants.values().map(|path| ("variants", path)));
        let is_outside = |path: &str| {
            path.contains(['\\', ':']) || path.split('/').any(|it| matches!(it, "" | "." | ".."))
        };
        if let Some((key, path)) = atlases.find(|it| is_outside(it.1)) {
            return Err(format!(
                "\"{key}\" names \"{path}\", and must name an image by its path from the project's folder, such as \"assets/atlas.png\""
            ));
        }
        if self.hide.iter().any(String::is_empty) {
            return Err("\"hide\" has an empty name".to_owned());
        }
        if self.clips.len() > Self::MAX_CLIPS {
            return Err(format!("\"clips\" has more than {} entries", Self::MAX_CLIPS));
        }
        self.clips.iter().try_for_each(|(name, cut)| cut.check(name))
    }
}

/// A part of a take.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Cut {
    /// The take's name in the source; by default that of the clip.
    pub take: Option<String>,
    /// In seconds of the take.
    pub start: f32,
    /// Likewise; 0 is the end of the take.
    pub end: f32,
}

impl Cut {
    /// Which of the takes a name means: `Armature|Walk` also answers to `Walk`.
    pub fn find_take(takes: &[String], name: &str) -> Option<usize> {
        let short = || takes.iter().position(|take| take.rsplit('|').next() == Some(name));
        takes.iter().position(|take| take == name).or_else(short)
    }

    /// What it keeps of a take that lasts `duration` seconds, if anything.
    pub fn span(&self, duration: f32) -> Option<Range<f32>> {
        let end = if self.end > 0.0 { self.end.min(duration) } else { duration };
        (self.start < end || self.start == 0.0).then_some(self.start..end)
    }

    fn check(&self, name: &str) -> Result<(), String> {
        let Self { start, end, .. } = *self;
        if name.is_empty() {
            return Err("\"clips\" has an empty name".to_owned());
        }
        if !(0.0..f32::MAX).contains(&start) || !(end == 0.0 || end > start) {
            return Err(format!(
                "\"clips\" has \"{name}\" from {start} s to {end} s, and a clip must start at 0 or later, and end after that"
            ));
        }
        Ok(())
    }
}

/// The collider of a model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum ColliderKind {
    /// Things pass through it.
    None,
    /// Its bounds.
    Box,
    /// One convex hull.
    Hull,
    /// Several convex hulls: its `UCX_` meshes, or else a decomposition.
    Parts,
    /// Its very triangles.
    Mesh,
    /// Whichever of these the analysis suggests.
    Auto,
}
