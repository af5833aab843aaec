//! The page's side of the screens. The other end is `web/runtime/src/ui`.

#[cfg(feature = "editor")]
mod preview;

use serde_json::Value;
use trefoil_core::CameraShot;
use trefoil_core::glam::{Quat, Vec2, Vec3};
use trefoil_ui::{Action, Picture, View};
use wasm_bindgen::prelude::*;

use crate::Engine;

#[wasm_bindgen]
impl Engine {
    /// Starts to follow the screens, with the arguments of [`View::new`]. `told` is JSON.
    #[wasm_bindgen(js_name = screensStart)]
    pub fn screens_start(&mut self, told: &str, settings: &str) {
        let (world, game) = (self.engine.world(), self.engine.game());
        self.screens = Some(View::new(world, &game.name, &game.credits, json(told), settings));
        self.enter_actions();
    }

    /// Stops. From then on no menu holds the clock or the devices.
    #[wasm_bindgen(js_name = screensEnd)]
    pub fn screens_end(&mut self) {
        self.screens = None;
    }

    /// [`View::tell`], with a value in JSON.
    #[wasm_bindgen(js_name = screensTell)]
    pub fn screens_tell(&mut self, name: &str, value: &str) {
        self.screens.iter_mut().for_each(|view| view.tell(name, json(value)));
    }

    /// [`View::toast`].
    #[wasm_bindgen(js_name = screensToast)]
    pub fn screens_toast(&mut self, text: &str) {
        self.screens.iter_mut().for_each(|view| view.toast(text));
    }

    /// Opens the pause menu, unless a menu is open.
    #[wasm_bindgen(js_name = screensPause)]
    pub fn screens_pause(&mut self) {
        self.engine.act(Action::Pause);
    }

    /// [`View::operate`], with a value in JSON.
    #[wasm_bindgen(js_name = screensOperate)]
    pub fn screens_operate(&mut self, screen: &str, path: &[u32], value: &str) -> Option<String> {
        let asked = self.screens.as_mut()?.operate(self.engine.world(), screen, path, &json(value));
        self.enter_actions();
        Some(asked)
    }

    /// Notes that a button on the screen holds an action, or has let it go.
    #[wasm_bindgen(js_name = screensHold)]
    pub fn screens_hold(&mut self, action: &str, is_down: bool) {
        self.screens.iter_mut().for_each(|view| view.hold_action(action, is_down));
    }

    /// [`View::update`] over the frame that was last drawn, as JSON, if there is anything to do.
    #[wasm_bindgen(js_name = screensUpdate, unchecked_return_type = "string | undefined")]
    pub fn screens_update(&mut self, seconds: f32, width: f32, height: f32) -> JsValue {
        let (alpha, world, framer) = (self.alpha(), self.engine.world(), &self.framer);
        let drawn = framer.frame().scenery.view;
        let rotation = Quat::from_array(drawn.rotation);
        let shot = CameraShot {
            position: drawn.eye - rotation * Vec3::Z * drawn.setback,
            rotation,
            half_height: drawn.half_height(drawn.setback),
            slope: drawn.half_height(1.0) - drawn.half_height(0.0),
            ..CameraShot::default()
        };
        let position = &|id| framer.pose(id, alpha).unwrap_or_else(|| world.pose(id)).position;
        let Some(view) = &mut self.screens else { return JsValue::UNDEFINED };
        let size = Vec2::new(width, height);
        let update = view.update(world, seconds, &Picture { size, shot, position });
        if let Some(problem) = view.problem.take() {
            self.engine.world_mut().report(problem);
        }
        (!update.is_null()).then(|| update.to_string()).into()
    }

    /// The hash by which an image or a font is served.
    #[wasm_bindgen(js_name = screensFile)]
    pub fn screens_file(&self, path: &str) -> Option<String> {
        self.engine.game().files.get(path).cloned()
    }
}

impl Engine {
    pub(crate) fn enter_actions(&mut self) {
        for action in self.screens.iter_mut().flat_map(|view| view.actions.drain(..)) {
            self.engine.act(action);
        }
    }
}

fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap_or_default()
}
