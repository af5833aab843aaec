//! What the Inspector and the Environment panel ask. `labels` is a list of entities' ids, as JSON.

use serde_json::{Value, json};
use trefoil_core::{Ease, Options};
use trefoil_inspector::{column, fit_collider, having, refit_collider, survey};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::Engine;
use crate::session::parse;

#[wasm_bindgen]
impl Engine {
    /// How the entities agree, as JSON.
    #[wasm_bindgen(js_name = surveyEntities)]
    pub fn survey_entities(&self, labels: &str) -> Result<String, String> {
        answer(labels, |labels| json!(survey(self.engine.world(), labels)))
    }

    /// Those that have a component, as JSON.
    #[wasm_bindgen(js_name = entitiesHaving)]
    pub fn entities_having(&self, labels: &str, component: &str) -> Result<String, String> {
        answer(labels, |labels| json!(having(self.engine.world(), labels, component)))
    }

    /// Pairs of a label and its entity's value of a field, as JSON.
    #[wasm_bindgen(js_name = fieldColumn)]
    pub fn field_column(
        &self,
        labels: &str,
        component: &str,
        field: &str,
    ) -> Result<String, String> {
        answer(labels, |labels| json!(column(self.engine.world(), labels, component, field)))
    }

    /// The fields of a collider that fits the entity, as JSON, unless it draws nothing.
    #[wasm_bindgen(js_name = fitCollider)]
    pub fn fit_collider(&self, label: &str, keep_shape: bool) -> Option<String> {
        let world = self.engine.world();
        let fit = if keep_shape { refit_collider } else { fit_collider };
        Some(fit(world, world.find_labelled(label)?)?.to_string())
    }

    /// The labels of the entities whose `Sun`, `Environment` and `DayCycle` are drawn, as JSON.
    #[wasm_bindgen(js_name = sceneryEntities)]
    pub fn scenery_entities(&self) -> String {
        let world = self.engine.world();
        let day = trefoil_frame::day_of(world).map(|(id, _)| id);
        let [sun, environment, day] =
            [trefoil_frame::sun_of(world), trefoil_frame::environment_of(world), day]
                .map(|id| id.map(|id| world.label(id)));
        json!({ "Sun": sun, "Environment": environment, "DayCycle": day }).to_string()
    }

    /// An easing curve at `count` even steps from 0 to 1. It is empty if no curve has that name.
    #[wasm_bindgen(js_name = easeSamples)]
    pub fn ease_samples(&self, name: &str, count: u16) -> Vec<f32> {
        let ease = Ease::ALL.iter().find(|(_, it)| it.eq_ignore_ascii_case(name));
        let Some(&(ease, _)) = ease else { return Vec::new() };
        (0..count).map(|step| ease.at(f32::from(step) / f32::from(count.max(2) - 1))).collect()
    }
}

fn answer(labels: &str, ask: impl FnOnce(&[&str]) -> Value) -> Result<String, String> {
    let labels: Vec<String> = parse(labels)?;
    Ok(ask(&Vec::from_iter(labels.iter().map(String::as_str))).to_string())
}
