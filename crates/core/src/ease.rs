//! The usual easing curves. Each family is one curve that eases in; the others are its mirrors.

use std::f32::consts::{FRAC_PI_2, TAU};

use serde::{Deserialize, Serialize};

use crate::choice;

macro_rules! eases {
    ($($curve:ident: $in:ident $out:ident $both:ident,)*) => {
        choice! {
            /// How a change is spread over its time.
            #[derive(Serialize, Deserialize)]
            pub enum Ease {
                /// Evenly.
                Linear,
                $(
                    /// Starts on the curve.
                    $in,
                    /// Ends on the curve.
                    $out,
                    /// Starts and ends on the curve.
                    $both,
                )*
            }
        }

        impl Ease {
            /// The share of the change that is made at the share `t` of the time. It is exact at
            /// both ends; between them, the back and elastic curves overshoot.
            pub fn at(self, t: f32) -> f32 {
                match self {
                    _ if t <= 0.0 => 0.0,
                    _ if t >= 1.0 => 1.0,
                    Self::Linear => t,
                    $(
                        Self::$in => $curve(t),
                        Self::$out => 1.0 - $curve(1.0 - t),
                        Self::$both if t < 0.5 => $curve(2.0 * t) / 2.0,
                        Self::$both => 1.0 - $curve(2.0 - 2.0 * t) / 2.0,
                    )*
                }
            }
        }
    };
}

eases! {
    sine: InSine OutSine InOutSine,
    quad: InQuad OutQuad InOutQuad,
    cubic: InCubic OutCubic InOutCubic,
    quart: InQuart OutQuart InOutQuart,
    quint: InQuint OutQuint InOutQuint,
    expo: InExpo OutExpo InOutExpo,
    circ: InCirc OutCirc InOutCirc,
    back: InBack OutBack InOutBack,
    elastic: InElastic OutElastic InOutElastic,
    bounce: InBounce OutBounce InOutBounce,
}

fn sine(t: f32) -> f32 {
    1.0 - libm::cosf(t * FRAC_PI_2)
}

fn quad(t: f32) -> f32 {
    t * t
}

fn cubic(t: f32) -> f32 {
    t * t * t
}

fn quart(t: f32) -> f32 {
    quad(quad(t))
}

fn quint(t: f32) -> f32 {
    quart(t) * t
}

fn expo(t: f32) -> f32 {
    libm::exp2f(10.0 * (t - 1.0))
}

fn circ(t: f32) -> f32 {
    1.0 - (1.0 - t * t).sqrt()
}

fn back(t: f32) -> f32 {
    /// What makes it draw back by a tenth.
    const PULL: f32 = 1.70158;
    t * t * (t + PULL * (t - 1.0))
}

fn elastic(t: f32) -> f32 {
    const PERIOD: f32 = 0.3;
    expo(t) * libm::cosf((1.0 - t) * TAU / PERIOD)
}

/// Parabolas of one gravity, each half as wide as the next. The last is cut at its top.
fn bounce(t: f32) -> f32 {
    let arc = |middle: f32, half_width: f32| (quad(half_width) - quad(22.0 * t - middle)) / 64.0;
    arc(1.0, 1.0).max(arc(4.0, 2.0)).max(arc(10.0, 4.0)).max(arc(22.0, 8.0))
}
