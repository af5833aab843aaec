//! What a rough surface reflects of a panorama. Every texel in the lobe is summed, with no
//! sampling, so a sun leaves no speckles.

use std::f32::consts::PI;

use super::Map;

/// The share of its peak at which the lobe is cut off.
const FAINTEST: f32 = 0.01;

/// The map through a GGX lobe whose view is along its normal. At a roughness of 1 that is a cosine.
pub(super) fn reflected(map: &Map, roughness: f32) -> Map {
    let (width, height) = (map.width, map.width / 2);
    let spread = roughness * roughness * roughness * roughness;
    let lobe = |cosine: f32| {
        let density = spread / ((1.0 + cosine) / 2.0 * (spread - 1.0) + 1.0);
        density * density * cosine - FAINTEST
    };
    let step = PI / height as f32;
    let lines = Vec::from_iter((0..height).map(|y| libm::sincosf((y as f32 + 0.5) * step)));
    let turns = Vec::from_iter((0..width).map(|x| libm::cosf(x as f32 * step)));

    let mut texels = Vec::with_capacity(map.texels.len());
    let mut taps = Vec::new();
    for y in 0..height {
        // The outermost lines are taken at the poles, or a level floor would have no one colour.
        let is_pole = y == 0 || y == height - 1;
        let (level, up) = if is_pole { (0.0, lines[y].1.signum()) } else { lines[y] };
        // A line's texels all have the same weights, moved along.
        taps.clear();
        for (line, &(other_level, other_up)) in lines.iter().enumerate() {
            let weight = |turn: f32| lobe(up * other_up + level * other_level * turn) * other_level;
            if weight(1.0) > 0.0 {
                let weights = turns.iter().enumerate().map(|(x, &turn)| (line, x, weight(turn)));
                taps.extend(weights.filter(|tap| tap.2 > 0.0));
            }
        }
        let total: f32 = taps.iter().map(|tap| tap.2).sum();
        let source = map.texels.as_slice();
        for x in 0..width {
            let (mut red, mut green, mut blue) = (0.0, 0.0, 0.0);
            for &(line, along, weight) in &taps {
                let texel = &source[line * width + (x + along) % width];
                red += texel[0] * weight;
                green += texel[1] * weight;
                blue += texel[2] * weight;
            }
            texels.push([red / total, green / total, blue / total]);
        }
    }
    Map { width, texels }
}
