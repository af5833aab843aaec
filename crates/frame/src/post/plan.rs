//! A stack as the presenter takes it: the [`Plan`], which its shaders are made from, and the
//! [`Dials`], which they read. The other end is `web/runtime/src/presenter/picture/post/plan.ts`.

use trefoil_core::Options;
use trefoil_core::prelude::*;
use trefoil_quality::{Antialias, Bundle};

use super::{Bloom, Effect, Grade, Occlusion, PostStack};
use crate::components::is_shown;

/// What a temperature of 1 adds to each channel's gain. It leaves the brightness about as it is.
const WARMTH: Vec3 = Vec3::new(0.16, -0.02, -0.26);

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
        multisample: bool,
        tier: &Bundle,
        is_continuous: bool,
        has_custom: bool,
    ) -> Self {
        let most = if is_continuous { Antialias::Temporal } else { Antialias::Multisample };
        let most = most.min(tier.antialias.get());
        let mut effects = passes.iter().map(|pass| pass.get());
        let is_temporal = effects.clone().any(|effect| effect == Effect::Temporal);
        let is_smoothed = multisample || is_temporal;
        let multisample = match most {
            Antialias::Temporal => multisample && !is_temporal,
            Antialias::Multisample => is_smoothed,
            Antialias::Fxaa | Antialias::None => false,
        };

        let mut plan = Self { multisample, ..Self::DIRECT };
        // Before a game's own passes, whose grain or pixels it would blur.
        if most == Antialias::Fxaa && is_smoothed && !effects.any(|it| it == Effect::Fxaa) {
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

    fn add(&mut self, effect: Effect) {
        if let Some(place) = self.effects.iter_mut().find(|it| it.is_none_or(|it| it == effect)) {
            *place = Some(effect);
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
        let gain = brightness * (Vec3::ONE + temperature * WARMTH) * channels(tint);
        Self { occlusion, bloom, gain, lift: channels(lift), contrast, saturation, vignette }
    }
}

fn channels(color: Color) -> Vec3 {
    let [_, red, green, blue] = color.0.to_be_bytes();
    Vec3::new(red.into(), green.into(), blue.into()) / 255.0
}
