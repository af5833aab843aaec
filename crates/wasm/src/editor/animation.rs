//! The Animation panel. What is about the puppet, and the review, is called on the engine of its
//! preview, and the rest on the stage's.

use serde_json::{Value, json};
use trefoil_core::{Diagnostic, Schema};
use trefoil_studio::{Change, Graph, Orbit, Puppet, Reel, Review};
use wasm_bindgen::prelude::*;

use crate::Engine;
use crate::session::{parse, thrown};

/// The ids of the preview's entities.
const PUPPET: &str = "puppet";
const FLOOR: &str = "floor";

impl Engine {
    fn puppet(&mut self) -> Result<Puppet<'_>, String> {
        Puppet::find(&mut self.engine, PUPPET).ok_or_else(|| {
            thrown(Diagnostic::error("T0204", "The preview shows no model.", "Choose one."))
        })
    }
}

#[wasm_bindgen]
impl Engine {
    /// Adds rigs by path, which clips can then be taken from. Gives the puppet's joints, as JSON.
    #[wasm_bindgen(js_name = puppetPrepare)]
    pub fn puppet_prepare(&mut self, rigs: &str) -> Result<String, String> {
        let mut puppet = self.puppet()?;
        puppet.lend(parse(rigs)?);
        puppet.stand_on(FLOOR);
        let joints = trefoil_studio::skeleton(&puppet.rig().unwrap_or_default());
        Ok(json!(joints).to_string())
    }

    /// Puts a `Reel` on the puppet, or `null`, and gives its duration.
    #[wasm_bindgen(js_name = puppetLoad)]
    pub fn puppet_load(&mut self, reel: &str) -> Result<f32, String> {
        self.puppet()?.load(parse::<Option<Reel>>(reel)?.as_ref()).map_err(thrown)
    }

    /// Holds the puppet at a time, and gives three numbers for the place of each node.
    #[wasm_bindgen(js_name = puppetHold)]
    pub fn puppet_hold(&mut self, seconds: f32) -> Result<Vec<f32>, String> {
        let mut puppet = self.puppet()?;
        puppet.hold(seconds).map_err(thrown)?;
        let places = puppet.places().iter().flat_map(|place| place.to_array()).collect();
        self.framer.observe(self.engine.world_mut());
        Ok(places)
    }

    /// Looks at the puppet from an `Orbit`.
    #[wasm_bindgen(js_name = puppetOrbit)]
    pub fn puppet_orbit(&mut self, orbit: &str, aspect: f32) -> Result<(), String> {
        let (shot, depth) = parse::<Orbit>(orbit)?.shot(&self.puppet()?, aspect);
        self.framer.look_from(shot, Some(depth));
        Ok(())
    }

    /// The `Review` of an Animator on a model of this game, and the `fields` that it could read
    /// among `components`, as JSON. `schemas` are the project's.
    #[wasm_bindgen(js_name = animatorReview)]
    pub fn animator_review(
        &self,
        model: &str,
        animator: &str,
        schemas: &str,
        components: Vec<String>,
    ) -> Result<String, String> {
        let mut schemas: Vec<Schema> = parse(schemas)?;
        let fields = trefoil_studio::readable_fields(&schemas, &components);
        schemas.retain(|schema| self.engine.world().registry().id(&schema.name).is_none());
        let review = Review::of(&self.engine.game().rigs, &schemas, model, &parse(animator)?);
        let Review { clips, problems } = review.map_err(thrown)?;
        Ok(json!({ "clips": clips, "problems": problems, "fields": fields }).to_string())
    }

    /// A layer of an Animator as a `Graph`, as JSON.
    #[wasm_bindgen(js_name = animatorGraph)]
    pub fn animator_graph(
        &self,
        animator: &str,
        layer: usize,
        placed: &str,
    ) -> Result<String, String> {
        let graph = Graph::of(&parse(animator)?, layer, &parse(placed)?);
        Ok(json!(graph.map_err(thrown)?).to_string())
    }

    /// What a `Change` to a layer of an Animator comes to, as JSON.
    #[wasm_bindgen(js_name = animatorChange)]
    pub fn animator_change(
        &self,
        animator: &str,
        layer: usize,
        change: &str,
    ) -> Result<String, String> {
        let changed = parse::<Change>(change)?.apply(&parse::<Value>(animator)?, layer);
        Ok(json!(changed.map_err(thrown)?).to_string())
    }

    /// Up to `most` of this game's entities whose models can move, as JSON.
    #[wasm_bindgen(js_name = animatedEntities)]
    pub fn animated_entities(&self, most: usize) -> String {
        json!(trefoil_studio::animated(self.engine.world(), most)).to_string()
    }

    /// What a layer of an entity of this game is playing, as JSON.
    #[wasm_bindgen(js_name = animatorPlaying)]
    pub fn animator_playing(&mut self, entity: &str, layer: usize) -> Option<String> {
        trefoil_studio::playing(self.engine.world_mut(), entity, layer).map(|it| it.to_string())
    }
}
