//! The functions of JavaScript's `Math` whose last bits differ between JavaScript engines.

use std::cell::Cell;

use trefoil_core::{Ease, Options};

/// Function number `name` of `MATH_FUNCTIONS` in web/sdk/src/host/port.ts, after which come the
/// easing curves. Most ignore `y`.
#[inline]
pub fn math(name: u32, x: f64, y: f64) -> f64 {
    match name {
        0 => sin(x),
        1 => cos(x),
        2 => libm::tan(x),
        3 => libm::asin(x),
        4 => libm::acos(x),
        5 => libm::atan(x),
        6 => libm::sinh(x),
        7 => libm::cosh(x),
        8 => libm::tanh(x),
        9 => libm::asinh(x),
        10 => libm::acosh(x),
        11 => libm::atanh(x),
        12 => libm::exp(x),
        13 => libm::expm1(x),
        14 => libm::log(x),
        15 => libm::log1p(x),
        16 => libm::log2(x),
        17 => libm::log10(x),
        18 => libm::cbrt(x),
        19 => libm::atan2(x, y),
        // C gives 1 for these, and JavaScript NaN.
        20 if x.abs() == 1.0 && !y.is_finite() => f64::NAN,
        20 => libm::pow(x, y),
        21 => libm::hypot(x, y),
        _ => ease(name as usize - 22, x),
    }
}

#[inline(never)]
fn ease(index: usize, progress: f64) -> f64 {
    Ease::ALL.get(index).map_or(f64::NAN, |(curve, _)| curve.at(progress as f32).into())
}

/// Beyond this many radians, the reduction in [`sine_and_cosine`] loses bits.
const SINE_RANGE: f64 = 1e5;

/// `Math.sin`.
#[inline]
pub fn sin(x: f64) -> f64 {
    // The reduction would lose the sign of a zero.
    if x != 0.0 && x.abs() < SINE_RANGE { remembered(x)[0] } else { far(libm::sin, x) }
}

/// `Math.cos`.
#[inline]
pub fn cos(x: f64) -> f64 {
    if x.abs() < SINE_RANGE { remembered(x)[1] } else { far(libm::cos, x) }
}

/// Keeps libm's stack frame out of the usual case.
#[cold]
#[inline(never)]
fn far(function: fn(f64) -> f64, x: f64) -> f64 {
    function(x)
}

/// [`sine_and_cosine`]. A script that asks for one mostly asks for the other next.
#[inline(always)]
fn remembered(x: f64) -> [f64; 2] {
    thread_local! {
        static ANGLE: Cell<f64> = const { Cell::new(f64::NAN) };
        static BOTH: Cell<[f64; 2]> = const { Cell::new([f64::NAN; 2]) };
    }
    if ANGLE.replace(x) != x {
        BOTH.set(sine_and_cosine(x));
    }
    BOTH.get()
}

/// Of `x` radians, within two units of the last place. Unlike libm's it has no branch, which a loop
/// over entities at all angles would mispredict.
#[inline(always)]
fn sine_and_cosine(x: f64) -> [f64; 2] {
    /// Adding it rounds to a whole number, which is then in the low bits.
    const ROUNDER: f64 = (3u64 << 51) as f64;
    /// A quarter turn in parts, the first two short enough that their products are exact.
    const QUARTER: [f64; 3] = [1.5707963267341256, 6.077100506303966e-11, 2.0222662487959506e-21];
    // The coefficients are those of fdlibm.
    const SIN: [f64; 6] = [
        -0.16666666666666632,
        8.33333333332249e-3,
        -1.984126982985795e-4,
        2.7557313707070068e-6,
        -2.5050760253406863e-8,
        1.58969099521155e-10,
    ];
    const COS: [f64; 6] = [
        0.0416666666666666,
        -1.388888888887411e-3,
        2.480158728947673e-5,
        -2.7557314351390663e-7,
        2.087572321298175e-9,
        -1.1359647557788195e-11,
    ];
    let rounded = x * std::f64::consts::FRAC_2_PI + ROUNDER;
    let (turns, quadrant) = (rounded - ROUNDER, rounded.to_bits());
    let r = x - turns * QUARTER[0] - turns * QUARTER[1] - turns * QUARTER[2];
    let z = r * r;
    let w = z * z;
    let series = |c: [f64; 6]| c[0] + z * c[1] + w * (c[2] + z * c[3]) + w * w * (c[4] + z * c[5]);
    let sine = (r + r * z * series(SIN)).to_bits();
    let cosine = (1.0 + (w * series(COS) - 0.5 * z)).to_bits();
    // In an odd quadrant the two change places.
    let swap = (sine ^ cosine) & (quadrant & 1).wrapping_neg();
    let signed = |bits: u64, quadrant: u64| f64::from_bits(bits ^ swap ^ ((quadrant & 2) << 62));
    [signed(sine, quadrant), signed(cosine, quadrant + 1)]
}
