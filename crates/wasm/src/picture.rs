//! The quality tier and the post stack of a page: `web/runtime/src/presenter/picture`. All of it
//! is view state, which nothing in the simulation can reach.

use trefoil_frame::post::{Dials, Plan, stack_of};
use trefoil_quality::{Bundle, Chooser, Reason, Verdict, probe};
use trefoil_ui::View;
use wasm_bindgen::prelude::*;

use crate::Engine;
use crate::session::thrown;

/// How one page's picture is made.
#[wasm_bindgen]
#[derive(Default)]
pub struct Rendition {
    chooser: Chooser,
    /// What was in force at the last [`Self::follow`].
    bundle: Bundle,
    /// Whether the tier, or the project's overrides, may have changed since then.
    is_stale: bool,
    dials: Dials,
}

#[wasm_bindgen]
impl Engine {
    /// Starts at the tier high.
    pub fn rendition(&self) -> Rendition {
        Rendition { is_stale: true, ..Rendition::default() }
    }

    /// Whether any level, prefab or script of the game names a post stack.
    #[wasm_bindgen(js_name = namesPostStack)]
    pub fn names_post_stack(&self) -> bool {
        self.engine.game().names_post_stack()
    }
}

#[wasm_bindgen]
impl Rendition {
    /// Meets a player, with the settings that were kept. With no `adapter`, there is no probe.
    pub fn begin(&mut self, settings: &str, adapter: Option<String>, is_handheld: bool) {
        let probed = adapter.map(|adapter| probe(&adapter, is_handheld));
        self.chooser = Chooser::new(&View::saved_quality(settings), probed);
        self.is_stale = true;
    }

    /// Takes a tier's name, or "auto", from the address or the app.
    pub fn ask(&mut self, choice: &str) -> Result<(), String> {
        self.is_stale = true;
        self.chooser.choose(choice, Reason::Asked).map_err(thrown)
    }

    /// Notes that the engine may have another project's overrides.
    pub fn reconsider(&mut self) {
        self.is_stale = true;
    }

    /// Tells the tuner the time since the last frame. True if this one is to do nothing.
    pub fn rests(&mut self, seconds: f32) -> bool {
        let verdict = self.chooser.frame(seconds);
        self.is_stale |= verdict == Verdict::StepDown;
        verdict == Verdict::Rest
    }

    /// Keeps the settings menu and the frames in step with the tier. True if that may have changed.
    pub fn follow(&mut self, engine: &mut Engine) -> bool {
        if let Some(screens) = &mut engine.screens {
            if let Some(choice) = screens.take_quality() {
                self.is_stale |= self.chooser.choose(choice, Reason::Chosen).is_ok();
            }
            screens.show_quality(self.chooser.choice(), self.chooser.tier());
        }
        if self.is_stale {
            self.bundle = Bundle::of(self.chooser.tier(), &engine.engine.game().quality);
            engine.framer.fidelity = (&self.bundle).into();
        }
        std::mem::take(&mut self.is_stale)
    }

    /// The name of the tier.
    pub fn tier(&self) -> String {
        self.chooser.tier().name().to_owned()
    }

    /// The name of the reason for it.
    pub fn reason(&self) -> String {
        self.chooser.reason().name().to_owned()
    }

    /// Its cap on particles.
    pub fn particles(&self) -> i32 {
        self.bundle.particles
    }

    /// [`Bundle::pixel_ratio`].
    #[wasm_bindgen(js_name = pixelRatio)]
    pub fn pixel_ratio(&self, width: f64, height: f64, native: f64) -> f64 {
        self.bundle.pixel_ratio(width, height, native)
    }

    /// Sets the dials from the level's stack, and gives the [code](Plan::code) of its plan.
    pub fn plan(&mut self, engine: &Engine, is_continuous: bool, has_custom: bool) -> u32 {
        let world = engine.engine.world();
        let Some(stack) = stack_of(world) else { return Plan::DIRECT.code() };
        self.dials = stack.into();
        let (passes, multisample) = (world.arena.list(stack.passes), stack.multisample.get());
        Plan::of(passes, multisample, &self.bundle, is_continuous, has_custom).code()
    }

    /// The address of a directory whose one buffer is the dials.
    pub fn dials(&self, engine: &mut Engine) -> u32 {
        engine.directory.open().record(&self.dials).address()
    }
}

#[cfg(feature = "editor")]
#[wasm_bindgen]
impl Engine {
    /// The fields of each tier, by its name, as JSON.
    #[wasm_bindgen(js_name = qualityFields)]
    pub fn quality_fields(&self) -> String {
        use serde_json::{Value, json};
        use trefoil_quality::{Tier, overrides};
        let tiers = Tier::ALL.map(|tier| (tier.name(), json!(overrides::schema(tier).fields)));
        Value::from_iter(tiers).to_string()
    }
}
