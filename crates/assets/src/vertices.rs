//! Picks vertices out of a primitive, with all their attributes.

use crate::scene::{MorphTarget, Primitive};

impl Primitive {
    /// A primitive of these vertices, in this order. It has no indices yet.
    pub fn select(&self, vertices: &[u32]) -> Self {
        fn pick<T: Copy>(all: &[T], vertices: &[u32]) -> Vec<T> {
            vertices.iter().filter_map(|&vertex| all.get(vertex as usize).copied()).collect()
        }
        let morphs = self.morphs.iter().map(|morph| MorphTarget {
            positions: pick(&morph.positions, vertices),
            normals: pick(&morph.normals, vertices),
        });
        Self {
            material: self.material,
            topology: self.topology,
            indices: Vec::new(),
            lods: Vec::new(),
            positions: pick(&self.positions, vertices),
            normals: pick(&self.normals, vertices),
            tangents: pick(&self.tangents, vertices),
            uvs: self.uvs.iter().map(|set| pick(set, vertices)).collect(),
            colors: pick(&self.colors, vertices),
            influences: pick(&self.influences, vertices),
            morphs: morphs.collect(),
        }
    }

    /// The same without the vertices that no index names. Unity's exporters give each primitive of
    /// a mesh all of the mesh's vertices.
    pub(crate) fn compacted(self) -> Self {
        let mut is_used = vec![false; self.positions.len()];
        for &index in &self.indices {
            is_used[index as usize] = true;
        }
        if !is_used.contains(&false) {
            return self;
        }
        let used: Vec<u32> = (0..is_used.len() as u32).filter(|&it| is_used[it as usize]).collect();
        let mut renumbered = vec![0; is_used.len()];
        for (new, &old) in used.iter().enumerate() {
            renumbered[old as usize] = new as u32;
        }
        let indices = self.indices.iter().map(|&old| renumbered[old as usize]).collect();
        Self { indices, ..self.select(&used) }
    }
}
