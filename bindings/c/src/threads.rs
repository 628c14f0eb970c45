//! Threads that the program can count and end.

use std::sync::{PoisonError, RwLock};
use std::thread::{self, JoinHandle};

use levelsmith::Error;
use rayon::{ThreadBuilder, ThreadPool, ThreadPoolBuilder};

use crate::status::{Failure, LsStatus, Result, call};

const MAX_THREADS: u32 = 1024;

static CREW: RwLock<Option<(ThreadPool, Vec<JoinHandle<()>>)>> = RwLock::new(None);

/// Does what may be shared among threads.
pub fn work<T: Send>(job: impl FnOnce() -> T + Send) -> T {
    let crew = CREW.read().unwrap_or_else(PoisonError::into_inner);
    if let Some((pool, _)) = &*crew {
        return pool.install(job);
    }
    drop(crew);
    job()
}

fn replace(crew: Option<(ThreadPool, Vec<JoinHandle<()>>)>) {
    let old = std::mem::replace(&mut *CREW.write().unwrap_or_else(PoisonError::into_inner), crew);
    if let Some((pool, threads)) = old {
        drop(pool);
        threads.into_iter().for_each(|thread| drop(thread.join()));
    }
}

fn hire(count: u32) -> Result {
    if !(1..=MAX_THREADS).contains(&count) {
        return Err(Failure::argument("count", format!("is from 1 to {MAX_THREADS}, not {count}")));
    }
    let mut threads = Vec::new();
    let spawn = |worker: ThreadBuilder| {
        let thread = thread::Builder::new().name("levelsmith".into()).spawn(|| worker.run());
        thread.map(|thread| threads.push(thread))
    };
    let pool = ThreadPoolBuilder::new().num_threads(count as usize).spawn_handler(spawn).build();
    let refusal = |error| Error::input(format!("cannot start {count} threads: {error}"));
    replace(Some((pool.map_err(|error| Failure(LsStatus::Resources, refusal(error)))?, threads)));
    Ok(())
}

/// From now on, `count` threads do all long work, while its caller waits. No result changes.
///
/// Without this, small jobs run on the caller's thread, and large ones on a thread for each core.
/// Those last as long as the process. So call this first if you will unload the library.
#[unsafe(no_mangle)]
pub extern "C" fn ls_threads_start(count: u32) -> LsStatus {
    call(|| hire(count))
}

/// Waits for the threads of `ls_threads_start` to finish their work, and ends them.
#[unsafe(no_mangle)]
pub extern "C" fn ls_threads_stop() {
    replace(None);
}
