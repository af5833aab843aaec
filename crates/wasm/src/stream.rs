//! Fetching the pieces of a published level that streams: `web/runtime/src/pieces.ts`.

use wasm_bindgen::prelude::*;

use crate::Engine;
use crate::session::unreadable;

#[wasm_bindgen]
impl Engine {
    /// The name of the piece that the tick waits for, if it waits for no level.
    #[wasm_bindgen(js_name = awaitedPiece)]
    pub fn awaited_piece(&self) -> Option<String> {
        self.engine.awaited_piece().map(str::to_owned)
    }

    /// The name of a piece that may soon be needed. Each is given once, unless it is given up.
    #[wasm_bindgen(js_name = nextPiece, unchecked_return_type = "string | undefined")]
    pub fn next_piece(&mut self) -> JsValue {
        self.engine.next_piece().into()
    }

    /// Notes that a piece did not come.
    #[wasm_bindgen(js_name = giveUpPiece)]
    pub fn give_up_piece(&mut self, name: &str) {
        self.engine.give_up_piece(name);
    }

    /// Takes a piece, as JSON.
    #[wasm_bindgen(js_name = addPiece)]
    pub fn add_piece(&mut self, name: &str, json: &str) -> Result<(), String> {
        self.engine.add_piece(name, json).map_err(unreadable)
    }
}
