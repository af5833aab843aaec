//! What a frame costs, from the figures of `web/runtime/src/presenter/cost`.

use serde::{Deserialize, Serialize};

/// What drawing the captured frame takes, with all its shadows drawn anew. It leaves out the ticks.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct FrameCost {
    /// How many frames were timed.
    pub frames: usize,
    /// Milliseconds a frame of the browser's main thread: culling, posing, view scripts and Three.js.
    pub median_ms: f64,
    /// The same, at the 95th percentile.
    pub p95_ms: f64,
    /// The median of the graphics device's own time, if the browser tells it.
    pub gpu_ms: Option<f64>,
    /// The quality tier that it was drawn at.
    pub tier: String,
    /// In all passes, the shadows' included.
    pub draw_calls: u64,
    /// In all passes, the shadows' included.
    pub triangles: u64,
    /// What is on the graphics device.
    pub resources: Resources,
    /// In the order in which they were made.
    pub draws: Vec<Draw>,
}

/// One call of the graphics API.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Draw {
    /// `shadow`, with its cascade if it has one; `view`; `post`; or `offscreen`.
    pub pass: String,
    /// The models and shapes in it, the path of a view script's object, or a post pass.
    pub name: String,
    /// How many things it draws.
    pub instances: u64,
    /// With those of no area that fill a mesh's last cluster.
    pub triangles: u64,
    /// If it is a batch, the meshes in it, those of most triangles first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub meshes: Vec<Share>,
}

/// What one model or shape is of a [`Draw`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Share {
    /// A model's path, or a kind of shape.
    pub name: String,
    /// How many of it there are.
    pub instances: u64,
    /// Of them all.
    pub triangles: u64,
}

/// What the renderer holds on the graphics device.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Resources {
    /// Of vertices, indices and uniforms.
    pub buffers: u64,
    /// Of those buffers.
    pub buffer_bytes: u64,
    /// With the tables of meshes, and what render targets draw into.
    pub textures: u64,
    /// Of those textures.
    pub texture_bytes: u64,
    /// Shadow maps and the like.
    pub render_targets: u64,
    /// Vertex, fragment and compute shaders.
    pub shaders: u64,
    /// Since the page was opened, which may have been for an earlier picture.
    pub pipelines_compiled: u64,
}

/// `Taken.measured` in web/runtime/src/capture/index.ts.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Measured {
    main_ms: Vec<f64>,
    gpu_ms: Vec<f64>,
    frame: Listed,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Listed {
    tier: String,
    draw_calls: u64,
    triangles: u64,
    resources: Resources,
    draws: Vec<Draw>,
}

impl FrameCost {
    /// `None` if no frame was timed.
    pub(crate) fn of(Measured { mut main_ms, mut gpu_ms, frame }: Measured) -> Option<Self> {
        let Listed { tier, draw_calls, triangles, resources, draws } = frame;
        Some(Self {
            frames: main_ms.len(),
            median_ms: percentile(&mut main_ms, 50)?,
            p95_ms: percentile(&mut main_ms, 95)?,
            gpu_ms: percentile(&mut gpu_ms, 50),
            tier,
            draw_calls,
            triangles,
            resources,
            draws,
        })
    }
}

fn percentile(times_ms: &mut [f64], percent: usize) -> Option<f64> {
    times_ms.sort_by(f64::total_cmp);
    let time = times_ms.get((times_ms.len() * percent).div_ceil(100).checked_sub(1)?)?;
    // A browser's clocks have steps of a tenth of a millisecond.
    Some((time * 10.0).round() / 10.0)
}
