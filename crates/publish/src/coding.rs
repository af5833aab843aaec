//! How each kind of number in a model is rounded and encoded.

use trefoil_core::bytemuck::{Pod, pod_collect_to_vec};

/// The step of each kind of number, as a power of two.
const DIRECTION_STEP: i32 = -10;
const COORDINATE_STEP: i32 = -16;
const COLOR_STEP: i32 = -13;
const WEIGHT_STEP: i32 = -12;
/// Of positions, unless the mesh is so small that it needs a finer one: about an eighth of a millimetre.
const POSITION_STEP: i32 = -13;
/// The least bits of a mesh's farthest position.
const POSITION_BITS: i32 = 15;
/// What the exponential filter holds of a number, without its sign.
const MANTISSA_BITS: i32 = 23;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Coding {
    Triangles,
    /// The indices of points and lines.
    Indices,
    Exact,
    /// Floats that are rounded to this power of two.
    Rounded(i32),
    /// The same, in fours whose sum stays one.
    Weights,
}

impl Coding {
    /// For the attribute that glTF calls `name`.
    pub fn of_attribute(name: &str, position_step: i32) -> Self {
        match name.split('_').next() {
            Some("POSITION") => Self::Rounded(position_step),
            Some("NORMAL" | "TANGENT") => Self::Rounded(DIRECTION_STEP),
            Some("TEXCOORD") => Self::Rounded(COORDINATE_STEP),
            Some("COLOR") => Self::Rounded(COLOR_STEP),
            Some("WEIGHTS") => Self::Weights,
            _ => Self::Exact,
        }
    }
}

/// The step for a mesh whose farthest coordinate is `reach`.
pub fn position_step(reach: f32, is_flat: bool) -> i32 {
    // Flat shading takes each normal from a triangle's corners, which magnifies their error.
    POSITION_STEP.min(magnitude(reach) - POSITION_BITS) - if is_flat { 4 } else { 0 }
}

/// The exponent of the least power of two that is greater than `number`.
fn magnitude(number: f32) -> i32 {
    (number.to_bits() >> 23 & 0xff) as i32 - 126
}

/// Rounds `floats` in place, and gives them as the exponential filter stores them. `None`, with
/// nothing changed, if they are to stay exact or do not fit the filter at that step.
pub fn round(floats: &mut [f32], coding: Coding) -> Option<Vec<u32>> {
    let exponent = match coding {
        Coding::Rounded(exponent) => exponent,
        Coding::Weights => WEIGHT_STEP,
        _ => return None,
    };
    let fits = |it: &f32| magnitude(*it) - exponent < MANTISSA_BITS;
    if exponent < -100 || !floats.iter().all(fits) {
        return None;
    }
    let step = f32::from_bits(((exponent + 127) as u32) << 23);
    let mut steps = Vec::from_iter(floats.iter().map(|it| (it / step).round() as i32));
    for weights in steps.chunks_exact_mut(4).filter(|_| coding == Coding::Weights) {
        let lack = (1 << -WEIGHT_STEP) - weights.iter().sum::<i32>();
        *weights.iter_mut().max()? += lack;
    }
    floats.iter_mut().zip(&steps).for_each(|(float, &steps)| *float = steps as f32 * step);
    Some(steps.iter().map(|&it| (exponent as u32) << 24 | it as u32 & 0xff_ffff).collect())
}

/// The extension allows only the codec's first version.
pub fn encode_attributes(bytes: &[u8], stride: usize) -> Option<Vec<u8>> {
    fn encode<T: Pod>(bytes: &[u8]) -> Option<Vec<u8>> {
        meshopt::encode_vertex_buffer_level(&pod_collect_to_vec::<u8, T>(bytes), 0, Some(0)).ok()
    }
    match stride {
        8 => encode::<[u32; 2]>(bytes),
        12 => encode::<[u32; 3]>(bytes),
        16 => encode::<[u32; 4]>(bytes),
        64 => encode::<[u32; 16]>(bytes),
        _ => None,
    }
}
