//! Writes the hierarchy, with its skins and instances.

use std::collections::BTreeSet;

use glam::{Mat4, Quat, Vec3, Vec4};
use serde_json::{Value, json};
use trefoil_rig::Trs;

use super::Writer;
use super::document::Usage;
use crate::scene::{Node, Role};

const INSTANCING: &str = "EXT_mesh_gpu_instancing";

impl Writer<'_> {
    pub(super) fn nodes(&mut self) {
        let nodes = &self.scene.nodes;
        let (mut roots, mut children) = (Vec::new(), vec![Vec::new(); nodes.len()]);
        let mut root_of = Vec::with_capacity(nodes.len());
        for (index, node) in nodes.iter().enumerate() {
            node.parent.map_or(&mut roots, |parent| &mut children[parent]).push(index);
            root_of.push(node.parent.map_or(index, |parent| root_of[parent]));
        }
        for (node, children) in nodes.iter().zip(children) {
            let mut json = self.node(node);
            if !children.is_empty() {
                json["children"] = children.into();
            }
            self.document.push("nodes", json);
        }

        // Bones that bind nothing, as in a file of clips, get a skin with no mesh: glTF has no other mark.
        let skins: BTreeSet<usize> =
            self.scene.drawn().filter_map(|(_, node, _)| node.skin).collect();
        let skeletons = || skins.iter().map(|&skin| &self.scene.skins[skin].joints);
        let bound: BTreeSet<usize> = skeletons().flatten().copied().collect();
        let loose: Vec<usize> =
            (0..nodes.len()).filter(|it| nodes[*it].is_bone && !bound.contains(it)).collect();
        // glTF wants the joints of a skin under one node.
        if skeletons()
            .chain([&loose])
            .any(|joints| joints.iter().any(|&it| root_of[it] != root_of[joints[0]]))
        {
            roots = vec![self.document.push("nodes", json!({ "children": roots }))];
        }
        if !loose.is_empty() {
            self.document.push("skins", json!({ "joints": loose }));
        }
        self.document
            .push("scenes", if roots.is_empty() { json!({}) } else { json!({ "nodes": roots }) });
    }

    fn node(&mut self, node: &Node) -> Value {
        let mut json = json!({});
        if !node.name.is_empty() {
            json["name"] = node.name.as_str().into();
        }
        let Trs { translation, rotation, scale } = node.rest;
        if translation != Vec3::ZERO {
            json["translation"] = json!(translation);
        }
        if rotation != Quat::IDENTITY {
            // Rounding can leave a component just over one, which glTF forbids.
            json["rotation"] = json!(Vec4::from(rotation).clamp(Vec4::NEG_ONE, Vec4::ONE));
        }
        if scale != Vec3::ONE {
            json["scale"] = json!(scale);
        }
        let Some(mesh) = node.mesh.filter(|_| node.role != Role::Collider) else { return json };
        json["mesh"] = self.mesh(mesh).into();
        if let Some(skin) = node.skin {
            json["skin"] = self.skin(skin).into();
        }
        if node.morph_weights.iter().any(|&weight| weight != 0.0) {
            json["weights"] = json!(node.morph_weights);
        }
        if !node.instances.is_empty() {
            json["extensions"][INSTANCING]["attributes"] = self.instances(&node.instances);
        }
        if let Role::Lod(level) = node.role {
            json["extras"] = json!({ "lod": level });
        }
        json
    }

    fn skin(&mut self, index: usize) -> usize {
        self.once("skins", index, |writer| {
            let skin = &writer.scene.skins[index];
            // Inverting a matrix leaves noise in its last row, which must be exact.
            let affine = |it: &Mat4| {
                let [x, y, z, w] = [it.x_axis, it.y_axis, it.z_axis, it.w_axis];
                Mat4::from_cols(x.with_w(0.0), y.with_w(0.0), z.with_w(0.0), w.with_w(1.0))
            };
            let binds: Vec<Mat4> = skin.joint_from_mesh.iter().map(affine).collect();
            let binds = writer.document.floats(&binds, Usage::BindMatrices);
            writer
                .document
                .push("skins", json!({ "joints": skin.joints, "inverseBindMatrices": binds }))
        })
    }

    fn instances(&mut self, instances: &[Trs]) -> Value {
        let translations: Vec<Vec3> = instances.iter().map(|it| it.translation).collect();
        let rotations: Vec<Quat> = instances.iter().map(|it| it.rotation).collect();
        let scales: Vec<Vec3> = instances.iter().map(|it| it.scale).collect();
        self.document.require_extension(INSTANCING);
        json!({
            "TRANSLATION": self.document.floats(&translations, Usage::Other),
            "ROTATION": self.document.floats(&rotations, Usage::Other),
            "SCALE": self.document.floats(&scales, Usage::Other),
        })
    }
}
