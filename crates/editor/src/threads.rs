//! The threads that work on the project.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

/// Parsers, the importer and QuickJS recurse.
const STACK_BYTES: usize = 64 << 20;

/// Starts a thread that takes its work from a queue, and gives the queue.
pub fn worker<T: Send + 'static>(
    name: &str,
    work: impl FnOnce(Receiver<T>) + Send + 'static,
) -> Sender<T> {
    let (sender, queue) = mpsc::channel();
    let thread = thread::Builder::new().name(name.to_owned()).stack_size(STACK_BYTES);
    thread.spawn(move || work(queue)).expect("the system can start a thread");
    sender
}

/// Waits for work, and gives all that has piled up. `None` once no more can come.
pub fn pile<T>(queue: &Receiver<T>) -> Option<Vec<T>> {
    Some([queue.recv().ok()?].into_iter().chain(queue.try_iter()).collect())
}

/// Keeps a thread alive through a bug, which the panic hook reports. A request that `work` held is
/// refused as it is dropped.
pub fn survive(work: impl FnOnce()) {
    _ = catch_unwind(AssertUnwindSafe(work));
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
