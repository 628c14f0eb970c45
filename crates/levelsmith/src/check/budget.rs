/// Work that may still be done, in steps of a few nanoseconds. It is no clock, so a verdict is the
/// same everywhere.
pub(super) struct Budget(pub u64);

/// The budget has run out.
#[derive(Debug)]
pub(crate) struct Spent;

impl Budget {
    #[inline]
    pub fn spend(&mut self, work: u64) -> Result<(), Spent> {
        let left = self.0.checked_sub(work);
        self.0 = left.unwrap_or(0);
        left.map(drop).ok_or(Spent)
    }
}
