use rayon::prelude::*;

use crate::{Error, Level, Plan, Seed};

/// Each thread takes about this many tiles between two meetings with the others.
const TILES_A_TURN: u64 = 1 << 23;
const MOST_LEVELS_A_TURN: u64 = 1024;

/// Levels are made side by side only while they add up to no more tiles than this.
const TILES_IN_FLIGHT: u64 = 1 << 28;

impl Plan {
    /// Makes the levels of `count` seeds from `first` on, on all threads, in bounded memory.
    ///
    /// `prepare` gets each level on the thread that made it. `deliver` gets the results in the
    /// order of their seeds, up to the first failure.
    ///
    /// ```
    /// use levelsmith::prelude::*;
    ///
    /// let mut fingerprints = Vec::new();
    /// Cave::default().plan()?.batch(Seed(1), 100, |level| level.fingerprint(), |fingerprint| {
    ///     fingerprints.push(fingerprint);
    ///     Ok::<(), levelsmith::Error>(())
    /// })?;
    /// assert_eq!(fingerprints[6], Cave::default().generate(7)?.fingerprint());
    /// # Ok::<(), levelsmith::Error>(())
    /// ```
    pub fn batch<T: Send, E: From<Error> + Send>(
        &self,
        first: Seed,
        count: u64,
        prepare: impl Fn(Level) -> T + Sync,
        mut deliver: impl FnMut(T) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let make = |index: u64| self.generate(first.after(index)).map(&prepare);
        let area = self.size().area();
        let side_by_side = if count > 1 {
            (rayon::current_num_threads() as u64).min(TILES_IN_FLIGHT / area)
        } else {
            1
        };
        if side_by_side <= 1 {
            return (0..count).try_for_each(|index| deliver(make(index)?));
        }

        let round = side_by_side * (TILES_A_TURN / area).clamp(1, MOST_LEVELS_A_TURN);
        let mut deliver_all =
            |made: Vec<Result<T, Error>>| made.into_iter().try_for_each(|result| deliver(result?));
        let mut made = Vec::new();
        for start in (0..count).step_by(round as usize) {
            let make_round = || {
                (0..round.min(count - start) as usize)
                    .into_par_iter()
                    .map(|index| make(start + index as u64))
                    .collect()
            };
            let delivered;
            (delivered, made) = rayon::join(|| deliver_all(made), make_round);
            delivered?;
        }
        deliver_all(made)
    }
}
