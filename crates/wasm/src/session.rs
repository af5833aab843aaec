//! Starting, inspecting, recording and restoring a game.

use serde::de::DeserializeOwned;
use serde_json::json;
use trefoil_core::glam::Vec2;
use trefoil_core::{ActionValue, Clock, Controls, Diagnostic};
use trefoil_engine::Game;
use trefoil_frame::Framer;
use wasm_bindgen::prelude::*;

use crate::Engine;

#[wasm_bindgen]
impl Engine {
    /// Loads a game from its JSON.
    #[wasm_bindgen(constructor)]
    pub fn new(game: &str, seed: u64) -> Result<Engine, String> {
        let mut engine = trefoil_engine::Engine::new(parse(game)?, seed).map_err(thrown)?;
        let framer = Framer::new(engine.world_mut());
        Ok(Self {
            engine,
            framer,
            directory: Default::default(),
            clock: Clock::default(),
            controls: Controls::default(),
            screens: None,
            #[cfg(feature = "editor")]
            desk: Default::default(),
        })
    }

    /// The project's name.
    pub fn name(&self) -> String {
        self.engine.game().name.clone()
    }

    /// Replaces the scripts, given as JSON, before the next tick.
    #[wasm_bindgen(js_name = swapScripts)]
    pub fn swap_scripts(&mut self, scripts: &str) -> Result<(), String> {
        self.engine.swap_scripts(parse(scripts)?);
        Ok(())
    }

    /// Makes these, given as JSON, the game's definitions from now on.
    pub fn redefine(&mut self, definitions: &str) -> Result<(), String> {
        self.engine.redefine(&parse(definitions)?);
        Ok(())
    }

    /// The names of the parts of the page's code that the game may need, as JSON.
    pub fn modules(&self) -> String {
        json!(self.engine.game().modules_at_hand()).to_string()
    }

    /// The path of the level that the tick waits for.
    #[wasm_bindgen(js_name = awaitedLevel)]
    pub fn awaited_level(&self) -> Option<String> {
        self.engine.awaited_level().map(str::to_owned)
    }

    /// Takes a level that was split off the game, as JSON.
    #[wasm_bindgen(js_name = addLevel)]
    pub fn add_level(&mut self, part: &str) -> Result<(), String> {
        self.engine.add_level(parse(part)?);
        Ok(())
    }

    /// Gives an action of the first player a value from the next tick on.
    #[wasm_bindgen(js_name = setAction)]
    pub fn set_action(&mut self, action: String, x: f32, y: f32) -> Result<(), String> {
        self.engine.world().input.map().check_action(&action).map_err(thrown)?;
        self.engine.set_action(0, action, ActionValue::new(Vec2::new(x, y)));
        Ok(())
    }

    /// Gives the game the assets of another, as JSON, that it lacks.
    #[wasm_bindgen(js_name = addAssets)]
    pub fn add_assets(&mut self, more: &str) -> Result<(), String> {
        self.engine.add_assets(&parse(more)?);
        Ok(())
    }

    /// The state hash, as 16 hexadecimal digits.
    pub fn hash(&mut self) -> String {
        format!("{:016x}", self.engine.hash())
    }

    /// Every entity, as JSON.
    pub fn entities(&self) -> String {
        json!(self.engine.entities()).to_string()
    }

    /// Every resource, as JSON.
    pub fn resources(&self) -> String {
        json!(self.engine.resources()).to_string()
    }

    /// The `problems` and `console` lines since the last call, as JSON, if there are any.
    #[wasm_bindgen(js_name = takeOutput, unchecked_return_type = "string | undefined")]
    pub fn take_output(&mut self) -> JsValue {
        let world = self.engine.world_mut();
        world
            .has_output()
            .then(|| {
                json!({ "problems": world.take_problems(), "console": world.take_console() })
                    .to_string()
            })
            .into()
    }

    /// Starts to record.
    pub fn record(&mut self) {
        self.engine.record();
    }

    /// The replay file of all that was recorded.
    pub fn recording(&self) -> Option<Vec<u8>> {
        self.engine.recording()
    }

    /// The whole state.
    pub fn snapshot(&self) -> Vec<u8> {
        self.engine.snapshot()
    }

    /// Goes on from a snapshot of this game, which ends any recording. After an error the game is
    /// as it was.
    pub fn restore(&mut self, snapshot: &[u8]) -> Result<(), String> {
        let game = Game { scripts: self.engine.scripts().clone(), ..self.engine.game().clone() };
        self.engine = trefoil_engine::Engine::restore(game, snapshot).map_err(thrown)?;
        self.framer.start_over(self.engine.world_mut());
        Ok(())
    }
}

pub(crate) fn parse<T: DeserializeOwned>(json: &str) -> Result<T, String> {
    serde_json::from_str(json).map_err(unreadable)
}

pub(crate) fn unreadable(error: serde_json::Error) -> String {
    let cause = format!("This engine cannot read what the server sent: {error}.");
    thrown(Diagnostic::error("T0607", cause, "Reload the page."))
}

pub(crate) fn thrown(problem: Diagnostic) -> String {
    json!(problem).to_string()
}
