//! Saved games, for web/runtime/src/saves. Changes travel as the JSON of `trefoil_save::Change`.

use serde_json::json;
use trefoil_save::SaveFault;
use wasm_bindgen::prelude::*;

use crate::Engine;
use crate::session::parse;

#[wasm_bindgen]
impl Engine {
    /// Gives the game all that storage holds.
    #[wasm_bindgen(js_name = attachSaves)]
    pub fn attach_saves(&mut self, stored: &str) -> Result<(), String> {
        self.engine.attach_saves(parse(stored)?);
        Ok(())
    }

    /// Answers what the last tick asked of its saves. Gives what is to be stored, if anything.
    #[wasm_bindgen(js_name = serveSaves, unchecked_return_type = "string | undefined")]
    pub fn serve_saves(&mut self, unix_ms: f64) -> JsValue {
        let changes = self.engine.serve_saves(unix_ms as u64);
        (!changes.is_empty()).then(|| json!(changes).to_string()).into()
    }

    /// Tells the game how storing went. `fault` is "full" or "blocked".
    #[wasm_bindgen(js_name = settleSave)]
    pub fn settle_save(&mut self, slot: String, is_written: bool, fault: Option<String>) {
        let fault = fault.map(|it| if it == "full" { SaveFault::Full } else { SaveFault::Blocked });
        self.engine.settle_save(slot, is_written, fault);
    }
}
