//! Where work runs: without the GIL, within reach of Ctrl-C, and on threads that exist after a fork.
//!
//! Nothing may run on rayon's global pool. A forked child would inherit it without its threads.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use levelsmith_bridge::Stop;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::crossing::Result;

/// How often Python is asked for signals.
const POLL: Duration = Duration::from_millis(20);

/// How long a stopped job may take to tidy up, before it is left behind.
const GRACE: Duration = Duration::from_millis(250);

/// 0 leaves the number to rayon.
static THREADS: AtomicUsize = AtomicUsize::new(0);

/// The pool, and the process that has its threads.
static POOL: Mutex<Option<(u32, Arc<ThreadPool>)>> = Mutex::new(None);

/// It is locked only under the GIL, and so never during a fork.
fn slot(_: Python<'_>) -> MutexGuard<'static, Option<(u32, Arc<ThreadPool>)>> {
    let mut slot = POOL.lock().unwrap_or_else(PoisonError::into_inner);
    // To drop the parent's pool would be to signal threads that are not here.
    std::mem::forget(slot.take_if(|(process, _)| *process != std::process::id()));
    slot
}

fn pool(py: Python<'_>) -> PyResult<Arc<ThreadPool>> {
    let mut slot = slot(py);
    if let Some((_, pool)) = &*slot {
        return Ok(pool.clone());
    }
    let pool = ThreadPoolBuilder::new().num_threads(THREADS.load(Relaxed)).build();
    let pool =
        pool.map_err(|error| PyRuntimeError::new_err(format!("cannot start threads: {error}")))?;
    Ok(slot.insert((std::process::id(), Arc::new(pool))).1.clone())
}

#[pyfunction]
pub fn set_threads(py: Python<'_>, count: usize) {
    THREADS.store(count, Relaxed);
    *slot(py) = None;
}

/// What a job gave, or its panic.
type Ending<T> = std::thread::Result<Result<T>>;

/// A job as the pool runs it, and the means to stop it and to hear from it.
fn prepare<T>(
    job: impl FnOnce(Stop) -> Result<T>,
) -> (impl FnOnce(), Arc<AtomicBool>, Receiver<Ending<T>>) {
    let ((sender, receiver), is_stopped) = (sync_channel(1), Arc::new(AtomicBool::new(false)));
    let flag = is_stopped.clone();
    let task = move || {
        // Nobody listens to a job that was left behind.
        let _ = sender.send(catch_unwind(AssertUnwindSafe(|| job(&|| flag.load(Relaxed)))));
    };
    (task, is_stopped, receiver)
}

/// Waits for a job, or for a signal whose handler raises. Then the job is told to stop.
fn wait<T: Send>(
    py: Python<'_>,
    is_stopped: &AtomicBool,
    mut receiver: Receiver<Ending<T>>,
) -> Result<T> {
    let mut hear = |time| {
        let receiver = &mut receiver;
        py.detach(move || receiver.recv_timeout(time).ok())
    };
    loop {
        if let Some(ending) = hear(POLL) {
            return ending.unwrap_or_else(|panic| resume_unwind(panic));
        } else if let Err(signal) = py.check_signals() {
            is_stopped.store(true, Relaxed);
            if hear(GRACE).is_none() {
                // The job keeps the old pool until it ends, and holds up no later one.
                *slot(py) = None;
            }
            return Err(signal.into());
        }
    }
}

/// Runs `job` on all threads. Ctrl-C returns at once, even if the job cannot stop.
pub fn run<T: Send + 'static>(
    py: Python<'_>,
    job: impl FnOnce(Stop) -> Result<T> + Send + 'static,
) -> Result<T> {
    let (task, is_stopped, receiver) = prepare(job);
    pool(py)?.spawn(task);
    wait(py, &is_stopped, receiver)
}

/// The same for a job that borrows. It cannot be left behind, so it must stop soon when told.
pub fn run_borrowing<T: Send>(
    py: Python<'_>,
    job: impl FnOnce(Stop) -> Result<T> + Send,
) -> Result<T> {
    let (task, is_stopped, receiver) = prepare(job);
    pool(py)?.in_place_scope(|scope| {
        scope.spawn(|_| task());
        wait(py, &is_stopped, receiver)
    })
}

/// Runs a short `job` on this thread alone, which spares it the hand-over to another.
pub fn run_here<T: Send>(py: Python<'_>, job: impl FnOnce() -> T + Send) -> T {
    thread_local!(static IS_A_POOL: Cell<bool> = const { Cell::new(false) });
    if !IS_A_POOL.replace(true) {
        let pool = ThreadPoolBuilder::new().num_threads(1).use_current_thread().build();
        std::mem::forget(pool.expect("it starts no thread"));
    }
    py.detach(job)
}

/// Whether [`run_here`] is worth the few kilobytes that rayon then never frees. For a server that
/// starts a thread for each request, it is not.
pub fn is_regular() -> bool {
    thread_local!(static CALLS: Cell<u8> = const { Cell::new(0) });
    CALLS.replace(CALLS.get().saturating_add(1)) >= 32
}
