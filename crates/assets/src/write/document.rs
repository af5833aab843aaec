//! A glTF document as it grows: its lists, its one buffer and its extensions.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use bytemuck::Pod;
use serde_json::{Map, Value, json};
use trefoil_core::content_hash;

use crate::gltf::container;

const UNSIGNED_BYTE: u32 = 5121;
const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;

/// What an accessor is for, which decides its buffer view and whether it states its bounds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Usage {
    Indices,
    Positions,
    Attribute,
    /// An attribute of bytes that stand for numbers from 0 to 1.
    Shares,
    Times,
    /// glTF lets nothing else share their view.
    BindMatrices,
    /// Key values and instances.
    Other,
}

/// An accessor's usage, component type and width, and the hash of its bytes.
type Content = (Usage, u32, usize, u64);

#[derive(Default)]
pub(super) struct Document {
    lists: BTreeMap<&'static str, Vec<Value>>,
    binary: Vec<u8>,
    /// Where each buffer view lies, and its target.
    views: Vec<(Range<usize>, Option<u32>)>,
    /// Whether the last view may take more accessors. Clips have thousands.
    last_view_is_shared: bool,
    /// Each accessor's index and place.
    accessors: BTreeMap<Content, (usize, Range<usize>)>,
    used: BTreeSet<String>,
    required: BTreeSet<String>,
}

impl Document {
    /// Adds to a top-level list, and gives the index.
    pub fn push(&mut self, list: &'static str, item: Value) -> usize {
        let items = self.lists.entry(list).or_default();
        items.push(item);
        items.len() - 1
    }

    /// The same, unless the list has such an item already.
    pub fn share(&mut self, list: &'static str, item: Value) -> usize {
        let known = self.lists.get(list).and_then(|items| items.iter().position(|it| *it == item));
        known.unwrap_or_else(|| self.push(list, item))
    }

    pub fn use_extension(&mut self, name: &str) {
        self.used.insert(name.to_owned());
    }

    pub fn require_extension(&mut self, name: &str) {
        self.use_extension(name);
        self.required.insert(name.to_owned());
    }

    /// An accessor of elements that are made of floats.
    pub fn floats<T: Pod>(&mut self, elements: &[T], usage: Usage) -> usize {
        self.accessor(elements, FLOAT, size_of::<T>() / 4, usage)
    }

    /// An accessor of colours or weights. With `pack`, it holds bytes if they say exactly the same.
    pub fn shares(&mut self, shares: &[[f32; 4]], pack: bool) -> usize {
        let byte = |share: f32| (share * 255.0).round() as u8;
        if pack && shares.as_flattened().iter().all(|&it| f32::from(byte(it)) / 255.0 == it) {
            let bytes: Vec<[u8; 4]> = shares.iter().map(|it| it.map(byte)).collect();
            return self.accessor(&bytes, UNSIGNED_BYTE, 4, Usage::Shares);
        }
        self.floats(shares, Usage::Attribute)
    }

    /// An accessor of joints. With `pack`, it holds bytes if they fit.
    pub fn joints(&mut self, joints: &[[u16; 4]], pack: bool) -> usize {
        if pack && joints.as_flattened().iter().all(|&it| it <= u8::MAX.into()) {
            let bytes: Vec<[u8; 4]> = joints.iter().map(|it| it.map(|joint| joint as u8)).collect();
            return self.accessor(&bytes, UNSIGNED_BYTE, 4, Usage::Attribute);
        }
        self.accessor(joints, UNSIGNED_SHORT, 4, Usage::Attribute)
    }

    /// An accessor of indices into this many vertices.
    pub fn indices(&mut self, indices: &[u32], vertices: usize) -> usize {
        // The greatest value of a type is no index: it restarts a strip.
        if vertices > u16::MAX.into() {
            return self.accessor(indices, UNSIGNED_INT, 1, Usage::Indices);
        }
        let short: Vec<u16> = indices.iter().map(|&index| index as u16).collect();
        self.accessor(&short, UNSIGNED_SHORT, 1, Usage::Indices)
    }

    /// A buffer view of its own for these bytes.
    pub fn view(&mut self, bytes: &[u8], target: Option<u32>) -> usize {
        let range = self.append(bytes);
        self.views.push((range, target));
        self.last_view_is_shared = false;
        self.views.len() - 1
    }

    /// `extras` are those of the asset as a whole.
    pub fn finish(mut self, extras: Option<Value>) -> Vec<u8> {
        for (range, target) in std::mem::take(&mut self.views) {
            let mut view =
                json!({ "buffer": 0, "byteOffset": range.start, "byteLength": range.len() });
            if let Some(target) = target {
                view["target"] = target.into();
            }
            self.push("bufferViews", view);
        }
        if !self.binary.is_empty() {
            self.push("buffers", json!({ "byteLength": self.binary.len() }));
        }
        let mut root = Map::new();
        root.insert("asset".into(), json!({ "version": "2.0", "generator": "Trefoil" }));
        if let Some(extras) = extras {
            root["asset"]["extras"] = extras;
        }
        for (member, names) in
            [("extensionsUsed", self.used), ("extensionsRequired", self.required)]
        {
            if !names.is_empty() {
                root.insert(member.into(), names.into_iter().collect());
            }
        }
        root.insert("scene".into(), 0.into());
        root.extend(self.lists.into_iter().map(|(list, items)| (list.into(), items.into())));
        container::join(Value::Object(root).to_string().as_bytes(), &self.binary)
    }

    /// Data that has been written before, as key times mostly have, is not written again.
    fn accessor<T: Pod>(
        &mut self,
        elements: &[T],
        component: u32,
        width: usize,
        usage: Usage,
    ) -> usize {
        let bytes: &[u8] = bytemuck::cast_slice(elements);
        let key = (usage, component, width, content_hash(bytes));
        if let Some((known, range)) = self.accessors.get(&key)
            && self.binary[range.clone()] == *bytes
        {
            return *known;
        }
        let view = match usage {
            Usage::Indices => self.view(bytes, Some(34963)),
            Usage::Positions | Usage::Attribute | Usage::Shares => self.view(bytes, Some(34962)),
            Usage::BindMatrices => self.view(bytes, None),
            Usage::Times | Usage::Other => self.shared_view(bytes),
        };
        let range = self.binary.len() - bytes.len()..self.binary.len();
        let shape = match width {
            1 => "SCALAR",
            2 => "VEC2",
            3 => "VEC3",
            4 => "VEC4",
            _ => "MAT4",
        };
        let mut json = json!({
            "bufferView": view, "componentType": component, "count": elements.len(), "type": shape,
        });
        if range.start > self.views[view].0.start {
            json["byteOffset"] = (range.start - self.views[view].0.start).into();
        }
        if usage == Usage::Shares {
            json["normalized"] = true.into();
        }
        if matches!(usage, Usage::Positions | Usage::Times) {
            let numbers: &[f32] = bytemuck::cast_slice(elements);
            let lane = |lane: usize| numbers[lane..].iter().step_by(width).copied();
            json["min"] = (0..width).map(|it| lane(it).fold(f32::MAX, f32::min)).collect();
            json["max"] = (0..width).map(|it| lane(it).fold(f32::MIN, f32::max)).collect();
        }
        let index = self.push("accessors", json);
        self.accessors.insert(key, (index, range));
        index
    }

    fn shared_view(&mut self, bytes: &[u8]) -> usize {
        if !self.last_view_is_shared {
            self.view(&[], None);
            self.last_view_is_shared = true;
        }
        let last = self.views.len() - 1;
        self.views[last].0.end = self.append(bytes).end;
        last
    }

    /// Appends at a multiple of four bytes, as every accessor must lie.
    fn append(&mut self, bytes: &[u8]) -> Range<usize> {
        let start = self.binary.len().next_multiple_of(4);
        self.binary.resize(start, 0);
        self.binary.extend_from_slice(bytes);
        start..self.binary.len()
    }
}
