//! `--capture`: a picture of the state in which a run ends.

use std::path::PathBuf;

use clap::Args;
use serde::Serialize;
use trefoil_capture::{Capture, DEBUG_VIEWS, FrameCost, Shot, Studio};
use trefoil_core::Diagnostic;
use trefoil_engine::Engine;
use trefoil_workspace::Build;

use super::files::write;
use crate::embedded;
use crate::report::{file_error, outside_file};

/// The options of the picture.
#[derive(Args)]
pub struct Picture {
    /// Write a picture of the last tick, drawn by Chromium, Chrome or Edge
    #[arg(long, value_name = "PNG")]
    pub capture: Option<PathBuf>,
    /// Frame the entity with this id or name, in place of the game's camera
    #[arg(long, value_name = "ENTITY", requires = "capture")]
    frame: Option<String>,
    /// Where the framing camera looks: 0 is along -Z, and 90 along -X [default: a clear side]
    #[arg(long, value_name = "DEGREES", requires = "capture", allow_negative_numbers = true)]
    #[arg(value_parser = yaw)]
    yaw: Option<f32>,
    /// How far the framing camera looks up; -90 is straight down
    #[arg(long, value_name = "DEGREES", requires = "capture", allow_negative_numbers = true)]
    #[arg(value_parser = pitch)]
    pitch: Option<f32>,
    /// The picture's size in pixels [default: 960x540]
    #[arg(long, value_name = "WxH", requires = "capture", value_parser = size)]
    size: Option<(u32, u32)>,
    /// Leave the HUD and the HTML of view scripts out of the picture
    #[arg(long, requires = "capture")]
    no_hud: bool,
    /// Draw a debug view in place of the picture
    #[arg(long, value_name = "NAME", requires = "capture", value_parser = DEBUG_VIEWS)]
    view: Option<String>,
    /// Also report what the frame costs to draw
    #[arg(long, requires = "capture")]
    measure: bool,
}

/// The `capture` field of the report.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Captured {
    file: String,
    width: u32,
    height: u32,
    backend: String,
    adapter: String,
    is_software: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    legend: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<FrameCost>,
}

impl Picture {
    /// Writes the picture, if one is wanted. What goes wrong is added to `diagnostics`.
    pub fn take(
        &self,
        build: &Build,
        engine: &mut Engine,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<Captured> {
        let path = self.capture.as_deref()?;
        let usual = Shot::default();
        let (width, height) = self.size.unwrap_or((usual.width, usual.height));
        let shot = Shot {
            width,
            height,
            frame: self.frame.clone(),
            yaw_degrees: self.yaw,
            pitch_degrees: self.pitch,
            hud: !self.no_hud,
            measure: self.measure,
            view: self.view.clone(),
        };
        let taken = Studio::new(embedded::bundle_file).capture(build, engine, &shot);
        let Capture { png, backend, adapter, is_software, problems, legend, cost } =
            taken.map_err(|fault| diagnostics.push(fault)).ok()?;
        diagnostics.extend(problems);
        (path.parent().map_or(Ok(()), std::fs::create_dir_all).and_then(|()| write(path, &png)))
            .map_err(|error| diagnostics.push(file_error("write", path, &error)))
            .ok()?;
        let file = outside_file(path);
        Some(Captured { file, width, height, backend, adapter, is_software, legend, cost })
    }
}

impl Captured {
    /// For the terminal.
    pub fn summary(&self) -> String {
        let Self { file, width, height, backend, adapter, .. } = self;
        let cost = self.cost.as_ref().map_or(String::new(), |cost| {
            let FrameCost { median_ms, p95_ms, draw_calls, triangles, tier, .. } = cost;
            let gpu = cost.gpu_ms.map_or(String::new(), |ms| format!(" and {ms} of the device"));
            format!(
                "\nA frame takes {median_ms} ms of the main thread ({p95_ms} at the 95th \
                 percentile){gpu}, with {draw_calls} draw calls and {triangles} triangles at the \
                 tier {tier}"
            )
        });
        let legend = self.legend.as_ref().map_or(String::new(), |legend| format!("\n{legend}"));
        format!(
            "Wrote {file}, {width} by {height}, drawn with {backend} on {adapter}{legend}{cost}"
        )
    }
}

fn size(text: &str) -> Result<(u32, u32), String> {
    let sides = text.split_once(['x', 'X']).and_then(|(x, y)| x.parse().ok().zip(y.parse().ok()));
    let (width, height) = sides.ok_or("write a width and a height, as in 1280x720")?;
    checked(&Shot { width, height, ..Shot::default() }).map(|()| (width, height))
}

fn yaw(text: &str) -> Result<f32, String> {
    let degrees = text.parse().map_err(|_| "write a number of degrees")?;
    checked(&Shot { yaw_degrees: Some(degrees), ..Shot::default() }).map(|()| degrees)
}

fn pitch(text: &str) -> Result<f32, String> {
    let degrees = text.parse().map_err(|_| "write a number of degrees")?;
    checked(&Shot { pitch_degrees: Some(degrees), ..Shot::default() }).map(|()| degrees)
}

/// Refuses before the run what the capture would refuse after it.
fn checked(shot: &Shot) -> Result<(), String> {
    shot.check().map_err(|fault| fault.remedy)
}
