//! Packs a cooked model with `EXT_meshopt_compression`, and leaves out its clips, which the
//! presenter never reads.
//!
//! Numbers stay floats in the mesh's own space, rounded to a power of two that is too fine to see.
//! So nodes, skins and morphs mean what they did, and a seam that was closed stays closed. The
//! simulation has its own copy of all that it needs, and never sees this one.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use trefoil_assets::CookedGlb;
use trefoil_core::bytemuck::{cast_slice, pod_collect_to_vec};

use crate::coding::{Coding, encode_attributes, position_step, round};

pub const EXTENSION: &str = "EXT_meshopt_compression";

/// About what the extension's JSON takes. A stream must save more than this.
const OVERHEAD_BYTES: usize = 150;
const UNSIGNED_SHORT: u64 = 5123;

/// Packs `glb`. `None` if it is not as the cooker writes one.
pub fn pack(CookedGlb { mut document, binary }: CookedGlb) -> Option<Vec<u8>> {
    let root = document.as_object_mut()?;
    let [accessors, views, _, _] = ["accessors", "bufferViews", "buffers", "animations"]
        .map(|name| root.shift_remove(name).unwrap_or_default());
    let mut packer = Packer { source: binary, accessors, views, ..Packer::default() };

    for mesh in items(document.get_mut("meshes")) {
        let step = packer.position_step(mesh);
        for primitive in items(mesh.get_mut("primitives")) {
            packer.primitive(primitive, step)?;
        }
    }
    for skin in items(document.get_mut("skins")) {
        let binds = skin.get_mut("inverseBindMatrices");
        binds.into_iter().try_for_each(|it| packer.carry(it, Coding::Exact))?;
    }
    for node in items(document.get_mut("nodes")) {
        let instances = node.pointer_mut("/extensions/EXT_mesh_gpu_instancing/attributes");
        members(instances).try_for_each(|(_, it)| packer.carry(it, Coding::Exact))?;
    }

    let Packer { packed, new_accessors, new_views, unpacked_bytes, .. } = packer;
    if !new_accessors.is_empty() {
        let mut buffers = vec![json!({ "byteLength": packed.len() })];
        if unpacked_bytes > 0 {
            let extensions = json!({ EXTENSION: { "fallback": true } });
            buffers.push(json!({ "byteLength": unpacked_bytes, "extensions": extensions }));
            require(&mut document, EXTENSION);
        }
        document["accessors"] = new_accessors.into();
        document["bufferViews"] = new_views.into();
        document["buffers"] = buffers.into();
    }
    Some(CookedGlb { document, binary: &packed }.join())
}

/// Declares that a document cannot be read without an extension.
pub fn require(document: &mut Value, extension: &str) {
    for list in ["extensionsUsed", "extensionsRequired"] {
        let mut names = document[list].as_array().cloned().unwrap_or_default();
        names.retain(|name| name != extension);
        names.push(extension.into());
        document[list] = names.into();
    }
}

pub fn items(list: Option<&mut Value>) -> impl Iterator<Item = &mut Value> {
    list.and_then(Value::as_array_mut).into_iter().flatten()
}

fn members(object: Option<&mut Value>) -> impl Iterator<Item = (&String, &mut Value)> {
    object.and_then(Value::as_object_mut).into_iter().flatten()
}

fn number(value: &Value) -> Option<usize> {
    value.as_u64()?.try_into().ok()
}

#[derive(Default)]
struct Packer<'a> {
    source: &'a [u8],
    accessors: Value,
    views: Value,
    /// The new index of each accessor that has been carried over.
    carried: BTreeMap<(usize, Coding), usize>,
    packed: Vec<u8>,
    /// Each accessor has a view of its own, of the same index.
    new_accessors: Vec<Value>,
    new_views: Vec<Value>,
    /// The length of the buffer that a reader decodes into.
    unpacked_bytes: usize,
}

impl Packer<'_> {
    /// One step for all the primitives of a mesh, so that their edges still meet.
    fn position_step(&self, mesh: &Value) -> i32 {
        let primitives = mesh["primitives"].as_array().into_iter().flatten();
        let positions = primitives.clone().filter_map(|it| number(&it["attributes"]["POSITION"]));
        let bounds = positions.flat_map(|it| ["min", "max"].map(|end| &self.accessors[it][end]));
        let numbers = bounds.filter_map(Value::as_array).flatten().filter_map(Value::as_f64);
        let reach = numbers.fold(0.0, |most: f32, it| most.max(it.abs() as f32));
        let is_flat = primitives.into_iter().any(|it| it["attributes"]["NORMAL"].is_null());
        position_step(reach, is_flat)
    }

    fn primitive(&mut self, primitive: &mut Value, position_step: i32) -> Option<()> {
        let coding = |name: &str| Coding::of_attribute(name, position_step);
        let order = if primitive["mode"].is_null() { Coding::Triangles } else { Coding::Indices };
        self.carry(primitive.get_mut("indices")?, order)?;
        items(primitive.pointer_mut("/extras/lods")).try_for_each(|it| self.carry(it, order))?;
        for (name, index) in members(primitive.get_mut("attributes")) {
            self.carry(index, coding(name))?;
        }
        for (name, index) in items(primitive.get_mut("targets")).flat_map(|it| members(Some(it))) {
            self.carry(index, coding(name))?;
        }
        Some(())
    }

    /// Packs the accessor that `index` names, and makes that name the new one.
    fn carry(&mut self, index: &mut Value, coding: Coding) -> Option<()> {
        let key = (number(index)?, coding);
        if !self.carried.contains_key(&key) {
            let accessor = self.accessor(key.0, coding)?;
            self.carried.insert(key, self.new_accessors.len());
            self.new_accessors.push(accessor);
        }
        *index = self.carried[&key].into();
        Some(())
    }

    fn accessor(&mut self, index: usize, coding: Coding) -> Option<Value> {
        let mut accessor = self.accessors.get(index)?.clone();
        let view = self.views.get(number(&accessor["bufferView"])?)?;
        let offset = accessor.as_object_mut()?.shift_remove("byteOffset").unwrap_or_default();
        let start = number(&view["byteOffset"])? + number(&offset).unwrap_or(0);
        let (count, is_short) =
            (number(&accessor["count"])?, accessor["componentType"] == UNSIGNED_SHORT);
        let lanes = match accessor["type"].as_str()? {
            "SCALAR" => 1,
            "MAT4" => 16,
            vector => vector.strip_prefix("VEC")?.parse().ok()?,
        };
        let stride = lanes * if is_short { 2 } else { 4 };
        let mut plain = self.source.get(start..start + count * stride)?.to_vec();

        let mut how = json!({ "buffer": 0, "byteStride": stride, "count": count });
        let stream = if let Coding::Triangles | Coding::Indices = coding {
            let wide = |short: Vec<u16>| short.into_iter().map(u32::from).collect();
            let indices: Vec<u32> = if is_short {
                wide(pod_collect_to_vec(&plain))
            } else {
                pod_collect_to_vec(&plain)
            };
            let vertices = *indices.iter().max()? as usize + 1;
            if coding == Coding::Triangles && count.is_multiple_of(3) {
                how["mode"] = "TRIANGLES".into();
                meshopt::encode_index_buffer(&indices, vertices).ok()?
            } else {
                how["mode"] = "INDICES".into();
                meshopt::encode_index_sequence(&indices, vertices).ok()?
            }
        } else {
            how["mode"] = "ATTRIBUTES".into();
            let mut floats: Vec<f32> = pod_collect_to_vec(&plain);
            if let Some(words) = round(&mut floats, coding) {
                how["filter"] = "EXPONENTIAL".into();
                plain = cast_slice(&floats).to_vec();
                if !accessor["min"].is_null() {
                    let lane = |lane: usize| floats[lane..].iter().step_by(lanes).copied();
                    accessor["min"] =
                        (0..lanes).map(|it| lane(it).fold(f32::MAX, f32::min)).collect();
                    accessor["max"] =
                        (0..lanes).map(|it| lane(it).fold(f32::MIN, f32::max)).collect();
                }
                encode_attributes(cast_slice(&words), stride)?
            } else {
                encode_attributes(&plain, stride)?
            }
        };

        let mut view = match view.get("target") {
            Some(target) => json!({ "target": target, "byteLength": plain.len() }),
            None => json!({ "byteLength": plain.len() }),
        };
        if stream.len() + OVERHEAD_BYTES < plain.len() {
            (how["byteOffset"], how["byteLength"]) =
                (self.append(&stream).into(), stream.len().into());
            (view["buffer"], view["byteOffset"]) = (1.into(), self.unpacked_bytes.into());
            view["extensions"] = json!({ EXTENSION: how });
            self.unpacked_bytes += plain.len().next_multiple_of(4);
        } else {
            (view["buffer"], view["byteOffset"]) = (0.into(), self.append(&plain).into());
        }
        accessor["bufferView"] = self.new_views.len().into();
        self.new_views.push(view);
        Some(accessor)
    }

    /// Gives the offset, which is a multiple of four.
    fn append(&mut self, bytes: &[u8]) -> usize {
        let start = self.packed.len().next_multiple_of(4);
        self.packed.resize(start, 0);
        self.packed.extend_from_slice(bytes);
        start
    }
}
