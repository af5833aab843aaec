//! Pacing ticks, and feeding each with what the devices did since the one before.

use trefoil_core::PointerPhase;
use trefoil_core::glam::Vec2;
use trefoil_engine::Step;
use trefoil_ui::Hold;
use wasm_bindgen::prelude::*;

use crate::Engine;

/// The devices of a page are those of the first player.
const PLAYER: u32 = 0;

#[wasm_bindgen]
impl Engine {
    /// Notes where a button or a stick is, or how far a mouse or a finger has moved.
    pub fn control(&mut self, name: &str, x: f32, y: f32) {
        let value = Vec2::new(x, y);
        let Some(view) = &mut self.screens else { return self.controls.report(name, value) };
        if let Some(meant) = view.control(self.engine.world(), name, value) {
            self.controls.report(meant, value);
        } else if !self.is_free() {
            // The release of what was held when a menu opened never gets through.
            self.controls.release_all();
        }
        self.enter_actions();
    }

    /// Notes that a mouse or a finger went down, moved, went up or was cancelled (0 to 3), in CSS
    /// pixels from the picture's middle.
    pub fn point(&mut self, id: i32, phase: usize, x: f32, y: f32) {
        use PointerPhase::{Cancel, Down, Move, Up};
        if !self.is_free() {
            self.controls.release_all();
        } else if let Some(&phase) = [Down, Move, Up, Cancel].get(phase) {
            self.controls.point(id, phase, Vec2::new(x, y));
        }
    }

    /// Notes the picture's size, in CSS pixels.
    #[wasm_bindgen(js_name = setPictureSize)]
    pub fn set_picture_size(&mut self, width: f32, height: f32) {
        self.controls.set_picture_size(Vec2::new(width, height));
    }

    /// Whether a click should capture the mouse.
    #[wasm_bindgen(js_name = capturesMouse)]
    pub fn captures_mouse(&self) -> bool {
        let is_needed = self.screens.as_ref().is_some_and(trefoil_ui::View::needs_pointer);
        self.is_free() && !is_needed && self.engine.world().input.captures_mouse()
    }

    /// Lets go of every control.
    #[wasm_bindgen(js_name = releaseControls)]
    pub fn release_controls(&mut self) {
        self.controls.release_all();
        self.screens.iter_mut().for_each(trefoil_ui::View::release);
    }

    /// Lets `seconds` of real time pass, and says how many ticks are due. Under a menu that pauses
    /// the game, one is due only when there is something that the game must hear.
    pub fn advance(&mut self, seconds: f64) -> u32 {
        match self.hold() {
            Hold::AfterTick if !self.clock.is_paused() => 1,
            Hold::Time if !self.clock.is_paused() => self.engine.has_news().into(),
            _ => self.clock.advance(seconds),
        }
    }

    /// Turns the controls into the actions of the next tick, which is the first of `ticks` to run.
    #[wasm_bindgen(js_name = sampleControls)]
    pub fn sample_controls(&mut self, ticks: u32) {
        if !self.is_free() {
            self.controls.release_all();
        }
        let world = self.engine.world();
        let changes = self.controls.sample(&world.input, PLAYER, ticks);
        self.screens.iter_mut().for_each(|view| view.add_held(world, changes));
        for (action, value) in changes.drain(..) {
            self.engine.set_action(PLAYER, action, value);
        }
    }

    /// Starts a tick or goes on with one. Gives the index of the script system to run next, −1 when
    /// the tick is over, −2 when the scripts must be loaded first, or −3 when a level must be fetched.
    pub fn resume(&mut self) -> i32 {
        let step = self.engine.resume();
        self.hand_over(step)
    }

    /// The number of ticks so far.
    pub fn tick(&self) -> u32 {
        self.engine.world().tick()
    }

    /// How far the picture stands from the tick before last (0) to the last tick (1).
    pub fn alpha(&self) -> f32 {
        if self.is_held() { 1.0 } else { self.clock.alpha() }
    }

    /// Sets the seconds of game time in a real second.
    #[wasm_bindgen(js_name = setTimeScale)]
    pub fn set_time_scale(&mut self, scale: f64) {
        self.clock.set_scale(scale);
    }

    /// Whether game time stands still.
    #[wasm_bindgen(getter)]
    pub fn paused(&self) -> bool {
        self.clock.is_paused()
    }

    /// Whether a menu makes the game stand still.
    #[wasm_bindgen(js_name = isHeld)]
    pub fn is_held(&self) -> bool {
        self.hold() >= Hold::AfterTick
    }

    /// Stops or restarts game time. What the devices did during a pause is dropped.
    #[wasm_bindgen(setter)]
    pub fn set_paused(&mut self, paused: bool) {
        self.clock.set_paused(paused);
        self.controls.forget_unseen();
    }

    /// Pauses, and makes one tick due.
    #[wasm_bindgen(js_name = singleStep)]
    pub fn single_step(&mut self) {
        self.clock.step();
    }
}

impl Engine {
    fn hold(&self) -> Hold {
        self.screens.as_ref().map_or(Hold::Free, |_| trefoil_ui::hold(self.engine.world()))
    }

    /// Whether the devices are the game's, and no menu's.
    fn is_free(&self) -> bool {
        self.hold() == Hold::Free
    }

    /// A step as JavaScript takes it. The picture follows a tick that is over.
    pub(crate) fn hand_over(&mut self, step: Step) -> i32 {
        match step {
            Step::Script(index) => index as i32,
            Step::Done => {
                self.framer.observe(self.engine.world_mut());
                self.screens.iter_mut().for_each(|view| view.hear(self.engine.world()));
                -1
            }
            Step::Load => -2,
            Step::Fetch => -3,
        }
    }
}
