//! The functions of JavaScript's `Math` whose last bits differ between JavaScript engines.

/// Function number `name` of `MATH_FUNCTIONS` in web/sdk/src/host/port.ts. Most ignore `y`.
#[inline]
pub fn math(name: u32, x: f64, y: f64) -> f64 {
    match name {
        0 => libm::sin(x),
        1 => libm::cos(x),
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
        _ => f64::NAN,
    }
}
