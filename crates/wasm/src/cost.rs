//! What the presenter's warm-up needs to know: `presenter/cost/warming.ts` in `web/runtime/src`.

use trefoil_core::{Blueprint, CameraShot};
use wasm_bindgen::prelude::*;

use crate::Engine;

#[wasm_bindgen]
impl Engine {
    /// Whether the game can come to draw a `Geometry` with two sides, which has shaders of its own.
    #[wasm_bindgen(js_name = mayBeDoubleSided)]
    pub fn may_be_double_sided(&self) -> bool {
        const FIELD: &str = "doubleSided";
        let game = self.engine.game();
        let has_two_sides = |entity: &Blueprint| {
            entity.components.get("Geometry").is_some_and(|geometry| geometry[FIELD] == true)
        };
        let others = [&game.levels, &game.sublevels, &game.prefabs].into_iter();
        let scenes = others.flat_map(|by_path| by_path.values()).chain([&game.entities]);
        // Of a game in parts, or in sectors, not all entities are here to look at.
        let is_partial = game.whole.is_some() || !game.layouts.is_empty();
        is_partial || game.scripts.code.contains(FIELD) || scenes.flatten().any(has_two_sides)
    }

    /// Notes that the last frame was not for the player. If it came before the first tick, a level
    /// with no camera is framed anew, since its scripts have spawned nothing yet.
    #[wasm_bindgen(js_name = forgetRehearsal)]
    pub fn forget_rehearsal(&mut self) {
        let world = self.engine.world_mut();
        if world.tick() == 0 && CameraShot::shown(world).is_none() {
            self.framer.start_over(world);
        }
    }
}
