//! Gathers a model's buffers and images into one binary chunk.
//!
//! The JSON is edited in place, so materials, skins, clips and extensions that cooking does not
//! read reach the presenter as they were. No URI is left in the result.

use std::ops::Range;

use serde_json::{Map, Value, json};

use crate::gltf::Gltf;
use crate::problem::{Problem, Result, item};
use crate::source::Source;
use crate::{container, extensions, textures};

const KTX2_MEDIA_TYPE: &str = "image/ktx2";

/// All the binary data of a model.
pub(crate) struct Pack {
    binary: Vec<u8>,
    /// Where each buffer view lies in `binary`: the model's own, then one per embedded image.
    views: Vec<Range<usize>>,
    /// The view and the media type of each image that is drawn.
    images: Vec<Option<(usize, &'static str)>>,
}

impl Pack {
    /// Fetches everything the model refers to. `glb_chunk` is its own binary chunk, if it has one.
    pub fn gather(gltf: &Gltf, glb_chunk: Option<&[u8]>, source: &mut Source) -> Result<Self> {
        let mut pack = Self { binary: Vec::new(), views: Vec::new(), images: Vec::new() };
        pack.gather_buffers(gltf, glb_chunk, source)?;
        pack.gather_images(gltf, source)?;
        Ok(pack)
    }

    /// The bytes of a buffer view.
    pub fn view(&self, index: usize) -> Result<&[u8]> {
        Ok(&self.binary[item(&self.views, index, "buffer view")?.clone()])
    }

    /// Points the model's JSON at the gathered data, and writes both as a GLB.
    pub fn into_glb(self, mut root: Map<String, Value>) -> Vec<u8> {
        rewrite(&mut root, "bufferViews", &self.views, |view, range| {
            view.insert("buffer".into(), json!(0));
            view.insert("byteOffset".into(), json!(range.start));
            view.insert("byteLength".into(), json!(range.len()));
        });
        rewrite(&mut root, "images", &self.images, |image, drawn| {
            image.shift_remove("uri");
            let Some((view, kind)) = drawn else { return };
            image.insert("bufferView".into(), json!(view));
            image.insert("mimeType".into(), json!(kind));
        });
        if self.binary.is_empty() {
            root.shift_remove("buffers");
        } else {
            root.insert("buffers".into(), json!([{ "byteLength": self.binary.len() }]));
        }
        let mut json = Value::Object(root);
        extensions::prefer_fallbacks(&mut json);
        container::join(json.to_string().as_bytes(), &self.binary)
    }

    fn gather_buffers(
        &mut self,
        gltf: &Gltf,
        mut glb_chunk: Option<&[u8]>,
        source: &mut Source,
    ) -> Result<()> {
        let mut buffers = Vec::with_capacity(gltf.buffers.len());
        for (index, buffer) in gltf.buffers.iter().enumerate() {
            let fetched = buffer.uri.as_ref().map(|uri| source.uri(uri)).transpose()?;
            let bytes = fetched.as_deref().or_else(|| glb_chunk.take());
            let bytes = bytes.unwrap_or_default();
            let bytes = bytes.get(..buffer.byte_length).ok_or_else(|| {
                Problem::corrupt(format!(
                    "buffer {index} is cut short: it has {} of its {} bytes",
                    bytes.len(),
                    buffer.byte_length
                ))
            })?;
            buffers.push(self.append(bytes));
        }
        for (index, view) in gltf.buffer_views.iter().enumerate() {
            let buffer = item(&buffers, view.buffer, "buffer")?;
            if view.byte_offset.saturating_add(view.byte_length) > buffer.len() {
                return Err(Problem::corrupt(format!(
                    "buffer view {index} reaches past the end of its buffer"
                )));
            }
            let start = buffer.start + view.byte_offset;
            self.views.push(start..start + view.byte_length);
        }
        Ok(())
    }

    fn gather_images(&mut self, gltf: &Gltf, source: &mut Source) -> Result<()> {
        let drawn = textures::drawn_images(gltf)?;
        for (index, image) in gltf.images.iter().enumerate() {
            if !drawn[index] {
                self.images.push(None);
                continue;
            }
            let view = match (image.buffer_view, &image.uri) {
                (Some(view), _) => view,
                (None, Some(uri)) => {
                    let range = self.append(&source.uri(uri)?);
                    self.views.push(range);
                    self.views.len() - 1
                }
                (None, None) => return Err(Problem::corrupt(format!("image {index} is empty"))),
            };
            let kind = media_type(self.view(view)?).ok_or_else(|| {
                let file = image.uri.as_ref().filter(|uri| !uri.starts_with("data:"));
                let name = file.map_or_else(|| index.to_string(), |uri| format!("\"{uri}\""));
                Problem::unsupported(
                    &format!("the format of image {name}"),
                    "Save it as PNG, JPEG or WebP. If it is one of those, it is damaged: copy it again.",
                )
            })?;
            if kind == KTX2_MEDIA_TYPE {
                return Err(extensions::ktx2());
            }
            self.images.push(Some((view, kind)));
        }
        Ok(())
    }

    /// Appends at a multiple of four bytes, which keeps every accessor aligned as it was.
    fn append(&mut self, bytes: &[u8]) -> Range<usize> {
        let start = self.binary.len().next_multiple_of(4);
        self.binary.resize(start, 0);
        self.binary.extend(bytes);
        start..self.binary.len()
    }
}

/// Edits the objects of a top-level list, one for each of `items`, adding those that are missing.
fn rewrite<T>(
    root: &mut Map<String, Value>,
    list: &str,
    items: &[T],
    edit: impl Fn(&mut Map<String, Value>, &T),
) {
    if items.is_empty() {
        return;
    }
    if let Value::Array(objects) = root.entry(list).or_insert_with(|| json!([])) {
        objects.resize(items.len(), json!({}));
        for (object, item) in objects.iter_mut().zip(items) {
            if let Value::Object(object) = object {
                edit(object, item);
            }
        }
    }
}

/// Names an image's format from its first bytes, as the declared type is often absent or wrong.
fn media_type(image: &[u8]) -> Option<&'static str> {
    const SIGNATURES: [(usize, &[u8], &str); 5] = [
        (0, b"\x89PNG", "image/png"),
        (0, b"\xff\xd8\xff", "image/jpeg"),
        (8, b"WEBP", "image/webp"),
        (4, b"ftypavi", "image/avif"),
        (0, b"\xabKTX 20", KTX2_MEDIA_TYPE),
    ];
    SIGNATURES.iter().find_map(|&(offset, signature, kind)| {
        image.get(offset..)?.starts_with(signature).then_some(kind)
    })
}
