//! The viewport. The other end is `web/editor/src/features/viewport/core.ts`.

use wasm_bindgen::prelude::*;

use crate::Engine;
use crate::session::parse;

#[wasm_bindgen]
impl Engine {
    /// Answers a `Request` in JSON.
    #[wasm_bindgen(js_name = viewportRequest)]
    pub fn viewport_request(&mut self, json: &str) -> Result<String, String> {
        let viewport = &mut self.desk.viewport;
        Ok(viewport.answer(self.engine.world(), &self.framer, parse(json)?).to_string())
    }

    /// Has the next frames drawn through the editor's camera, or else through the game's.
    #[wasm_bindgen(js_name = viewportAim)]
    pub fn viewport_aim(&mut self, is_editing: bool) {
        if is_editing {
            self.desk.viewport.aim(&mut self.framer);
        } else {
            self.framer.look_away();
        }
    }

    /// Four numbers for each end of each line of the overlays.
    #[wasm_bindgen(js_name = viewportWires)]
    pub fn viewport_wires(&mut self) -> Vec<f32> {
        self.desk.viewport.wires(self.engine.world(), &self.framer).into_flattened()
    }

    /// Three words for each cluster of the last frame that draws the selection.
    #[wasm_bindgen(js_name = viewportOutlined)]
    pub fn viewport_outlined(&self) -> Vec<u32> {
        self.desk.viewport.outlined(self.engine.world(), &self.framer).into_flattened()
    }
}
