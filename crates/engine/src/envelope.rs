//! The outside of a stored replay or snapshot: eight bytes that name the kind, a format version,
//! a checksum (both little-endian), and then the content in postcard.

use serde::Serialize;
use serde::de::DeserializeOwned;
use trefoil_core::{Diagnostic, content_hash};

/// One kind of stored file.
pub(crate) struct Envelope {
    what: &'static str,
    magic: &'static [u8; 8],
    version: u32,
}

pub(crate) const REPLAY: Envelope = Envelope { what: "replay", magic: b"TREFOILR", version: 1 };
pub(crate) const SNAPSHOT: Envelope = Envelope { what: "snapshot", magic: b"TREFOILS", version: 1 };

impl Envelope {
    pub fn seal(&self, content: &impl Serialize) -> Vec<u8> {
        let content = postcard::to_allocvec(content).expect("every length is known");
        let checksum = content_hash(&content).to_le_bytes();
        [self.magic.as_slice(), &self.version.to_le_bytes(), &checksum, &content].concat()
    }

    pub fn open<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<T, Diagnostic> {
        let what = self.what;
        let refuse = |cause: String, remedy: &str| Diagnostic::error("T0601", cause, remedy);
        let damaged = || {
            let remedy = "Copy it again as a binary file, or make a new one.";
            refuse(format!("The {what} is damaged or cut short."), remedy)
        };
        let rest = bytes.strip_prefix(self.magic).ok_or_else(|| {
            let remedy = "A replay goes to --replay, a snapshot to --restore, and JSON to --input.";
            refuse(format!("This is not a Trefoil {what}."), remedy)
        })?;
        let (version, rest) = rest.split_first_chunk().ok_or_else(damaged)?;
        let version = u32::from_le_bytes(*version);
        if version > self.version {
            let cause =
                format!("The {what} has format {version}; this Trefoil reads {}.", self.version);
            return Err(refuse(cause, "Update Trefoil."));
        }
        let (checksum, content) = rest.split_first_chunk().ok_or_else(damaged)?;
        if u64::from_le_bytes(*checksum) != content_hash(content) {
            return Err(damaged());
        }
        postcard::from_bytes(content).map_err(|_| damaged())
    }
}
