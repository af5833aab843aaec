//! The viewport. The other end is `web/editor/src/features/viewport/core.ts`.

use trefoil_document::Kind;
use trefoil_viewport::{Staged, Viewport};
use wasm_bindgen::prelude::*;

use crate::Engine;
use crate::session::parse;

#[wasm_bindgen]
impl Engine {
    /// Answers a `Request` in JSON.
    #[wasm_bindgen(js_name = viewportRequest)]
    pub fn viewport_request(&mut self, json: &str) -> Result<String, String> {
        let request = parse(json)?;
        Ok(self.with_viewport(|viewport, staged| viewport.answer(staged, request)).to_string())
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
        self.with_viewport(Viewport::wires).into_flattened()
    }

    /// Three words for each cluster of the last frame that draws the selection.
    #[wasm_bindgen(js_name = viewportOutlined)]
    pub fn viewport_outlined(&mut self) -> Vec<u32> {
        self.with_viewport(|viewport, staged| viewport.outlined(staged)).into_flattened()
    }
}

impl Engine {
    fn with_viewport<T>(&mut self, work: impl FnOnce(&mut Viewport, Staged) -> T) -> T {
        let file = self.desk.stage.shown();
        let is_instance = &|label: &str| {
            file.and_then(|file| file.entity(label)).is_some_and(|entity| entity.prefab.is_some())
        };
        let is_prefab = file.is_some_and(|file| file.kind() == Kind::Prefab);
        let staged =
            Staged { world: self.engine.world(), framer: &self.framer, is_instance, is_prefab };
        work(&mut self.desk.viewport, staged)
    }
}
