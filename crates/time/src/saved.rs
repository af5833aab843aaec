//! How this crate's states go into a snapshot and come out again.

use serde::Serialize;
use serde::de::DeserializeOwned;
use trefoil_core::Diagnostic;

pub(crate) fn save(state: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(state).expect("every length is known")
}

/// The state in `bytes`, if it `is_sound`: fit to be used without going out of bounds.
pub(crate) fn load<S: DeserializeOwned>(
    bytes: &[u8],
    is_sound: impl FnOnce(&S) -> bool,
) -> Result<S, Diagnostic> {
    postcard::from_bytes(bytes).ok().filter(is_sound).ok_or_else(|| {
        let cause = "The tweens, histories or tracks in the snapshot are damaged.";
        Diagnostic::error("T0909", cause, "Take the snapshot again.")
    })
}
