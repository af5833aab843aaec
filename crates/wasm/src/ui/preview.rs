//! The editor's Screens panel: `web/editor/src/features/screens`.

use serde_json::json;
use trefoil_core::DefinitionFiles;
use trefoil_engine::Game;
use trefoil_ui::{Preview, forms, ready_made};
use wasm_bindgen::prelude::*;

use crate::Engine;
use crate::session::parse;

/// A project's screens, shown one at a time.
#[wasm_bindgen]
pub struct ScreenPreview(Preview);

#[wasm_bindgen]
impl ScreenPreview {
    /// [`Preview::update`] with the values of `engine`'s world, as JSON, if anything has changed.
    pub fn update(&mut self, engine: &Engine, wish: &str) -> Result<Option<String>, String> {
        let patch = self.0.update(engine.engine.world(), &parse(wish)?);
        Ok((!patch.is_null()).then(|| patch.to_string()))
    }
}

#[wasm_bindgen]
impl Engine {
    /// A preview of the screens of `game`, which is given as JSON.
    #[wasm_bindgen(js_name = previewScreens)]
    pub fn preview_screens(&self, game: &str) -> Result<ScreenPreview, String> {
        let Game { name, definitions, credits, .. } = parse(game)?;
        Ok(ScreenPreview(Preview::new(&name, &definitions, &credits)))
    }

    /// The [`forms`], with the `ready` definitions by path and the game's `events` and `actions`,
    /// as JSON.
    #[wasm_bindgen(js_name = screenForms)]
    pub fn screen_forms(&self) -> String {
        let (world, mut forms) = (self.engine.world(), forms());
        let schemas = world.registry().schemas().iter().rev();
        let events = schemas.filter(|it| it.role == trefoil_core::Role::Event && !it.internal);
        let ready = ready_made().map(|(path, body)| (path.to_owned(), body));
        forms["ready"] = json!(DefinitionFiles::from_iter(ready));
        forms["events"] = json!(Vec::from_iter(events));
        forms["actions"] = json!(world.input.map().actions());
        forms.to_string()
    }
}
