//! What is asked for, and what comes back.

use std::ops::RangeInclusive;

use trefoil_core::{Diagnostic, suggest};

use crate::FrameCost;

/// How many pixels a picture may have on each side.
pub const SIDES: RangeInclusive<u32> = 64..=4096;

/// What can be drawn in place of the picture: `DEBUG_VIEWS` in the presenter's `cost/legends.ts`.
pub const DEBUG_VIEWS: [&str; 4] = ["wireframe", "overdraw", "lod", "cascades"];

/// The picture to take.
#[derive(Clone, Debug, PartialEq)]
pub struct Shot {
    /// In pixels, within [`SIDES`].
    pub width: u32,
    /// In pixels, within [`SIDES`].
    pub height: u32,
    /// The id, `#number` or name of an entity to frame. With none, the game's camera is used, unless
    /// an angle is given: then the whole level is framed.
    pub frame: Option<String>,
    /// Where the framing camera looks, as for a `CameraRig`: 0 is along −Z, and more turns left.
    pub yaw_degrees: Option<f32>,
    /// How far it looks up, from −90 (straight down) to 90.
    pub pitch_degrees: Option<f32>,
    /// Whether the HUD line and the HTML of view scripts are in the picture.
    pub hud: bool,
    /// Whether to draw the frame many times, to learn its [`FrameCost`].
    pub measure: bool,
    /// One of [`DEBUG_VIEWS`].
    pub view: Option<String>,
}

impl Default for Shot {
    fn default() -> Self {
        Self {
            width: 960,
            height: 540,
            frame: None,
            yaw_degrees: None,
            pitch_degrees: None,
            hud: true,
            measure: false,
            view: None,
        }
    }
}

impl Shot {
    /// Refuses a size or an angle that is out of range, and an unknown view.
    /// [`Studio::capture`](crate::Studio::capture) does this too.
    pub fn check(&self) -> Result<(), Diagnostic> {
        let refuse = |cause: String, remedy: String| Err(Diagnostic::error("T1303", cause, remedy));
        let Self { width, height, .. } = self;
        if !(SIDES.contains(width) && SIDES.contains(height)) {
            let remedy = format!("Give each side {} to {} pixels.", SIDES.start(), SIDES.end());
            return refuse(format!("A picture cannot be {width} by {height}."), remedy);
        }
        if let Some(yaw) = self.yaw_degrees.filter(|yaw| !yaw.is_finite()) {
            let remedy = "Give degrees: 0 looks along −Z, and 90 along −X.";
            return refuse(format!("The yaw cannot be {yaw}."), remedy.into());
        }
        if let Some(pitch) = self.pitch_degrees.filter(|pitch| !(-90.0..=90.0).contains(pitch)) {
            let remedy = "Give degrees from -90, which looks straight down, to 90.";
            return refuse(format!("The pitch cannot be {pitch}."), remedy.into());
        }
        if let Some(view) = self.view.as_deref().filter(|view| !DEBUG_VIEWS.contains(view)) {
            let cause = format!("There is no debug view \"{view}\".");
            return Err(Diagnostic::error("T2501", cause, suggest(view, DEBUG_VIEWS)));
        }
        Ok(())
    }
}

/// A picture, and how it was drawn.
#[derive(Clone, Debug)]
pub struct Capture {
    /// The file.
    pub png: Vec<u8>,
    /// `webgpu` or `webgl2`.
    pub backend: String,
    /// The graphics device, as the browser names it.
    pub adapter: String,
    /// Whether that device is the processor.
    pub is_software: bool,
    /// What went wrong in the page, such as a view script that threw.
    pub problems: Vec<Diagnostic>,
    /// How to read the debug view, if it is one.
    pub legend: Option<String>,
    /// Only if it was asked for.
    pub cost: Option<FrameCost>,
}
