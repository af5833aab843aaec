//! Parses the JSON of a glTF 2.0 file, allowing for the habits of exporters.

use serde::Deserialize;
use serde_json::Value;

use super::container::Container;
use super::json::Gltf;
use crate::problem::{Problem, Result};

pub(super) fn parse(container: &Container) -> Result<Gltf> {
    // Some exporters write names in the system's code page, which need not cost the model.
    let text = String::from_utf8_lossy(container.json);
    let error = match serde_json::from_str::<Gltf>(&text) {
        Ok(gltf) => return check_version(&gltf.asset.version).map(|()| gltf),
        Err(error) => error,
    };
    if let Ok(mut json) = serde_json::from_str::<Value>(&text) {
        // glTF 1.0 has objects where 2.0 has lists, which is no damage.
        match &json["asset"]["version"] {
            Value::String(version) => check_version(version)?,
            Value::Number(version) => check_version(&version.to_string())?,
            _ => check_version("")?,
        }
        tidy(&mut json);
        if let Ok(gltf) = Gltf::deserialize(json) {
            return Ok(gltf);
        }
    }
    let problem = Problem::corrupt(if error.is_eof() {
        format!("the file is cut short: its JSON stops after {} bytes", container.json.len())
    } else {
        format!("its JSON is not valid glTF: {error}")
    });
    Err(if container.is_text { problem.at(error.line(), error.column()) } else { problem })
}

fn check_version(version: &str) -> Result<()> {
    match version {
        "" => Err(Problem::not_a_model("JSON of another kind")),
        version if version.starts_with('2') => Ok(()),
        version => Err(Problem::not_a_model(&format!("glTF {version}"))),
    }
}

/// glTF lets an integer be written as `3.0`. It does not let `null` or an index of -1 stand for a
/// member that is absent, but the serialisers of Unity and VRoid do.
fn tidy(json: &mut Value) {
    match json {
        Value::Object(members) => members.retain(|name, value| {
            tidy(value);
            // These members of a material may truly be -1.
            let is_signed =
                ["scale", "rotation", "anisotropyRotation", "bumpFactor"].contains(&&**name);
            !value.is_null() && (is_signed || *value != -1)
        }),
        Value::Array(items) => items.iter_mut().for_each(tidy),
        Value::Number(number) if number.is_f64() => {
            if let Some(whole) = number.as_f64().filter(|&it| f64::from(it as i32) == it) {
                *json = (whole as i32).into();
            }
        }
        _ => {}
    }
}
