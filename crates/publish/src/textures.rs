//! Chooses the models' images that ship as KTX2 although no setting asked for it.
//!
//! Only those for which an import suggests it are tried. Each must come out smaller, and together
//! they must save more than the transcoder takes, unless a player downloads that anyway.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use serde_json::{Value, json};
use trefoil_assets::{CookedGlb, ImageUse};
use trefoil_core::{Diagnostic, content_hash};

use crate::memo::Memo;
use crate::model::{items, require};

const EXTENSION: &str = "KHR_texture_basisu";

/// An image as KTX2, and what a model calls that.
pub struct Encoded {
    pub file_name: String,
    pub bytes: Vec<u8>,
}

/// `transcoder_bytes` is what the first KTX2 image would add to the download.
pub fn choose<'a>(
    candidates: BTreeSet<ImageUse>,
    bytes_of: impl Fn(&str) -> &'a [u8] + Sync,
    transcoder_bytes: usize,
    memo: &Memo,
) -> Result<BTreeMap<ImageUse, Encoded>, Diagnostic> {
    let size = |image: &ImageUse| bytes_of(&image.file_name).len();
    if candidates.iter().map(size).sum::<usize>() <= transcoder_bytes {
        return Ok(BTreeMap::new());
    }
    let encode = |image: ImageUse| {
        let plain = bytes_of(&image.file_name);
        let step =
            || Ok(image.encode(plain).filter(|it| it.len() < plain.len()).unwrap_or_default());
        let bytes = memo.bytes("ktx2", &[plain, &[image.is_color.into()]], step)?;
        Ok((image, Encoded { file_name: format!("{:016x}.ktx2", content_hash(&bytes)), bytes }))
    };
    let mut chosen: BTreeMap<_, _> =
        candidates.into_par_iter().map(encode).collect::<Result<_, Diagnostic>>()?;
    chosen.retain(|_, encoded| !encoded.bytes.is_empty());
    let saved: usize = chosen.iter().map(|(image, it)| size(image) - it.bytes.len()).sum();
    Ok(if saved > transcoder_bytes { chosen } else { BTreeMap::new() })
}

/// Makes a model name the KTX2 files in `swaps` in place of the images that they were made from.
pub fn swap(glb: &mut CookedGlb, swaps: &BTreeMap<&str, &str>) {
    let mut swapped = Vec::new();
    for (index, image) in items(glb.document.get_mut("images")).enumerate() {
        if let Some(&name) = image["uri"].as_str().and_then(|name| swaps.get(name)) {
            (image["uri"], image["mimeType"]) = (name.into(), "image/ktx2".into());
            swapped.push(Value::from(index));
        }
    }
    for texture in items(glb.document.get_mut("textures")) {
        if swapped.contains(&texture["source"]) {
            let source = texture.as_object_mut().and_then(|it| it.shift_remove("source"));
            texture["extensions"] = json!({ EXTENSION: { "source": source } });
        }
    }
    if !swapped.is_empty() {
        require(&mut glb.document, EXTENSION);
    }
}
