//! The `quality` of `project.json`: for each tier, the fields that differ from its usual ones.

use serde_json::{Map, Value};
use trefoil_core::{Arena, Invalid, Record, Schema, suggest};

use crate::{Bundle, Tier};

/// The fields of a tier, each with its usual value there as its default.
pub fn schema(tier: Tier) -> Schema {
    let mut schema = Schema { name: format!("quality.{}", tier.name()), ..Bundle::schema() };
    let usual = schema.decode(Bundle::usual(tier).words(), &Arena::default());
    for (field, value) in schema.fields.iter_mut().zip(usual.into_values()) {
        field.default = value;
    }
    schema
}

/// Every fault.
pub fn check(overrides: &Value) -> Vec<Invalid> {
    let Some(tiers) = overrides.as_object() else {
        let remedy = r#"Write such as "quality": { "low": { "shadowCascades": 0 } }."#;
        return vec![Invalid::new("T2301", "\"quality\" is not an object of tiers.", remedy)];
    };
    let faults = tiers.iter().flat_map(|(name, fields)| {
        check_tier(name, fields).into_iter().map(|fault| fault.under_key(name))
    });
    faults.collect()
}

fn check_tier(name: &str, fields: &Value) -> Vec<Invalid> {
    let Some(tier) = Tier::named(name) else {
        let remedy = suggest(name, Tier::ALL.map(Tier::name));
        return vec![Invalid::new("T2301", format!("There is no tier \"{name:.60}\"."), remedy)];
    };
    let mut faults = schema(tier).check(fields);
    let size = fields["shadowSize"].as_f64().map(|size| size as u32);
    if let Some(size) = size.filter(|size| faults.is_empty() && !size.is_power_of_two()) {
        let cause = format!("quality.{name}.shadowSize is {size}, which is no power of two.");
        let above = size.next_power_of_two();
        let remedy = format!("Use {} or {above}.", above / 2);
        faults.push(Invalid::new("T2302", cause, remedy).under_key("shadowSize"));
    }
    faults
}

/// The one way to write them: tiers and fields in order, and nothing that is usual. Faulty ones
/// stay as they are.
pub fn canonical(overrides: &Value) -> Value {
    if !check(overrides).is_empty() {
        return overrides.clone();
    }
    let tiers = Tier::ALL.into_iter().filter_map(|tier| {
        let schema = schema(tier);
        let mut fields = schema.normalize(overrides.get(tier.name())?).ok()?;
        fields.retain(|name, value| schema.field(name).is_some_and(|it| it.default != *value));
        (!fields.is_empty()).then(|| (tier.name().to_owned(), fields.into()))
    });
    Map::from_iter(tiers).into()
}
