//! The spatial index: a sparse, loose grid for things at rest, which costs nothing until it is
//! queried, and one flat list for things that move, where an update is a single store. What is
//! wholly indoors has cells of its own, so that a look at the outdoors passes it by.

use std::collections::BTreeMap;

use trefoil_core::glam::Vec3;
use wide::f32x4;

use crate::volume::{Sphere, Volume};

/// The side of a cell, in metres. A thing is filed by its centre; the cell's bounds grow to fit it.
const CELL: f32 = 32.0;
const LANES: usize = 4;
/// The bucket of everything that moves.
const MOVERS: u32 = 0;

/// Spheres, four to a block so that four are tested at once.
struct Bucket {
    /// Four of x, of y, of z and of radius.
    blocks: Vec<[[f32; LANES]; 4]>,
    slots: Vec<u32>,
    /// Encloses every sphere put here since the bucket was last empty. Unused for the movers.
    min: Vec3,
    max: Vec3,
}

impl Bucket {
    const EMPTY: Self =
        Self { blocks: Vec::new(), slots: Vec::new(), min: Vec3::MAX, max: Vec3::MIN };

    #[inline]
    fn set(&mut self, at: usize, sphere: Sphere) {
        let [x, y, z, radius] = &mut self.blocks[at / LANES];
        let lane = at % LANES;
        [x[lane], y[lane], z[lane]] = sphere.centre.to_array();
        radius[lane] = sphere.radius;
    }

    #[inline]
    fn get(&self, at: usize) -> Sphere {
        let [x, y, z, radius] = &self.blocks[at / LANES];
        let lane = at % LANES;
        Sphere { centre: Vec3::new(x[lane], y[lane], z[lane]), radius: radius[lane] }
    }

    fn cull(&self, planes: &[[f32x4; 4]], found: &mut Vec<u32>) {
        for (block, slots) in self.blocks.iter().zip(self.slots.chunks(LANES)) {
            let [x, y, z, radius]: [f32x4; 4] = bytemuck::cast(*block);
            let mut nearest = f32x4::splat(f32::MAX);
            for &[a, b, c, d] in planes {
                nearest = nearest.fast_min(a * x + b * y + c * z + d);
            }
            // The mask has the sign bit of each lane.
            let outside = (nearest + radius).to_bitmask();
            let mut inside = !outside & ((1 << slots.len()) - 1);
            while inside != 0 {
                found.push(slots[inside.trailing_zeros() as usize]);
                inside &= inside - 1;
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Place {
    bucket: u32,
    at: u32,
}

/// X, Y, Z, and 1 if it is for things indoors.
type Cell = [i32; 4];

/// Which of the things at rest a query is about.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Among {
    #[default]
    All,
    Outdoors,
}

/// Holds at most one sphere for each entity slot.
pub(crate) struct SpatialIndex {
    buckets: Vec<Bucket>,
    cells: BTreeMap<Cell, u32>,
    /// The cell of each bucket, and the buckets that have none now.
    owners: Vec<Cell>,
    spare: Vec<u32>,
    places: Vec<Option<Place>>,
    // Scratch space for culling.
    planes: Vec<[f32x4; 4]>,
    touched: Vec<(u32, u32)>,
}

impl Default for SpatialIndex {
    fn default() -> Self {
        Self {
            buckets: vec![Bucket::EMPTY],
            cells: BTreeMap::new(),
            owners: vec![Cell::default()],
            spare: Vec::new(),
            places: Vec::new(),
            planes: Vec::new(),
            touched: Vec::new(),
        }
    }
}

impl SpatialIndex {
    /// Files a thing that is expected to stay where it is.
    pub fn rest(&mut self, slot: u32, sphere: Sphere, is_indoors: bool) {
        self.remove(slot);
        // A pose that has overflowed draws nothing, and must not spoil a cell's bounds.
        if !sphere.centre.extend(sphere.radius).is_finite() {
            return;
        }
        let cell = (sphere.centre / CELL).floor().as_ivec3().extend(is_indoors.into());
        let bucket = self.bucket_of(cell.to_array());
        self.insert(bucket, slot, sphere);
        let bucket = &mut self.buckets[bucket as usize];
        bucket.min = bucket.min.min(sphere.centre - sphere.radius);
        bucket.max = bucket.max.max(sphere.centre + sphere.radius);
    }

    /// Files a thing that is expected to move again soon.
    pub fn roam(&mut self, slot: u32, sphere: Sphere) {
        self.remove(slot);
        self.insert(MOVERS, slot, sphere);
    }

    /// Gives a thing that roams a new sphere. Returns false if it is not filed as one.
    #[inline(always)]
    pub fn follow(&mut self, slot: u32, sphere: Sphere) -> bool {
        let Some(&Some(Place { bucket: MOVERS, at })) = self.places.get(slot as usize) else {
            return false;
        };
        self.buckets[MOVERS as usize].set(at as usize, sphere);
        true
    }

    /// The sphere that a thing was filed with.
    pub fn sphere(&self, slot: u32) -> Option<Sphere> {
        let Place { bucket, at } = (*self.places.get(slot as usize)?)?;
        Some(self.buckets[bucket as usize].get(at as usize))
    }

    /// Whether a thing is indoors, if it is at rest.
    pub fn is_indoors(&self, slot: u32) -> Option<bool> {
        let place = self.places.get(slot as usize)?.filter(|place| place.bucket != MOVERS)?;
        Some(self.owners[place.bucket as usize][3] == 1)
    }

    pub fn remove(&mut self, slot: u32) {
        let Some(place) = self.places.get_mut(slot as usize).and_then(Option::take) else { return };
        let bucket = &mut self.buckets[place.bucket as usize];
        let at = place.at as usize;
        bucket.set(at, bucket.get(bucket.slots.len() - 1));
        bucket.slots.swap_remove(at);
        bucket.blocks.truncate(bucket.slots.len().div_ceil(LANES));
        if let Some(&moved) = bucket.slots.get(at) {
            self.places[moved as usize] = Some(place);
        }
        if bucket.slots.is_empty() && place.bucket != MOVERS {
            *bucket = Bucket::EMPTY;
            self.cells.remove(&self.owners[place.bucket as usize]);
            self.spare.push(place.bucket);
        }
    }

    /// Replaces `found` with the things that roam and whose spheres touch `volume`.
    pub fn cull_roaming(&mut self, volume: &Volume, found: &mut Vec<u32>) {
        self.take_planes(volume);
        found.clear();
        self.buckets[MOVERS as usize].cull(&self.planes, found);
    }

    /// Replaces `found` with the things at rest whose spheres touch `volume`, cell by cell from the
    /// nearest to `eye`, so that the depth test saves most of the shading of the rest.
    pub fn cull_resting(&mut self, among: Among, volume: &Volume, eye: Vec3, found: &mut Vec<u32>) {
        self.take_planes(volume);
        self.touched.clear();
        self.touched.reserve(self.buckets.len());
        for (index, bucket) in (0..).zip(&self.buckets).skip(1) {
            if !bucket.slots.is_empty()
                && volume.touches_box(bucket.min, bucket.max)
                && (among == Among::All || self.owners[index as usize][3] == 0)
            {
                // Floats that are not negative sort as their bits do.
                let distance = eye.distance_squared(bucket.min.midpoint(bucket.max));
                self.touched.push((distance.to_bits(), index));
            }
        }
        self.touched.sort_unstable();

        found.clear();
        for &(_, index) in &self.touched {
            self.buckets[index as usize].cull(&self.planes, found);
        }
    }

    /// A sphere around everything, if there is anything. Visits every thing, and takes the sphere
    /// that `tighter` gives for its slot, if any, in place of the one that was filed.
    pub fn bounds(&self, tighter: impl Fn(u32) -> Option<Sphere>) -> Option<Sphere> {
        let sphere = |bucket: &Bucket, at| tighter(bucket.slots[at]).unwrap_or(bucket.get(at));
        let spheres = || {
            let buckets = self.buckets.iter();
            buckets.flat_map(|bucket| (0..bucket.slots.len()).map(move |at| sphere(bucket, at)))
        };
        let (min, max) = spheres()
            .map(|sphere| (sphere.centre - sphere.radius, sphere.centre + sphere.radius))
            .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
        let centre = min.midpoint(max);
        let reaches = spheres().map(|sphere| centre.distance(sphere.centre) + sphere.radius);
        Some(Sphere { centre, radius: reaches.fold(0.0, f32::max) })
    }

    fn take_planes(&mut self, volume: &Volume) {
        self.planes.clear();
        self.planes.extend(volume.planes.iter().map(|plane| plane.to_array().map(f32x4::splat)));
    }

    fn bucket_of(&mut self, cell: Cell) -> u32 {
        *self.cells.entry(cell).or_insert_with(|| {
            let bucket = self.spare.pop().unwrap_or_else(|| {
                self.buckets.push(Bucket::EMPTY);
                self.owners.push(cell);
                self.buckets.len() as u32 - 1
            });
            self.owners[bucket as usize] = cell;
            bucket
        })
    }

    fn insert(&mut self, index: u32, slot: u32, sphere: Sphere) {
        let bucket = &mut self.buckets[index as usize];
        let at = bucket.slots.len();
        bucket.slots.push(slot);
        bucket.blocks.resize(bucket.slots.len().div_ceil(LANES), Default::default());
        bucket.set(at, sphere);
        if self.places.len() <= slot as usize {
            self.places.resize(slot as usize + 1, None);
        }
        self.places[slot as usize] = Some(Place { bucket: index, at: at as u32 });
    }
}
