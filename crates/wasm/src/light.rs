//! The light of the last frame: `LightSource` in `web/runtime/src/presenter/light/source.ts`.

use serde_json::{Value, json};
use trefoil_frame::{is_panorama, panorama_key};
use wasm_bindgen::prelude::*;

use crate::Engine;

#[wasm_bindgen]
impl Engine {
    /// The address of the directory of its buffers.
    #[wasm_bindgen(js_name = lightDirectory)]
    pub fn light_directory(&mut self) -> u32 {
        let lighting = &self.framer.frame().lighting;
        self.directory.open().record(&lighting.key).slice(&lighting.pages).address()
    }

    /// The path, the content hash and the key of each of the game's panoramas, as JSON.
    pub fn panoramas(&self) -> String {
        let files = self.engine.game().files.iter().filter(|(path, _)| is_panorama(path));
        let list = files
            .map(|(path, hash)| json!({ "path": path, "hash": hash, "key": panorama_key(path) }));
        list.collect::<Value>().to_string()
    }
}
