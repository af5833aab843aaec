//! The rows of the hierarchy: `Tree` in `web/editor/src/stage/types.ts`.

use serde_json::{Value, json};
use trefoil_replica::Tree;
use wasm_bindgen::prelude::*;

use crate::Engine;

#[wasm_bindgen]
impl Engine {
    /// How many rows are listed, how many entities there are, and how many pass the filter.
    #[wasm_bindgen(js_name = treeCounts)]
    pub fn tree_counts(&mut self) -> Vec<usize> {
        self.tree().counts().into()
    }

    /// Some of the listed rows, as JSON.
    #[wasm_bindgen(js_name = treeRows)]
    pub fn tree_rows(&mut self, start: usize, end: usize) -> String {
        json!(self.tree().rows(start..end)).to_string()
    }

    /// The ids of those of them that pass the filter, as JSON.
    #[wasm_bindgen(js_name = treeIds)]
    pub fn tree_ids(&mut self, start: usize, end: usize) -> String {
        Value::from(self.tree().ids(start..end)).to_string()
    }

    /// The number of an entity's row.
    #[wasm_bindgen(js_name = treePosition)]
    pub fn tree_position(&mut self, id: &str) -> Option<usize> {
        self.tree().position(id)
    }

    /// An entity's `Relatives`, as JSON.
    #[wasm_bindgen(js_name = treeRelatives)]
    pub fn tree_relatives(&mut self, id: &str) -> String {
        json!(self.tree().relatives(id).unwrap_or_default()).to_string()
    }

    /// The `id` and `name` of the first entities that mention a text, as JSON.
    #[wasm_bindgen(js_name = treeSearch)]
    pub fn tree_search(&mut self, text: &str, limit: usize) -> String {
        let found = self.tree().search(text, limit).into_iter();
        Value::from_iter(found.map(|row| json!({ "id": row.id, "name": row.name }))).to_string()
    }

    /// Sets the filter.
    #[wasm_bindgen(js_name = treeFilter)]
    pub fn tree_filter(&mut self, text: &str) {
        self.tree().filter(text);
    }

    /// Opens or folds an entity, or with no id all of them.
    #[wasm_bindgen(js_name = treeFold)]
    pub fn tree_fold(&mut self, id: Option<String>, is_open: bool, deep: bool) {
        self.tree().fold(id.as_deref(), is_open, deep);
    }

    /// Opens an entity's ancestors.
    #[wasm_bindgen(js_name = treeReveal)]
    pub fn tree_reveal(&mut self, id: &str) {
        self.tree().reveal(id);
    }
}

impl Engine {
    fn tree(&mut self) -> Tree<'_> {
        self.desk.stage.tree(self.engine.world())
    }
}
