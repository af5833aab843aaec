//! Three.js's addons, which the web bundle holds as one file: see xtask/driver/src/page.rs.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use axum::body::Bytes;

use crate::embedded;

/// Unpacked when a view first imports one.
static ADDONS: LazyLock<BTreeMap<String, Bytes>> = LazyLock::new(|| {
    let pack = embedded::bundle_file("addons.pack").unwrap_or_default();
    let pack = String::from_utf8_lossy(&pack);
    let mut parts = pack.split('\0').map(str::to_owned);
    std::iter::from_fn(|| Some((parts.next()?, parts.next()?.into()))).collect()
});

/// The addon that is imported as `three/addons/PATH`.
pub fn addon(path: &str) -> Option<Bytes> {
    ADDONS.get(path).cloned()
}
