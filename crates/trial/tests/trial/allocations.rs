//! Tells what one thread asks of the allocator, and from where.

use std::backtrace::Backtrace;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

/// How many of the innermost callers name a place.
const DEPTH: usize = 4;

thread_local! {
    static IS_WATCHED: Cell<bool> = const { Cell::new(false) };
    static TRACES: RefCell<Vec<Backtrace>> = const { RefCell::new(Vec::new()) };
}

/// Each place that allocates while `work` runs, with how often it does.
pub fn during(work: impl FnOnce()) -> BTreeMap<String, u32> {
    IS_WATCHED.set(true);
    work();
    IS_WATCHED.set(false);
    let mut places = BTreeMap::new();
    for trace in TRACES.take() {
        *places.entry(place(&trace.to_string())).or_default() += 1;
    }
    places
}

/// The innermost callers that are neither the standard library's nor this module's.
fn place(trace: &str) -> String {
    let callers = trace.lines().filter_map(|line| Some(line.split_once(": ")?.1));
    let is_ours = |name: &&str| ["trefoil_", "rapier", "parry"].iter().any(|it| name.contains(it));
    Vec::from_iter(callers.filter(is_ours).take(DEPTH)).join(" < ")
}

fn note() {
    // Taking a trace allocates too.
    if IS_WATCHED.replace(false) {
        TRACES.with_borrow_mut(|traces| traces.push(Backtrace::force_capture()));
        IS_WATCHED.set(true);
    }
}

/// An allocator can only be watched by being one.
#[allow(unsafe_code)]
mod watching {
    use std::alloc::{GlobalAlloc, Layout, System};

    struct Watching;

    #[global_allocator]
    static WATCHING: Watching = Watching;

    // SAFETY: every request goes to the system's allocator as it is.
    unsafe impl GlobalAlloc for Watching {
        unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
            super::note();
            // SAFETY: the caller's promises are those that the system's allocator needs.
            unsafe { System.alloc(layout) }
        }

        unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
            super::note();
            // SAFETY: as above.
            unsafe { System.realloc(pointer, layout, size) }
        }

        unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
            // SAFETY: as above.
            unsafe { System.dealloc(pointer, layout) }
        }
    }
}
