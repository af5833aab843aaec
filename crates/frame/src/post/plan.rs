//! A stack as the presenter takes it: the [`Plan`], which its shaders are made from, and the
//! [`Dials`], which they read. The other end is `web/runtime/src/presenter/picture/post/plan.ts`.

use trefoil_core::Options;
use trefoil_core::prelude::*;
use trefoil_quality::{Antialias, Bundle};

use super::{Bloom, Effect, Grade, Occlusion, PostStack};
use crate::components::is_shown;

/// What white becomes at a temperature of −1, and at one of 1.
const COLDEST: Vec3 = Vec3::new(0.72, 0.86, 1.0);
const WARMEST: Vec3 = Vec3::new(1.0, 0.86, 0.68);

/// The stack that is drawn.
pub fn stack_of(world: &World) -> Option<&PostStack> {
    let shown = world.each::<PostStack>().filter(|&(id, _)| is_shown(world, id));
    shown.min_by_key(|(id, _)| id.slot()).map(|(_, stack)| stack)
}

/// What runs. No setting of a pass has a part in it, so no change of one compiles a shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan {
    effects: [Option<Effect>; Effect::ALL.len()],
    /// Whether the scene is drawn with four samples in each pixel.
    pub multisample: bool,
}

impl Plan {
    /// That of a level with no stack, which is drawn straight onto the canvas.
    pub const DIRECT: Self = Self { effects: [None; Effect::ALL.len()], multisample: true };

    /// As much of a stack as a tier allows. Frames that are not `continuous` have no history, and
    /// without `has_custom` that slot is empty.
    pub fn of(
        passes: &[Choice<Effect>],
        asks_multisample: bool,
        tier: &Bundle,
        is_continuous: bool,
        has_custom: bool,
    ) -> Self {
        let possible = if is_continuous { Antialias::Temporal } else { Antialias::Multisample };
        let most = possible.min(tier.antialias.get());
        let lists = |effect: Effect| passes.iter().any(|pass| pass.get() == effect);
        let is_smoothed = asks_multisample || lists(Effect::Temporal);
        let multisample = match most {
            Antialias::Temporal => asks_multisample && !lists(Effect::Temporal),
            Antialias::Multisample => is_smoothed,
            Antialias::Fxaa | Antialias::None => false,
        };

        let mut plan = Self { multisample, ..Self::DIRECT };
        // It comes first, or it would blur the grain or the pixels of a game's own passes.
        if most == Antialias::Fxaa && is_smoothed && !lists(Effect::Fxaa) {
            plan.add(Effect::Fxaa);
        }
        for effect in passes.iter().map(|pass| pass.get()) {
            let runs = match effect {
                Effect::Occlusion => tier.occlusion.get(),
                Effect::Bloom => tier.bloom.get(),
                Effect::Grade => true,
                Effect::Custom => has_custom && tier.custom_passes.get(),
                Effect::Fxaa => most >= Antialias::Fxaa,
                Effect::Temporal => most == Antialias::Temporal,
            };
            if runs {
                plan.add(effect);
            }
        }
        plan
    }

    /// The passes, in order.
    pub fn effects(&self) -> impl DoubleEndedIterator<Item = Effect> {
        self.effects.into_iter().flatten()
    }

    /// The plan as octal digits, from the lowest: 1 if there is no multisampling, and then one more
    /// than the index of each effect. So [`Self::DIRECT`] is zero.
    pub fn code(&self) -> u32 {
        let effects = self.effects().rev().fold(0, |code, effect| 8 * code + effect as u32 + 1);
        8 * effects + u32::from(!self.multisample)
    }

    /// Puts an effect last, unless it is there already. So there is always room.
    fn add(&mut self, effect: Effect) {
        if !self.effects.contains(&Some(effect)) {
            let count = self.effects().count();
            self.effects[count] = Some(effect);
        }
    }
}

/// The settings of every pass, as floats. Colours are sRGB, as the picture is.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Dials {
    /// As in the stack.
    pub occlusion: Occlusion,
    /// As in the stack.
    pub bloom: Bloom,
    /// The grade's brightness, temperature and tint, as one factor.
    pub gain: Vec3,
    /// As in the grade.
    pub lift: Vec3,
    /// As in the grade.
    pub contrast: f32,
    /// As in the grade.
    pub saturation: f32,
    /// As in the grade.
    pub vignette: f32,
}

impl From<&PostStack> for Dials {
    fn from(&PostStack { occlusion, bloom, grade, .. }: &PostStack) -> Self {
        let Grade { brightness, contrast, saturation, temperature, tint, lift, vignette } = grade;
        let white =
            Vec3::ONE.lerp(if temperature < 0.0 { COLDEST } else { WARMEST }, temperature.abs());
        let gain = brightness * white * channels(tint);
        Self { occlusion, bloom, gain, lift: channels(lift), contrast, saturation, vignette }
    }
}

fn channels(color: Color) -> Vec3 {
    let [_, red, green, blue] = color.0.to_be_bytes();
    Vec3::new(red.into(), green.into(), blue.into()) / 255.0
}
