//! For `#[serde(with)]`: a value as JSON text inside a binary file. Schemas need it, since their
//! defaults have no fixed shape, and only a format that describes itself can read those back.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

/// Writes `value` as one string.
pub fn serialize<T: Serialize, S: Serializer>(value: &T, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_str(&serde_json::to_string(value).map_err(ser::Error::custom)?)
}

/// Reads what [`serialize`] wrote.
pub fn deserialize<'de, T: de::DeserializeOwned, D: Deserializer<'de>>(
    from: D,
) -> Result<T, D::Error> {
    serde_json::from_str(&String::deserialize(from)?).map_err(de::Error::custom)
}
