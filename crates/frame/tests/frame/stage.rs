//! A world, its framer, and a stand-in presenter for which every mesh is a unit cube of one cluster.
//! Like a GPU, it sees poses, looks, clusters and shadow maps only where a frame says that they have
//! changed.

use std::collections::BTreeSet;

use trefoil_animation::AnimationPlugin;
use trefoil_core::Camera;
use trefoil_core::glam::EulerRot;
use trefoil_core::prelude::*;
use trefoil_frame::*;

pub const ASPECT: f32 = 16.0 / 9.0;
pub const VIEW: u32 = 0;
pub const SHADOW: u32 = 1;
/// Added to a batch, it gives the faded one.
pub const FADED: u32 = 2;

component! {
    /// Has the name of the component that marks a player.
    pub struct PlayerInput {
        /// Which player.
        player: i32 = 0,
    }
}

pub struct Stage {
    pub world: World,
    pub framer: Framer,
    /// Every mesh asked for so far.
    pub sources: Vec<MeshSource>,
    /// The ids of the geometries that have been asked for and not released.
    pub geometries: BTreeSet<u32>,
    /// Whether meshes are defined as blended.
    pub blended: bool,
    /// How many coarser levels meshes are defined with. Each level's number is its first triangle.
    pub coarser: u32,
    systems: Vec<trefoil_core::System>,
    poses: Vec<Pose>,
    looks: Vec<Look>,
    /// By pass: the view, and then the cascades.
    lists: [Vec<Vec<Cluster>>; 1 + MAX_CASCADES],
    maps: [Vec<(Cluster, Pose, u32)>; MAX_CASCADES],
}

/// One frame, as the presenter would draw it.
pub struct Picture {
    pub scenery: Scenery,
    pub shadows: Shadows,
    pub lamps: Vec<Lamp>,
    pub view: Vec<(Pose, Look)>,
    /// What the widest cascade has.
    pub shadow: Vec<(Pose, Look)>,
    /// The slot and opacity of each cluster. One that writes only depth has an opacity of zero.
    pub faded: Vec<(u32, f32)>,
    pub faded_shadow: Vec<(u32, f32)>,
    pub changed_pages: usize,
    /// How many of the camera's clusters had to be sent.
    pub changed_clusters: usize,
    /// The level and the opacity of each cluster that is drawn over another level.
    pub overlays: Vec<(u32, f32)>,
    /// The clusters of the camera's batches, and of those of the widest cascade.
    pub batches: Vec<Vec<Cluster>>,
    pub palettes: Vec<Texel>,
}

impl Picture {
    pub fn of(&self, id: EntityId) -> Option<&(Pose, Look)> {
        self.view.iter().find(|(pose, _)| pose.slot == id.slot() as f32)
    }

    pub fn position(&self, id: EntityId) -> Vec3 {
        self.of(id).expect("the entity is drawn").0.position
    }

    /// For each cascade in use, whether its map was drawn.
    pub fn redrawn(&self) -> Vec<bool> {
        let used = &self.shadows.cascades[..self.shadows.count as usize];
        used.iter().map(|cascade| cascade.is_stale.get()).collect()
    }

    pub fn casts_shadow(&self, id: EntityId) -> bool {
        self.shadow.iter().any(|(pose, _)| pose.slot == id.slot() as f32)
    }
}

impl Stage {
    pub fn empty() -> Self {
        let mut app = App::new(1);
        app.install(FramePlugin).register::<PlayerInput>();
        Self::of(app)
    }

    /// As [`Self::new`], in a world that can animate.
    pub fn animated() -> Self {
        let mut app = App::new(1);
        app.install(AnimationPlugin).install(FramePlugin);
        let mut stage = Self::of(app);
        stage.spawn(Vec3::ZERO, Camera::default());
        stage
    }

    fn of(app: App) -> Self {
        let (mut world, systems) = app.finish();
        let framer = Framer::new(&mut world);
        let (sources, geometries, poses, looks) = Default::default();
        Self {
            world,
            framer,
            sources,
            geometries,
            blended: false,
            coarser: 0,
            systems,
            poses,
            looks,
            lists: Default::default(),
            maps: Default::default(),
        }
    }

    /// With a camera at the origin, which looks toward −Z.
    pub fn new() -> Self {
        let mut stage = Self::empty();
        stage.spawn(Vec3::ZERO, Camera::default());
        stage
    }

    pub fn spawn(&mut self, position: Vec3, component: impl trefoil_core::Record) -> EntityId {
        let id = self.world.spawn().unwrap();
        self.world.insert(id, Transform::at(position));
        self.world.insert(id, component);
        id
    }

    pub fn cube(&mut self, x: f32, y: f32, z: f32) -> EntityId {
        self.spawn(Vec3::new(x, y, z), Shape::default())
    }

    pub fn transform(&mut self, id: EntityId) -> &mut Transform {
        self.world.get_mut(id).unwrap()
    }

    pub fn tick(&mut self) -> &mut Self {
        self.framer.observe(&mut self.world);
        self
    }

    /// A tick in which the systems run too.
    pub fn simulate(&mut self) -> &mut Self {
        self.world.run_tick(&self.systems);
        self.tick()
    }

    /// Ends a tick by entering an empty level.
    pub fn load_level(&mut self, keep: &[EntityId]) {
        self.world.enter_level("next", &[], keep).unwrap();
        self.world.end_tick();
        self.tick();
    }

    /// Ticks for long enough that whatever moved is at rest again.
    pub fn settle(&mut self) -> &mut Self {
        for _ in 0..40 {
            self.tick();
        }
        self
    }

    pub fn draw(&mut self, alpha: f32) -> Picture {
        for request in self.framer.take_requests() {
            match request {
                MeshRequest::Define { mesh, source } => self.define(mesh, source),
                MeshRequest::Release { mesh } => assert!(self.geometries.remove(&mesh.0)),
                MeshRequest::ReleaseAll => self.geometries.clear(),
            }
        }
        let frame = self.framer.compose(alpha, ASPECT);
        mirror(&frame.poses, &mut self.poses);
        mirror(&frame.looks, &mut self.looks);
        let pose_of = |cluster: &Cluster| match cluster.pose & IN_PALETTE {
            0 => self.poses[cluster.pose as usize],
            _ => frame.pose(cluster).unwrap(),
        };
        let changed_clusters = mirror_lists(&frame.batches, &mut self.lists[0]);
        let posed = |lists: &[Vec<Cluster>]| {
            let clusters =
                (0..).zip(lists).flat_map(|(at, list)| list.iter().map(move |it| (at, it)));
            clusters.map(|(batch, it)| (*it, pose_of(it), batch)).collect::<Vec<_>>()
        };
        for (index, cascade) in frame.shadows.cascades.iter().enumerate() {
            mirror_lists(&frame.casters[index], &mut self.lists[1 + index]);
            if cascade.is_stale.get() {
                self.maps[index] = posed(&self.lists[1 + index]);
            }
        }
        let widest = self.maps[..frame.shadows.count as usize].last().into_iter().flatten();
        let drawn: Vec<_> = posed(&self.lists[0]).into_iter().chain(widest.copied()).collect();
        let of = |batch: u32| drawn.iter().filter(move |it| it.2 == batch);
        let batch = |index| of(index).map(|it| (it.1, self.looks[it.1.slot as usize])).collect();
        let faded = |index: u32| {
            let seen = of(index + FADED).map(|(cluster, pose, _)| {
                let has_colour = cluster.first_triangle & DEPTH_ONLY == 0;
                (pose.slot as u32, if has_colour { pose.opacity } else { 0.0 })
            });
            seen.collect()
        };
        let overlays = frame.overlays.iter().flatten().map(|Cluster { first_triangle, .. }| {
            let veil = (first_triangle >> VEIL_SHIFT) as f32 / VEIL_STEPS as f32;
            (first_triangle % (1 << VEIL_SHIFT), 1.0 - veil)
        });
        Picture {
            scenery: frame.scenery,
            lamps: frame.lighting.lamps.clone(),
            shadows: frame.shadows,
            view: batch(VIEW),
            shadow: batch(SHADOW),
            faded: faded(VIEW),
            faded_shadow: faded(SHADOW),
            changed_pages: frame.poses.changed().len() + frame.looks.changed().len(),
            changed_clusters,
            overlays: overlays.collect(),
            batches: (0..2 * FADED).map(|batch| of(batch).map(|it| it.0).collect()).collect(),
            palettes: frame.palettes.texels().to_vec(),
        }
    }

    fn define(&mut self, mesh: MeshId, source: MeshSource) {
        let run = |batch, blended: bool| Run {
            batch,
            faded_batch: batch + FADED,
            first_triangle: 0,
            clusters: 1,
            cluster_triangles: 16,
            blended: blended.into(),
            cut_out: Flag::OFF,
        };
        let half_size = Vec3::splat(0.5);
        let bounds = Bounds { centre: Vec3::ZERO, half_size, radius: half_size.length() };
        let (view, shadow) = (vec![run(VIEW, self.blended)], vec![run(SHADOW, false)]);
        self.framer.define(mesh, Mesh { bounds, view, shadow });
        for first_triangle in 1..=self.coarser {
            let runs = |batch| vec![Run { first_triangle, ..run(batch, false) }];
            self.framer
                .define_coarser(mesh, Mesh { bounds, view: runs(VIEW), shadow: runs(SHADOW) });
        }
        if matches!(source, MeshSource::Geometry { .. }) {
            assert!(self.geometries.insert(mesh.0));
        }
        self.sources.push(source);
    }
}

fn mirror<Row: bytemuck::Pod>(pages: &Pages<Row>, copy: &mut Vec<Row>) {
    copy.resize(pages.rows().len(), Row::zeroed());
    for &page in pages.changed() {
        let rows = page as usize * PAGE_ROWS..(page as usize + 1) * PAGE_ROWS;
        copy[rows.clone()].copy_from_slice(&pages.rows()[rows]);
    }
}

/// Returns how many clusters it copied.
fn mirror_lists(batches: &Batches, copy: &mut Vec<Vec<Cluster>>) -> usize {
    copy.resize(batches.len(), Vec::new());
    let lists = copy.iter_mut().zip(batches.iter()).zip(batches.unchanged());
    let copied = lists.map(|((copy, list), &unchanged)| {
        copy.truncate(unchanged as usize);
        copy.extend(&list[unchanged as usize..]);
        list.len() - unchanged as usize
    });
    copied.sum()
}

/// A seeded generator.
pub struct Dice(pub u64);

impl Dice {
    /// From -1 to 1.
    pub fn roll(&mut self) -> f32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 40) as f32 / (1 << 23) as f32 - 1.0
    }

    pub fn vector(&mut self) -> Vec3 {
        Vec3::new(self.roll(), self.roll(), self.roll())
    }

    pub fn transform(&mut self) -> Transform {
        let [yaw, pitch, roll] = (self.vector() * 3.0).to_array();
        Transform {
            position: self.vector() * Vec3::new(150.0, 20.0, 150.0),
            rotation: Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll),
            scale: self.vector() * 4.0,
        }
    }
}

/// How far a point is outside the farthest plane of the frustum; negative inside.
pub fn outside(view: &View, point: Vec3) -> f32 {
    let local = Quat::from_array(view.rotation).inverse() * (point - view.eye);
    let depth = -local.z;
    let up = (view.fov_degrees / 2.0).to_radians().tan();
    let side = |offset: f32, slope: f32| (offset.abs() - depth * slope) / slope.hypot(1.0);
    side(local.x, up * ASPECT).max(side(local.y, up)).max(view.near - depth).max(depth - view.far)
}

#[track_caller]
pub fn assert_near(actual: Vec3, expected: [f32; 3]) {
    assert!(actual.abs_diff_eq(expected.into(), 1e-4), "{actual} is not {expected:?}");
}
