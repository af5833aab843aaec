//! A second engine of the editor's page, which shows one thing at a time: `Preview` in
//! `web/editor/src/preview`.

use serde_json::json;
use trefoil_engine::Game;
use trefoil_frame::Framing;
use wasm_bindgen::prelude::*;

use crate::Engine;
use crate::session::{parse, thrown};

#[wasm_bindgen]
impl Engine {
    /// Starts anew with `entities`, a list of blueprints, and the assets of `game`. No script
    /// runs, so the components of scripts are left out. After an error the game is as it was.
    #[wasm_bindgen(js_name = showPreview)]
    pub fn show_preview(&mut self, game: &str, entities: &str) -> Result<(), String> {
        let mut game = Game { entities: parse(entities)?, ..parse(game)? };
        let known = self.engine.world().registry();
        for entity in &mut game.entities {
            entity.components.retain(|name, _| known.id(name).is_some());
        }
        self.engine = trefoil_engine::Engine::new(game, 0).map_err(thrown)?;
        self.framer.start_over(self.engine.world_mut());
        Ok(())
    }

    /// Looks at an entity, or at everything, as a [`Framing`] does. Gives the `shot` as words for
    /// `lookFrom`, its `depth`, and whether anything `isDrawn`, as JSON.
    #[wasm_bindgen(js_name = framePreview)]
    pub fn frame_preview(
        &mut self,
        entity: Option<String>,
        yaw_degrees: Option<f32>,
        pitch_degrees: Option<f32>,
        aspect: f32,
    ) -> String {
        let world = self.engine.world();
        let subject = entity.and_then(|id| world.find(&id));
        let framed = Framing { subject, yaw_degrees, pitch_degrees, aspect }.solve(world);
        self.framer.look_from(framed.shot, Some(framed.depth));
        let shot: &[u32] = trefoil_core::bytemuck::cast_slice(std::slice::from_ref(&framed.shot));
        json!({ "shot": shot, "depth": framed.depth, "isDrawn": framed.is_drawn }).to_string()
    }
}
