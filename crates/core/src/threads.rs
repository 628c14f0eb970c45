use rayon::prelude::*;

/// `work` of each index below `count`, in order. A single job stays on this thread, so that a
/// small level never wakes the pool.
pub(crate) fn map_indices<T: Send>(
    count: usize,
    work: impl Fn(usize) -> T + Send + Sync,
) -> Vec<T> {
    match count {
        0 | 1 => (0..count).map(work).collect(),
        _ => (0..count).into_par_iter().with_max_len(1).map(work).collect(),
    }
}

/// Both results, worked out side by side if the job `is_large`.
pub(crate) fn both<A: Send, B: Send>(
    is_large: bool,
    a: impl FnOnce() -> A + Send,
    b: impl FnOnce() -> B + Send,
) -> (A, B) {
    if is_large { rayon::join(a, b) } else { (a(), b()) }
}
