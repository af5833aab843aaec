//! The light of the last frame: `LightSource` in `web/runtime/src/presenter/light/index.ts`.

use wasm_bindgen::prelude::*;

use crate::Engine;

#[wasm_bindgen]
impl Engine {
    /// The address of the directory of its buffers.
    #[wasm_bindgen(js_name = lightDirectory)]
    pub fn light_directory(&mut self) -> u32 {
        self.directory.open().list(&self.framer.frame().lighting.lamps).address()
    }
}
