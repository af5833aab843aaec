//! The curves that shapes and motions are drawn with.

use std::f32::consts::TAU;

use glam::{EulerRot, Quat, Vec3};

/// A sine whose period is one.
pub fn sine(turns: f32) -> f32 {
    libm::sinf(TAU * turns.fract())
}

/// A cosine whose period is one.
pub fn cosine(turns: f32) -> f32 {
    libm::cosf(TAU * turns.fract())
}

/// Eases from 0 at `from` to 1 at `to`, which may be the smaller.
pub fn ramp(from: f32, to: f32, x: f32) -> f32 {
    let share = ((x - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// 1 at `centre`, easing to 0 at `reach` on either side.
pub fn bump(centre: f32, reach: f32, x: f32) -> f32 {
    ramp(reach, 0.0, (x - centre).abs())
}

/// Degrees about X, Y and Z, applied in the order Z, X, Y.
pub fn turn(degrees: Vec3) -> Quat {
    let radians = degrees * (TAU / 360.0);
    Quat::from_euler(EulerRot::YXZ, radians.y, radians.x, radians.z)
}

/// A smooth curve through keys of rising time, at rest at both ends. It never overshoots a key, so
/// a value that two keys share holds between them.
pub fn spline(keys: &[(f32, Vec3)], time: f32) -> Vec3 {
    let next = keys.partition_point(|key| key.0 <= time);
    if next == 0 || next == keys.len() {
        return keys[next.saturating_sub(1)].1;
    }
    let slope = |index: usize| {
        let ((start, from), (end, to)) = (keys[index], keys[index + 1]);
        (to - from) / (end - start)
    };
    let tangent = |index: usize| {
        if index == 0 || index + 1 == keys.len() {
            return Vec3::ZERO;
        }
        let (before, after) = (slope(index - 1), slope(index));
        let harmonic_mean = 2.0 * before * after / (before + after);
        Vec3::select((before * after).cmpgt(Vec3::ZERO), harmonic_mean, Vec3::ZERO)
    };
    let ((start, from), (end, to)) = (keys[next - 1], keys[next]);
    let share = (time - start) / (end - start);
    let bend = tangent(next - 1) * (1.0 - share) - tangent(next) * share;
    from + (to - from) * ramp(0.0, 1.0, share) + bend * ((end - start) * share * (1.0 - share))
}

/// A [`spline`] of plain numbers.
pub fn keyed(keys: &[(f32, f32)], time: f32) -> f32 {
    let keys: Vec<_> = keys.iter().map(|&(time, value)| (time, Vec3::splat(value))).collect();
    spline(&keys, time).x
}
