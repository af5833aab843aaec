//! Finds the places where a material names a texture, in its extensions too.

use serde_json::{Map, Value};

/// A material, or any object in one.
pub(crate) type Object = Map<String, Value>;

/// Shows each `…Texture` object, with its name.
pub(crate) fn visit<'a>(material: &'a Object, show: &mut impl FnMut(&'a str, &'a Object)) {
    for (name, value) in material {
        match value {
            Value::Object(slot) if name.ends_with("Texture") => show(name, slot),
            Value::Object(inner) if name != "extras" => visit(inner, show),
            _ => {}
        }
    }
}

/// Lets each `…Texture` object be changed. One that is left empty is removed.
pub(crate) fn visit_mut(material: &mut Object, change: &mut impl FnMut(&str, &mut Object)) {
    material.retain(|name, value| {
        match value {
            Value::Object(slot) if name.ends_with("Texture") => {
                change(name, slot);
                return !slot.is_empty();
            }
            Value::Object(inner) if name != "extras" => visit_mut(inner, change),
            _ => {}
        }
        true
    });
}

/// The texture that a slot names.
pub(crate) fn texture(slot: &Object) -> Option<usize> {
    slot.get("index")?.as_u64()?.try_into().ok()
}

/// The set of texture coordinates that a slot reads.
pub(crate) fn uv_set(slot: &Object) -> usize {
    let transform = slot.get("extensions").map(|it| &it["KHR_texture_transform"]);
    let set = transform.and_then(|it| it.get("texCoord")).or(slot.get("texCoord"));
    set.and_then(Value::as_u64).unwrap_or(0) as usize
}
