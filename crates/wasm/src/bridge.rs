//! The engine's script bridge, for web/sdk/src/host/index.ts. It adds nothing but conversions.

use std::cell::Cell;

use wasm_bindgen::prelude::wasm_bindgen;

use crate::Engine;

thread_local! {
    /// Where the SDK writes a short text, such as an action's name. A `&str` would be allocated.
    static SLATE: Cell<[u8; 64]> = const { Cell::new([0; 64]) };
}

/// Where the slate is in the module's memory.
#[wasm_bindgen(js_name = scriptSlate)]
pub fn script_slate() -> usize {
    SLATE.with(|slate| slate.as_ptr().expose_provenance())
}

/// One of the functions of `Math`. It takes only numbers, so the SDK calls the raw export.
#[wasm_bindgen(js_name = scriptMath)]
pub fn script_math(name: u32, x: f64, y: f64) -> f64 {
    trefoil_engine::bridge::math(name, x, y)
}

/// `Math.sin`, which loops call too often to go through [`script_math`].
#[wasm_bindgen(js_name = scriptSin)]
pub fn script_sin(x: f64) -> f64 {
    trefoil_engine::bridge::sin(x)
}

/// `Math.cos`, likewise.
#[wasm_bindgen(js_name = scriptCos)]
pub fn script_cos(x: f64) -> f64 {
    trefoil_engine::bridge::cos(x)
}

#[wasm_bindgen]
impl Engine {
    /// Answers a question about a number.
    #[wasm_bindgen(js_name = scriptAsk)]
    pub fn script_ask(&mut self, op: u32, argument: f64) -> f64 {
        self.engine.script_ask(op, argument)
    }

    /// Answers a question about a string.
    #[wasm_bindgen(js_name = scriptAskText)]
    pub fn script_ask_text(&mut self, op: u32, text: &str, argument: f64) -> f64 {
        self.engine.script_ask_text(op, text, argument)
    }

    /// Answers a question about the first `length` bytes of the slate.
    #[wasm_bindgen(js_name = scriptAskSlate)]
    pub fn script_ask_slate(&mut self, op: u32, length: usize, argument: f64) -> f64 {
        let slate = SLATE.get();
        let text = slate.get(..length).and_then(|bytes| str::from_utf8(bytes).ok());
        self.engine.script_ask_text(op, text.unwrap_or_default(), argument)
    }

    /// The string behind an arena handle.
    #[wasm_bindgen(js_name = scriptText)]
    pub fn script_text(&self, handle: u32) -> String {
        self.engine.script_text(handle).to_owned()
    }

    /// Answers a request in JSON.
    #[wasm_bindgen(js_name = scriptRequest)]
    pub fn script_request(&mut self, json: &str) -> String {
        self.engine.script_request(json)
    }

    /// Where a region starts in the module's memory. The address and the length are two calls
    /// because returning both would allocate, which may grow the memory under the caller.
    #[wasm_bindgen(js_name = scriptRegionAddress)]
    pub fn script_region_address(&mut self, region: u32, table: u32, schema: u32) -> usize {
        self.engine
            .script_region(region, table, schema)
            .map_or(0, |words| words.cast::<u32>().expose_provenance())
    }

    /// How many words a region has; -1 if there is no such region.
    #[wasm_bindgen(js_name = scriptRegionLength)]
    pub fn script_region_length(&mut self, region: u32, table: u32, schema: u32) -> i32 {
        self.engine.script_region(region, table, schema).map_or(-1, |words| words.len() as i32)
    }
}
