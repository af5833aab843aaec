//! The presenter's side of the engine: `FrameSource` in `web/runtime/src/presenter/frame.ts`.
//! Frames are never copied here; JavaScript reads them where they lie in this module's memory.

use serde_json::{Value, json};
use trefoil_core::bytemuck::{cast_slice, pod_collect_to_vec, try_pod_read_unaligned};
use trefoil_frame::{Mesh, MeshId};
use wasm_bindgen::prelude::*;

use crate::Engine;

#[wasm_bindgen]
impl Engine {
    /// The path and content hash of each of the game's models, as JSON.
    #[wasm_bindgen(js_name = cookedModels)]
    pub fn cooked_models(&self) -> String {
        let models = self.engine.world().models.iter();
        let list =
            models.map(|(path, it)| json!({ "path": path, "hash": format!("{:016x}", it.hash) }));
        list.collect::<Value>().to_string()
    }

    /// The meshes that have come into use since the last call, as JSON, if there are any.
    #[wasm_bindgen(js_name = wantedMeshes)]
    pub fn wanted_meshes(&mut self) -> Option<String> {
        let requests = self.framer.take_requests();
        (!requests.is_empty()).then(|| json!(requests).to_string())
    }

    /// Answers a request with the words of a mesh's bounds, and of its runs in each pass.
    #[wasm_bindgen(js_name = defineMesh)]
    pub fn define_mesh(&mut self, mesh: u32, bounds: &[f32], view: &[u32], shadow: &[u32]) {
        let definition = Mesh {
            bounds: try_pod_read_unaligned(cast_slice(bounds)).unwrap_or_default(),
            view: pod_collect_to_vec(view),
            shadow: pod_collect_to_vec(shadow),
        };
        self.framer.define(MeshId(mesh), definition);
    }

    /// Composes a frame, and lists the address and the length in words of each of its buffers.
    #[wasm_bindgen(js_name = composeFrame)]
    pub fn compose_frame(&mut self, alpha: f32, aspect: f32) -> Vec<u32> {
        let frame = self.framer.compose(alpha, aspect);
        let fixed = [
            span(std::slice::from_ref(&frame.scenery)),
            span(&frame.lamps),
            span(frame.poses.rows()),
            span(frame.poses.changed()),
            span(frame.looks.rows()),
            span(frame.looks.changed()),
        ];
        fixed.into_iter().chain(frame.batches.iter().map(|batch| span(batch))).flatten().collect()
    }
}

fn span<T>(items: &[T]) -> [u32; 2] {
    [items.as_ptr().expose_provenance() as u32, (size_of_val(items) / 4) as u32]
}
