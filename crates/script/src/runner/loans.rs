//! The engine's columns as JavaScript `ArrayBuffer`s, with no copy.
//!
//! Storage moves only while no JavaScript runs, and every buffer whose memory may have moved is
//! detached before JavaScript runs again.

#![allow(unsafe_code)]

use rquickjs::{ArrayBuffer, ArrayBufferSource, Ctx, Persistent};
use trefoil_engine::Engine;

/// The arguments of [`Engine::script_region`].
pub type Region = (u32, u32, u32);

struct Borrowed(*mut [u32]);

// SAFETY: the memory is valid, and free of Rust references, whenever JavaScript can reach it (see
// above). QuickJS neither reads nor frees it when the buffer is detached or collected.
unsafe impl ArrayBufferSource for Borrowed {
    fn as_ptr(&self) -> *mut u8 {
        self.0.cast()
    }

    fn len(&self) -> usize {
        self.0.len() * size_of::<u32>()
    }
}

struct Loan {
    region: Region,
    words: *mut [u32],
    buffer: Persistent<ArrayBuffer<'static>>,
}

/// The buffers that JavaScript holds.
#[derive(Default)]
pub struct Loans {
    loans: Vec<Loan>,
    /// The layout epoch in which they were made.
    epoch: u32,
    /// Whether the owner has had the engine since the loans were last checked.
    is_distrusted: bool,
}

/// Buffers that must be detached before any JavaScript runs.
#[must_use]
pub struct Revoked(Vec<Loan>);

impl Revoked {
    /// Makes every typed array over the buffers empty.
    pub fn detach(self, ctx: &Ctx) -> rquickjs::Result<()> {
        self.0.into_iter().try_for_each(|loan| loan.buffer.restore(ctx).map(|mut it| it.detach()))
    }
}

impl Loans {
    /// A buffer over a region of `engine`.
    pub fn lend<'js>(
        &mut self,
        ctx: &Ctx<'js>,
        engine: &mut Engine,
        region: Region,
    ) -> rquickjs::Result<Option<ArrayBuffer<'js>>> {
        let Some(words) = engine.script_region(region.0, region.1, region.2) else {
            return Ok(None);
        };
        let buffer = ArrayBuffer::from_source(ctx.clone(), Borrowed(words))?;
        self.loans.push(Loan { region, words, buffer: Persistent::save(ctx, buffer.clone()) });
        Ok(Some(buffer))
    }

    /// Notes that the engine may have been replaced by another, whose epoch could be the same.
    pub fn distrust(&mut self) {
        self.is_distrusted = true;
    }

    /// False if a region has moved although the epoch has not changed.
    pub fn is_same_world(&mut self, engine: &mut Engine) -> bool {
        !std::mem::take(&mut self.is_distrusted)
            || engine.world().layout_epoch() != self.epoch
            || self.loans.iter().all(|&Loan { region: (region, table, schema), words, .. }| {
                engine.script_region(region, table, schema) == Some(words)
            })
    }

    /// Ends every loan if the layout has changed, or if `all` says so.
    pub fn revoke_stale(&mut self, engine: &Engine, all: bool) -> Revoked {
        let epoch = engine.world().layout_epoch();
        let is_stale = std::mem::replace(&mut self.epoch, epoch) != epoch;
        Revoked(if is_stale || all { std::mem::take(&mut self.loans) } else { Vec::new() })
    }
}
