//! The target as rigid pieces that hang as a body's do, however its nodes hang. A foot that is a child
//! of the root hangs from its shin here, and gets a translation channel to keep it there.

use glam::{Mat4, Quat, Vec3};

use super::figure::Figure;
use crate::Bone;
use crate::space::{flip, is_under, lineage, parent};

pub(super) struct Puppet {
    /// The hips, and then each node that moves with them, after the one that it hangs from.
    pub links: Vec<Link>,
    /// The points of each sole, as their pins.
    soles: [Vec<Vec<Pin>>; 2],
}

pub(super) struct Link {
    pub node: usize,
    /// The node that it hangs from. The hips hang from themselves.
    pub holder: usize,
    /// From there to here, in the stance.
    offset: Vec3,
    /// Whether the holder is another node than its parent.
    pub is_carried: bool,
    /// Whether a pose sets its turn. If not, it turns with its holder.
    pub is_driven: bool,
    /// From the model's axes to its parent's, in the stance.
    parent_from_model: Mat4,
}

/// A node, a weighted offset from it in the stance, and the weight.
type Pin = (usize, Vec3, f32);

/// By node, in the model's space.
pub(super) struct Pose {
    /// Each node's turn from the stance.
    pub turns: Vec<Quat>,
    pub at: Vec<Vec3>,
}

impl Puppet {
    pub fn new(figure: &Figure, is_driven: impl Fn(usize) -> bool) -> Self {
        let (rig, humanoid) = (figure.rig, figure.humanoid);
        let hips = figure.column[0].0;
        let mut holders: Vec<_> = (0..rig.nodes.len()).map(|node| parent(rig, node)).collect();
        for (&bone, &node) in humanoid.bones.iter().filter(|(bone, _)| **bone != Bone::Hips) {
            let holder = figure.holder(bone);
            if !is_under(rig, node as usize, holder) {
                // A thumb that hangs from the forearm, too, goes with the hand.
                holders[node as usize] = Some(holder);
            }
        }
        for (stray, holder) in strays(figure) {
            holders[stray] = Some(holder);
        }
        let mut held = vec![Vec::new(); holders.len()];
        for (node, holder) in holders.into_iter().enumerate().filter(|it| it.0 != hips) {
            if let Some(holder) = holder {
                held[holder].push(node);
            }
        }

        let link = |node: usize, holder: usize| Link {
            node,
            holder,
            offset: figure.at(node) - figure.at(holder),
            is_carried: parent(rig, node) != Some(holder),
            is_driven: is_driven(node),
            parent_from_model: parent(rig, node)
                .map_or(Mat4::IDENTITY, |parent| figure.placed[parent].inverse()),
        };
        let mut links = vec![link(hips, hips)];
        let mut next = 0;
        while let Some(holder) = links.get(next).map(|link| link.node) {
            links.extend(held[holder].iter().map(|&node| link(node, holder)));
            next += 1;
        }

        let pin = |pin: &crate::Pin| {
            let offset = figure.placed[pin.node as usize].transform_vector3(pin.offset);
            (pin.node as usize, offset * pin.weight, pin.weight)
        };
        let soles = humanoid
            .feet
            .each_ref()
            .map(|foot| foot.sole.iter().map(|point| point.0.iter().map(pin).collect()).collect());
        Self { links, soles }
    }

    /// Works out the rest of a pose from its driven turns and the place of its hips.
    pub fn hang(&self, pose: &mut Pose) {
        for link in &self.links[1..] {
            let turn = pose.turns[link.holder];
            pose.at[link.node] = pose.at[link.holder] + turn * link.offset;
            if !link.is_driven {
                pose.turns[link.node] = turn;
            }
        }
    }

    /// Moves a pose as a whole.
    pub fn shift(&self, pose: &mut Pose, by: Vec3) {
        for link in &self.links {
            pose.at[link.node] += by;
        }
    }

    /// How far along `up` the lowest point of a sole is.
    pub fn sole(&self, pose: &Pose, side: usize, up: Vec3) -> f32 {
        let height = |&(node, offset, weight): &Pin| {
            (pose.at[node] * weight + pose.turns[node] * offset).dot(up)
        };
        self.soles[side]
            .iter()
            .map(|pins| pins.iter().map(height).sum())
            .fold(f32::INFINITY, f32::min)
    }
}

impl Link {
    /// Its rotation in a pose, relative to its parent.
    pub fn rotation(&self, figure: &Figure, pose: &Pose) -> Quat {
        let turned = |node: usize| pose.turns[node] * figure.turned[node];
        let above = parent(figure.rig, self.node).map_or(Quat::IDENTITY, turned);
        let flip = flip(figure.humanoid.stance[self.node].scale);
        (above.inverse() * turned(self.node) * flip.inverse()).normalize()
    }

    /// Its translation in a pose, relative to its parent.
    pub fn translation(&self, figure: &Figure, pose: &Pose) -> Vec3 {
        let Some(above) = parent(figure.rig, self.node) else { return pose.at[self.node] };
        let offset = pose.turns[above].inverse() * (pose.at[self.node] - pose.at[above]);
        self.parent_from_model.transform_vector3(offset)
    }
}

/// Joints that move vertices but hang outside the body, as some do in a control rig, each with the
/// nearest bone. Only those of a skin that the hips' skeleton is in count.
fn strays(figure: &Figure) -> Vec<(usize, usize)> {
    let rig = figure.rig;
    let bones: Vec<usize> = figure.humanoid.bones.values().map(|&node| node as usize).collect();
    let mut is_placed = vec![false; rig.nodes.len()];
    let mut is_above = vec![false; rig.nodes.len()];
    for &bone in &bones {
        is_placed[bone] = true;
        lineage(rig, bone).for_each(|node| is_above[node] = true);
    }
    let mut has_skin = vec![false; rig.nodes.len()];
    for (_, joints) in crate::space::skins(rig) {
        if joints.iter().any(|joint| is_placed[joint.node as usize]) {
            joints.iter().for_each(|joint| has_skin[joint.node as usize] |= joint.reach > 0.0);
        }
    }
    let mut strays = Vec::new();
    for node in 0..rig.nodes.len() {
        is_placed[node] |= parent(rig, node).is_some_and(|parent| is_placed[parent]);
        if has_skin[node] && !is_placed[node] && !is_above[node] {
            let distance = |bone: &usize| figure.at(*bone).distance(figure.at(node));
            let nearest = bones.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
            strays.extend(nearest.map(|&bone| (node, bone)));
            is_placed[node] = true;
        }
    }
    strays
}
