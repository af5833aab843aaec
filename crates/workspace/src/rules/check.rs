//! Checks one setting against [`Settings`] and [`Provenance`], which alone say what the settings are.

use serde_json::{Value, json};
use trefoil_assets::{Provenance, Settings};
use trefoil_core::{Diagnostic, suggest};

use crate::code::{BAD_SETTING, UNKNOWN_SETTING};

/// Says what is wrong with giving the import setting `key` this value.
pub fn check_setting(key: &str, value: &Value) -> Result<(), Diagnostic> {
    alone(key, value).map(drop)
}

/// The default settings, but for this one.
pub(super) fn alone(key: &str, value: &Value) -> Result<Settings, Diagnostic> {
    let defaults = [json!(Settings::default()), json!(Provenance::default())];
    let Some(default) = defaults.iter().find_map(|it| it.get(key)) else {
        let known = defaults.iter().filter_map(Value::as_object).flatten().map(|it| it.0.as_str());
        let cause = format!("There is no import setting {key:?}.");
        return Err(Diagnostic::error(UNKNOWN_SETTING, cause, suggest(key, known)));
    };
    if value.is_null() {
        return Ok(Settings::default());
    }
    let refuse = |error: serde_json::Error| misfit(key, value, default, &error.to_string());
    if Provenance::has(key) {
        serde_json::from_value::<Provenance>(json!({ key: value })).map_err(refuse)?;
        return Ok(Settings::default());
    }
    let settings: Settings = serde_json::from_value(json!({ key: value })).map_err(refuse)?;
    settings.check().map_err(|clause| {
        Diagnostic::error(BAD_SETTING, format!("{clause}."), "Correct it, or remove it.")
    })?;
    Ok(settings)
}

/// Puts what serde said into a user's words.
fn misfit(key: &str, value: &Value, default: &Value, said: &str) -> Diagnostic {
    // "unknown variant `hul`, expected one of `none`, `box`, …"
    let mut quoted = said.split('`').skip(1).step_by(2);
    if let Some(wrong) = quoted.next().filter(|_| said.starts_with("unknown variant")) {
        let cause = format!("The setting {key:?} knows no {wrong:?}.");
        return Diagnostic::error(BAD_SETTING, cause, suggest(wrong, quoted));
    }
    let wanted = match default {
        Value::Bool(_) => "true or false",
        _ if key == "lods" => &format!("a whole number from 0 to {}", Settings::MAX_LODS),
        _ if key == "clips" => r#"{ "Slash": { "take": "Combo", "start": 0.4, "end": 1.1 } }"#,
        Value::Number(_) => "a number",
        Value::String(_) | Value::Null => "text in quotes",
        Value::Array(_) => "a list of texts in quotes",
        Value::Object(_) => "an object of texts in quotes",
    };
    let shown: String = value.to_string().chars().take(80).collect();
    let cause = format!("The setting {key:?} cannot be {shown}.");
    Diagnostic::error(BAD_SETTING, cause, format!("Write it as {wanted}."))
}
