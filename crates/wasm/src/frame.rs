//! The presenter's side of the engine: `FrameSource` in `web/runtime/src/presenter/frame.ts`.
//! Frames are never copied here; JavaScript reads them where they lie in this module's memory.

use serde_json::{Value, json};
use trefoil_core::bytemuck::{cast_slice, pod_collect_to_vec, try_pod_read_unaligned};
use trefoil_frame::{Baked, Mesh, MeshId, MeshRequest};
use wasm_bindgen::prelude::*;

use crate::Engine;

#[wasm_bindgen]
impl Engine {
    /// The path and content hash of each of the game's models, and the layout of its rig, as JSON.
    #[wasm_bindgen(js_name = cookedModels)]
    pub fn cooked_models(&self) -> String {
        let list = self.engine.world().models.iter().map(|(path, model)| {
            let rig = self.engine.game().rigs.get(path);
            let rig = rig.map(|rig| json!({ "joints": rig.joints.len(), "parts": rig.parts }));
            json!({ "path": path, "hash": format!("{:016x}", model.hash), "rig": rig })
        });
        list.collect::<Value>().to_string()
    }

    /// The meshes that have come into use or gone out of it since the last call, as JSON, if there
    /// are any. A geometry's source names the slot of an entity that has it.
    #[wasm_bindgen(js_name = wantedMeshes)]
    pub fn wanted_meshes(&mut self) -> Option<String> {
        let requests = self.framer.take_requests();
        let list = requests.iter().map(|request| {
            let mut value = json!(request);
            if let MeshRequest::Define { source, .. } = request
                && let Some(slot) = self.framer.holder(source)
            {
                value["source"]["slot"] = slot.into();
            }
            value
        });
        (!requests.is_empty()).then(|| list.collect::<Value>().to_string())
    }

    /// Asks anew for every mesh, image and wording that is in use.
    #[wasm_bindgen(js_name = askAgain)]
    pub fn ask_again(&mut self) {
        self.framer.ask_again(self.engine.world_mut());
    }

    /// The geometry in a slot as words: the number of vertices, their rows, and then the indices.
    #[wasm_bindgen(js_name = bakeGeometry)]
    pub fn bake_geometry(&self, slot: u32) -> Vec<u32> {
        let world = self.engine.world();
        let baked = world.at_slot(slot).map(|id| Baked::of(world, id)).unwrap_or_default();
        let count: &[u32] = &[baked.vertices.len() as u32];
        [count, cast_slice(&baked.vertices), baked.triangles.as_flattened()].concat()
    }

    /// Answers a request with the words of a mesh's bounds, and of its runs in each pass.
    #[wasm_bindgen(js_name = defineMesh)]
    pub fn define_mesh(&mut self, mesh: u32, bounds: &[f32], view: &[u32], shadow: &[u32]) {
        let bounds = try_pod_read_unaligned(cast_slice(bounds)).unwrap_or_default();
        self.framer.define(MeshId(mesh), Mesh { bounds, ..of_runs(view, shadow) });
    }

    /// Adds the next level of detail to a mesh that has been defined.
    #[wasm_bindgen(js_name = defineCoarser)]
    pub fn define_coarser(&mut self, mesh: u32, view: &[u32], shadow: &[u32]) {
        self.framer.define_coarser(MeshId(mesh), of_runs(view, shadow));
    }

    /// Draws through the `CameraShot` with these words until the next restore. `depth` is the
    /// distance to what it frames.
    #[wasm_bindgen(js_name = lookFrom)]
    pub fn look_from(&mut self, shot: &[u32], depth: Option<f32>) {
        if let Ok(shot) = try_pod_read_unaligned(cast_slice(shot)) {
            self.framer.look_from(shot, depth);
        }
    }

    /// [`Framer::set_plain`](trefoil_frame::Framer::set_plain).
    #[wasm_bindgen(js_name = setPlain)]
    pub fn set_plain(&mut self, is_plain: bool) {
        self.framer.set_plain(is_plain);
    }

    /// Sets the bias of levels of detail, until a quality tier is next applied.
    #[wasm_bindgen(js_name = setLodBias)]
    pub fn set_lod_bias(&mut self, bias: f32) {
        self.framer.fidelity.lod_bias = bias;
    }

    /// Composes a frame, and gives the address of the directory of its buffers.
    #[wasm_bindgen(js_name = composeFrame)]
    pub fn compose_frame(&mut self, alpha: f32, aspect: f32) -> u32 {
        let frame = self.framer.compose(alpha, aspect);
        let directory = self.directory.open().record(&frame.scenery).record(&frame.shadows);
        directory.slice(frame.poses.rows()).list(frame.poses.changed());
        directory.slice(frame.looks.rows()).list(frame.looks.changed());
        directory.slice(frame.palettes.texels());
        for pass in [&frame.batches, &frame.overlays].into_iter().chain(&frame.casters) {
            directory.slice(pass.unchanged());
            for batch in pass.iter() {
                directory.list(batch);
            }
        }
        directory.address()
    }
}

fn of_runs(view: &[u32], shadow: &[u32]) -> Mesh {
    Mesh { view: pod_collect_to_vec(view), shadow: pod_collect_to_vec(shadow), ..Mesh::default() }
}
