//! The limit on the scripts' memory.
//!
//! QuickJS has a limit of its own, but once that is reached it cannot allocate the error, so the
//! script's line is lost. This one refuses once and then opens a reserve.

#![allow(unsafe_code)]

use std::cell::Cell;
use std::ptr;
use std::rc::Rc;

use rquickjs::allocator::{Allocator, RustAllocator};

/// How much the scripts may hold at once.
pub const MEMORY_LIMIT_MIB: usize = 256;
/// What reporting the failure may use beyond that.
const RESERVE_MIB: usize = 16;

pub struct Heap {
    used: usize,
    /// Set on a refusal. The reserve is open until the owner clears it.
    exhausted: Rc<Cell<bool>>,
}

impl Heap {
    pub fn new(exhausted: Rc<Cell<bool>>) -> Self {
        Self { used: 0, exhausted }
    }

    /// Runs `allocate` if there is room for `size` bytes in place of `freed`, and counts the block.
    fn admit(&mut self, size: usize, freed: usize, allocate: impl FnOnce() -> *mut u8) -> *mut u8 {
        let limit = MEMORY_LIMIT_MIB + if self.exhausted.get() { RESERVE_MIB } else { 0 };
        if (self.used - freed).saturating_add(size) > limit << 20 {
            self.exhausted.set(true);
            return ptr::null_mut();
        }
        let block = allocate();
        if !block.is_null() {
            // SAFETY: `allocate` has just got the block from `RustAllocator`.
            self.used = self.used - freed + unsafe { RustAllocator::usable_size(block) };
        }
        block
    }
}

// SAFETY: every block comes from `RustAllocator` and goes back to it; this only counts and refuses.
unsafe impl Allocator for Heap {
    fn alloc(&mut self, size: usize) -> *mut u8 {
        self.admit(size, 0, || RustAllocator.alloc(size))
    }

    fn calloc(&mut self, count: usize, size: usize) -> *mut u8 {
        self.admit(count.saturating_mul(size), 0, || RustAllocator.calloc(count, size))
    }

    unsafe fn dealloc(&mut self, block: *mut u8) {
        // SAFETY: the caller passes a live block of this allocator.
        unsafe {
            self.used -= RustAllocator::usable_size(block);
            RustAllocator.dealloc(block);
        }
    }

    unsafe fn realloc(&mut self, block: *mut u8, size: usize) -> *mut u8 {
        // SAFETY: the caller passes a live block of this allocator.
        unsafe {
            self.admit(size, RustAllocator::usable_size(block), || {
                RustAllocator.realloc(block, size)
            })
        }
    }

    unsafe fn usable_size(block: *mut u8) -> usize {
        // SAFETY: the caller passes a live block of this allocator.
        unsafe { RustAllocator::usable_size(block) }
    }
}
