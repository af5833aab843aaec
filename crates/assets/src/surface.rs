//! Flattens the default scene into triangles in the model's space.
//!
//! The pose is the one stored in the file: skins and default morph weights are applied, clips are
//! not. Triangles wind counter-clockwise seen from outside, under mirrored nodes too.

use glam::{Mat4, Vec3};

use crate::accessor::Accessors;
use crate::gltf::{Gltf, Node, Primitive, Skin};
use crate::hierarchy::{Hierarchy, compose};
use crate::problem::{Problem, Result, item};

/// The most vertices and indices in the scene, with every instance and morph target counted.
const MAX_VERTICES: usize = 30_000_000;

/// What the default scene shows.
#[derive(Default)]
pub(crate) struct Surface {
    /// The least and greatest corner of all that is drawn, points and lines included.
    pub bounds: Option<(Vec3, Vec3)>,
    pub vertices: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
    /// How many vertices the presenter makes of it.
    pub drawn_vertices: usize,
}

impl Surface {
    pub fn flatten(gltf: &Gltf, accessors: &Accessors) -> Result<Self> {
        let model = Model { gltf, accessors, hierarchy: Hierarchy::resolve(gltf)? };
        model.check_primitives()?;
        model.check_size()?;
        let mut surface = Self::default();
        for &index in &model.hierarchy.shown {
            model.flatten_node(index, &mut surface)?;
        }
        Ok(surface)
    }

    fn add(
        &mut self,
        model_from_mesh: Mat4,
        positions: &[Vec3],
        indices: &[u32],
        mode: Option<u32>,
    ) -> Result<()> {
        let base = self.vertices.len();
        let placed = positions.iter();
        self.vertices.extend(placed.map(|&position| model_from_mesh.transform_point3(position)));
        for &index in indices {
            let vertex = *item(&self.vertices[base..], index as usize, "vertex")?;
            if !vertex.is_finite() {
                return Err(Problem::corrupt("a vertex is not at a finite position"));
            }
            let (min, max) = self.bounds.unwrap_or((vertex, vertex));
            self.bounds = Some((min.min(vertex), max.max(vertex)));
        }
        let mirrored = model_from_mesh.determinant() < 0.0;
        for [a, b, c] in triangulate(mode, indices)? {
            let corners = if mirrored { [a, c, b] } else { [a, b, c] };
            self.triangles.push(corners.map(|index| base as u32 + index));
        }
        Ok(())
    }
}

fn triangulate(mode: Option<u32>, indices: &[u32]) -> Result<Vec<[u32; 3]>> {
    const POINTS: u32 = 0;
    const LINE_STRIP: u32 = 3;
    const TRIANGLES: u32 = 4;
    const STRIP: u32 = 5;
    const FAN: u32 = 6;
    let windows = indices.windows(3);
    Ok(match mode.unwrap_or(TRIANGLES) {
        POINTS..=LINE_STRIP => Vec::new(),
        TRIANGLES => indices.as_chunks().0.to_vec(),
        STRIP => windows.enumerate().map(|(i, w)| [w[0], w[1 + i % 2], w[2 - i % 2]]).collect(),
        FAN => windows.map(|w| [indices[0], w[1], w[2]]).collect(),
        mode => return Err(Problem::corrupt(format!("{mode} is not a primitive mode"))),
    })
}

struct Model<'a> {
    gltf: &'a Gltf,
    accessors: &'a Accessors<'a>,
    hierarchy: Hierarchy,
}

impl Model<'_> {
    /// Checks that all attributes of a primitive, in any scene, have one element a vertex.
    fn check_primitives(&self) -> Result<()> {
        for (index, mesh) in self.gltf.meshes.iter().enumerate() {
            for primitive in &mesh.primitives {
                if let Some(material) = primitive.material {
                    item(&self.gltf.materials, material, "material")?;
                }
                let mut vertices = None;
                let targets = primitive.targets.iter().flatten();
                for (name, &accessor) in primitive.attributes.iter().chain(targets) {
                    let count = self.accessors.count(accessor)?;
                    if *vertices.get_or_insert(count) != count {
                        return Err(Problem::corrupt(format!(
                            "in mesh {index}, {name} differs in length from the other attributes"
                        )));
                    }
                }
            }
        }
        Ok(())
    }

    /// Counts before decoding, as instancing lets a tiny file describe an enormous scene.
    fn check_size(&self) -> Result<()> {
        let count = |accessor: Option<&usize>| accessor.map_or(Ok(0), |&a| self.accessors.count(a));
        let mut total = 0_usize;
        for node in self.hierarchy.shown.iter().map(|&n| &self.gltf.nodes[n]) {
            let Some(mesh) = node.mesh else { continue };
            let instances = self.instance_count(node)?;
            for primitive in &item(&self.gltf.meshes, mesh, "mesh")?.primitives {
                let vertices = count(primitive.attributes.get("POSITION"))?;
                let morphed = vertices.saturating_mul(primitive.targets.len());
                let placed = vertices.max(count(primitive.indices.as_ref())?).max(1);
                total = total
                    .saturating_add(morphed)
                    .saturating_add(placed.saturating_mul(instances.max(1)));
                if total > MAX_VERTICES {
                    return Err(Problem::too_large("vertices in its scene", MAX_VERTICES));
                }
            }
        }
        Ok(())
    }

    fn flatten_node(&self, index: usize, surface: &mut Surface) -> Result<()> {
        let node = &self.gltf.nodes[index];
        let Some(mesh) = node.mesh else { return Ok(()) };
        let mesh = item(&self.gltf.meshes, mesh, "mesh")?;
        let skin = node.skin.map(|skin| item(&self.gltf.skins, skin, "skin"));
        let palette = skin.map(|skin| self.palette(skin?)).transpose()?;
        for primitive in &mesh.primitives {
            let weights = node.weights.as_ref().unwrap_or(&mesh.weights);
            let Some(mut positions) = self.morphed_positions(primitive, weights)? else {
                continue;
            };
            let indices = match primitive.indices {
                Some(accessor) => self.accessors.indices::<1>(accessor)?.into_flattened(),
                None => (0..positions.len() as u32).collect(),
            };
            // Joints place a skinned mesh; its own node's transform does not count.
            let mut model_from_node = self.hierarchy.model_from_node[index];
            if let Some(palette) = &palette
                && self.apply_skin(primitive, palette, &mut positions)?
            {
                model_from_node = Mat4::IDENTITY;
            }
            for node_from_mesh in self.instances(node)? {
                let model_from_mesh = model_from_node * node_from_mesh;
                let before = surface.triangles.len();
                surface.add(model_from_mesh, &positions, &indices, primitive.mode)?;
                // With no normals it is shaded flat, which takes a vertex for each corner.
                surface.drawn_vertices += match surface.triangles.len() - before {
                    added if added > 0 && primitive.attributes.contains_key("NORMAL") => {
                        positions.len()
                    }
                    added => 3 * added,
                };
            }
        }
        Ok(())
    }

    fn morphed_positions(
        &self,
        primitive: &Primitive,
        weights: &[f32],
    ) -> Result<Option<Vec<Vec3>>> {
        let Some(&accessor) = primitive.attributes.get("POSITION") else {
            return Ok(None);
        };
        let positions = self.accessors.floats::<3>(accessor)?;
        let mut positions: Vec<Vec3> = positions.into_iter().map(Vec3::from).collect();
        for (target, &weight) in primitive.targets.iter().zip(weights) {
            if let Some(&accessor) = target.get("POSITION").filter(|_| weight != 0.0) {
                for (position, offset) in positions.iter_mut().zip(self.accessors.floats(accessor)?)
                {
                    *position += weight * Vec3::from_array(offset);
                }
            }
        }
        Ok(Some(positions))
    }

    /// For each joint, the transform from the mesh's space to the model's.
    fn palette(&self, skin: &Skin) -> Result<Vec<Mat4>> {
        let binds = skin.inverse_bind_matrices;
        let binds = binds.map(|accessor| self.accessors.floats::<16>(accessor));
        let binds = binds.transpose()?.unwrap_or_default();
        let palette = skin.joints.iter().enumerate().map(|(joint, &node)| {
            let joint_from_mesh = binds.get(joint).map_or(Mat4::IDENTITY, Mat4::from_cols_array);
            Ok(*item(&self.hierarchy.model_from_node, node, "node")? * joint_from_mesh)
        });
        palette.collect()
    }

    /// Blends the four influences that the presenter draws. False if the primitive has none.
    fn apply_skin(
        &self,
        primitive: &Primitive,
        palette: &[Mat4],
        positions: &mut [Vec3],
    ) -> Result<bool> {
        let attribute = |name| primitive.attributes.get(name).copied();
        let Some((joints, weights)) = attribute("JOINTS_0").zip(attribute("WEIGHTS_0")) else {
            return Ok(false);
        };
        let joints = self.accessors.indices::<4>(joints)?;
        let weights = self.accessors.floats::<4>(weights)?;
        for ((position, joints), weights) in positions.iter_mut().zip(joints).zip(weights) {
            let (mut sum, mut total) = (Vec3::ZERO, 0.0);
            for (joint, weight) in joints.into_iter().zip(weights).filter(|pair| pair.1 > 0.0) {
                sum += weight * item(palette, joint as usize, "joint")?.transform_point3(*position);
                total += weight;
            }
            if total > 0.0 {
                *position = sum / total;
            }
        }
        Ok(true)
    }

    fn instance_count(&self, node: &Node) -> Result<usize> {
        let instancing = node.extensions.instancing.as_ref();
        let accessor = instancing.and_then(|instancing| instancing.attributes.values().next());
        accessor.map_or(Ok(1), |&accessor| self.accessors.count(accessor))
    }

    /// The transform of each copy of a node's mesh: one identity, unless it is instanced.
    fn instances(&self, node: &Node) -> Result<impl Iterator<Item = Mat4>> {
        let translations = self.instance_attribute(node, "TRANSLATION")?;
        let rotations = self.instance_attribute(node, "ROTATION")?;
        let scales = self.instance_attribute(node, "SCALE")?;
        Ok((0..self.instance_count(node)?).map(move |i| {
            compose(
                translations.get(i).copied().unwrap_or_default(),
                rotations.get(i).copied(),
                scales.get(i).copied(),
            )
        }))
    }

    fn instance_attribute<const N: usize>(&self, node: &Node, name: &str) -> Result<Vec<[f32; N]>> {
        let instancing = node.extensions.instancing.as_ref();
        let accessor = instancing.and_then(|instancing| instancing.attributes.get(name));
        accessor.map_or(Ok(Vec::new()), |&accessor| self.accessors.floats(accessor))
    }
}
