//! Reads and writes the two containers of glTF: plain JSON text, and GLB's chunks.

use crate::problem::{Problem, Result};

const MAGIC: &[u8] = b"glTF";
const JSON_CHUNK: &[u8] = b"JSON";
const BINARY_CHUNK: &[u8] = b"BIN\0";
const HEADER_BYTES: usize = 12;
const CHUNK_HEADER_BYTES: usize = 8;

/// The parts of a `.gltf` or `.glb` file.
pub(crate) struct Container<'a> {
    pub json: &'a [u8],
    pub binary: Option<&'a [u8]>,
    /// Whether a line and column in `json` are also those of the file.
    pub is_text: bool,
}

/// Tells the containers apart by content, as models are often saved under the wrong extension.
/// `None` if the file is neither.
pub(crate) fn split(file: &[u8]) -> Option<Result<Container<'_>>> {
    if file.starts_with(MAGIC) {
        return Some(split_glb(file));
    }
    let json = file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(file);
    let is_object = json.trim_ascii_start().starts_with(b"{");
    is_object.then_some(Ok(Container { json, binary: None, is_text: true }))
}

fn split_glb(file: &[u8]) -> Result<Container<'_>> {
    let cut_short = || Problem::corrupt(format!("the file is cut short at {} bytes", file.len()));
    let word = |bytes: &[u8], at: usize| {
        let word = bytes.get(at..).and_then(<[u8]>::first_chunk);
        word.map(|word| u32::from_le_bytes(*word) as usize).ok_or_else(cut_short)
    };
    match word(file, 4)? {
        2 => {}
        version => return Err(Problem::not_a_model(&format!("glTF {version}.0"))),
    }
    let length = word(file, 8)?;
    let mut rest = file.get(HEADER_BYTES..length).ok_or_else(|| {
        Problem::corrupt(format!(
            "the file is cut short: it has {} of its {length} bytes",
            file.len()
        ))
    })?;
    let (mut json, mut binary) = (None, None);
    while let Some((header, body)) = rest.split_at_checked(CHUNK_HEADER_BYTES) {
        let (chunk, after) = body.split_at_checked(word(header, 0)?).ok_or_else(cut_short)?;
        match &header[4..] {
            JSON_CHUNK => json = json.or(Some(chunk)),
            BINARY_CHUNK => binary = binary.or(Some(chunk)),
            _ => {}
        }
        rest = after;
    }
    let mut json = json.ok_or_else(|| Problem::corrupt("the file has no JSON chunk"))?;
    // The format pads this chunk with spaces, but some exporters use zeros.
    while let [text @ .., 0] = json {
        json = text;
    }
    Ok(Container { json, binary, is_text: false })
}

/// Writes a GLB. The limits on a scene keep every length within 32 bits.
pub(crate) fn join(json: &[u8], binary: &[u8]) -> Vec<u8> {
    let mut file = Vec::with_capacity(json.len() + binary.len() + 40);
    file.extend(MAGIC);
    file.extend(2_u32.to_le_bytes());
    file.extend([0; 4]);
    for (kind, chunk, padding) in [(JSON_CHUNK, json, b' '), (BINARY_CHUNK, binary, 0)] {
        if chunk.is_empty() {
            continue;
        }
        file.extend((chunk.len().next_multiple_of(4) as u32).to_le_bytes());
        file.extend(kind);
        file.extend(chunk);
        file.resize(file.len().next_multiple_of(4), padding);
    }
    let length = file.len() as u32;
    file[8..HEADER_BYTES].copy_from_slice(&length.to_le_bytes());
    file
}
