//! Sprites, trails, text and marks: `FlatSource` in `web/runtime/src/presenter/flats/source.ts`.

use serde_json::{Value, json};
use trefoil_core::bytemuck::{cast_slice, try_pod_read_unaligned};
use trefoil_core::prelude::*;
use trefoil_frame::{Figure, Pen, is_font, is_panorama};
use wasm_bindgen::prelude::*;

use crate::Engine;

#[wasm_bindgen]
impl Engine {
    /// The path, the content hash and the kind of each of the game's images and fonts, as JSON.
    #[wasm_bindgen(js_name = flatFiles)]
    pub fn flat_files(&self) -> String {
        let files = self.engine.game().files.iter().filter(|(path, _)| !is_panorama(path));
        let list = files
            .map(|(path, hash)| json!({ "path": path, "hash": hash, "isFont": is_font(path) }));
        list.collect::<Value>().to_string()
    }

    /// Takes the size of the next frame, and gives what it needs answered, as JSON, if anything.
    #[wasm_bindgen(js_name = prepareFlats)]
    pub fn prepare_flats(&mut self, height: f32, pixel_ratio: f32) -> Option<String> {
        self.framer.flats.fit(height, pixel_ratio);
        self.framer.flats.take_requests().map(|requests| json!(requests).to_string())
    }

    /// Answers a request with the words of an image's region.
    #[wasm_bindgen(js_name = defineImage)]
    pub fn define_image(&mut self, path: &str, region: &[f32]) {
        let region = try_pod_read_unaligned(cast_slice(region)).unwrap_or_default();
        self.framer.flats.define_image(path, region);
    }

    /// Answers the requests for wordings, with four numbers each.
    #[wasm_bindgen(js_name = measureWordings)]
    pub fn measure_wordings(&mut self, extents: &[f32]) {
        self.framer.flats.measure(extents.as_chunks().0);
    }

    /// Where one of the last frame's buffers lies. Unlike a list of them, this allocates nothing.
    #[wasm_bindgen(js_name = flatAddress)]
    pub fn flat_address(&self, buffer: usize) -> usize {
        self.flat_buffer(buffer).as_ptr().expose_provenance()
    }

    /// Its length in bytes.
    #[wasm_bindgen(js_name = flatLength)]
    pub fn flat_length(&self, buffer: usize) -> usize {
        self.flat_buffer(buffer).len()
    }

    /// Draws a `Mark` of `web/sdk/src/context/debug.ts`, whose text only a label has.
    pub fn mark(&mut self, numbers: &[f64], text: &str) {
        let &[kind, color, seconds, entity, ref rest @ ..] = numbers else { return };
        let Some(rest) = rest.first_chunk::<10>() else { return };
        let [x, y, z, a, b, c, rotation @ ..] = rest.map(|number| number as f32);
        let (at, span) = (Vec3::new(x, y, z), Vec3::new(a, b, c));
        let pen = Pen { color: Color(color as u32), seconds: seconds as f32 };
        let flats = &mut self.framer.flats;
        let figure = match kind as u32 {
            0 => Figure::Line(span),
            1 => Figure::Arrow(span),
            2 => {
                let turned =
                    Transform { rotation: Quat::from_array(rotation), ..Transform::default() };
                Figure::Box(span, turned.normalized().rotation)
            }
            3 => Figure::Sphere(a),
            _ => {
                let on = (entity >= 0.0).then_some(EntityId(entity as u32));
                return flats.label(at, on, text, pen);
            }
        };
        flats.mark(at, figure, pen);
    }

    fn flat_buffer(&self, buffer: usize) -> &[u8] {
        let flats = &self.framer.flats;
        flats.quads().get(buffer).map_or(flats.tiles(), |&quads| cast_slice(quads))
    }
}
