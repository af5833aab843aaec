//! Cooks models, or takes them from `.trefoil/cache`.
//!
//! Entries are found by content and never by date, and are checked when read, so a stale, torn or
//! deleted cache costs only time.

use std::io;

use serde::{Deserialize, Serialize};
use trefoil_assets::COOKER_VERSION;
use trefoil_core::{Diagnostic, ModelData, content_hash};

use crate::folder::Folder;
use crate::generated;

/// What cooking one source gave, but for the GLB, which is stored under its own hash.
#[derive(Serialize, Deserialize)]
struct Entry {
    /// The files that the source names (buffers, textures), with the hashes of their content.
    neighbours: Vec<(String, u64)>,
    data: ModelData,
    /// As JSON, since postcard cannot read a record that leaves out fields.
    warnings: String,
}

/// What a game needs of a cooked model.
pub(crate) struct Cooked {
    pub glb: Vec<u8>,
    pub data: ModelData,
    pub warnings: Vec<Diagnostic>,
}

/// The cooked form of the model at `path`.
pub(crate) fn cook(folder: &mut Folder, path: &str) -> Result<Cooked, Diagnostic> {
    let source = folder.read(path)?;
    // The path is part of the key because it decides which neighbours the source means.
    let key = format!(
        "{} {COOKER_VERSION} {:x} {path}",
        env!("CARGO_PKG_VERSION"),
        content_hash(&source)
    );
    let name = format!("cache/{:016x}.model", content_hash(key.as_bytes()));
    if let Some(cooked) = fetch(folder, &name) {
        return Ok(cooked);
    }

    let mut source = Some(source);
    let mut neighbours = Vec::new();
    let trefoil_assets::Cooked { glb, data, warnings, .. } =
        trefoil_assets::cook(path, &mut |wanted| {
            if let Some(source) = source.take_if(|_| wanted == path) {
                return Ok(source);
            }
            let as_io =
                |error: Diagnostic| io::Error::other(format!("{} {}", error.cause, error.remedy));
            let bytes = folder.read(wanted).map_err(as_io)?;
            neighbours.push((wanted.to_owned(), content_hash(&bytes)));
            Ok(bytes)
        })?;
    let entry = Entry { neighbours, data, warnings: serde_json::json!(warnings).to_string() };
    if let Ok(mut bytes) = postcard::to_allocvec(&entry) {
        bytes.extend(content_hash(&bytes).to_le_bytes());
        generated::write(folder.root(), &glb_name(&entry.data), &glb);
        generated::write(folder.root(), &name, &bytes);
    }
    Ok(Cooked { glb, data: entry.data, warnings })
}

fn fetch(folder: &mut Folder, name: &str) -> Option<Cooked> {
    let bytes = generated::read(folder.root(), name)?;
    let (body, checksum) = bytes.split_last_chunk()?;
    if content_hash(body) != u64::from_le_bytes(*checksum) {
        return None;
    }
    let Entry { neighbours, data, warnings } = postcard::from_bytes(body).ok()?;
    let warnings = serde_json::from_str(&warnings).ok()?;
    let glb = generated::read(folder.root(), &glb_name(&data))?;
    let unchanged = |(path, hash): &(String, u64)| {
        folder.read(path).is_ok_and(|bytes| content_hash(&bytes) == *hash)
    };
    (content_hash(&glb) == data.hash && neighbours.iter().all(unchanged)).then_some(Cooked {
        glb,
        data,
        warnings,
    })
}

fn glb_name(data: &ModelData) -> String {
    format!("cache/{:016x}.glb", data.hash)
}
