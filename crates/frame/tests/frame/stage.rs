//! A world, its framer, and a stand-in presenter for which every mesh is a unit cube of one cluster.
//! Like a GPU, it sees poses and looks only through the pages that a frame says have changed.

use std::collections::BTreeSet;

use trefoil_animation::AnimationPlugin;
use trefoil_core::Camera;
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
}

/// One frame, as the presenter would draw it.
pub struct Picture {
    pub scenery: Scenery,
    pub shadow_box: ShadowBox,
    pub lamps: Vec<Lamp>,
    pub view: Vec<(Pose, Look)>,
    pub shadow: Vec<(Pose, Look)>,
    /// The slot and opacity of each cluster. One that writes only depth has an opacity of zero.
    pub faded: Vec<(u32, f32)>,
    pub faded_shadow: Vec<(u32, f32)>,
    pub changed_pages: usize,
    /// The clusters of every batch.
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
        let batch = |index: u32| {
            let clusters = frame.batches.get(index as usize).into_iter().flatten();
            let poses = clusters.map(pose_of);
            poses.map(|pose| (pose, self.looks[pose.slot as usize])).collect()
        };
        let faded = |index: u32| {
            let clusters = frame.batches.get((index + FADED) as usize).into_iter().flatten();
            let seen = clusters.map(|cluster| {
                let pose = pose_of(cluster);
                let has_colour = cluster.first_triangle & DEPTH_ONLY == 0;
                (pose.slot as u32, if has_colour { pose.opacity } else { 0.0 })
            });
            seen.collect()
        };
        Picture {
            scenery: frame.scenery,
            lamps: frame.lighting.lamps.clone(),
            shadow_box: frame.shadow,
            view: batch(VIEW),
            shadow: batch(SHADOW),
            faded: faded(VIEW),
            faded_shadow: faded(SHADOW),
            changed_pages: frame.poses.changed().len() + frame.looks.changed().len(),
            batches: frame.batches.clone(),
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

#[track_caller]
pub fn assert_near(actual: Vec3, expected: [f32; 3]) {
    assert!(actual.abs_diff_eq(expected.into(), 1e-4), "{actual} is not {expected:?}");
}
