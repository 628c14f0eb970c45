//! A bit for each candidate path, and a number for each.

use std::ops::Range;

use levelsmith_core::BitGrid;

use super::PATHS;

const WORDS: usize = PATHS / 64;

/// A set of paths.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub struct Lanes([u64; WORDS]);

impl Lanes {
    pub const NONE: Self = Self([0; WORDS]);
    pub const ALL: Self = Self([u64::MAX; WORDS]);

    #[inline(always)]
    fn merge(&mut self, other: &Self, merge: impl Fn(u64, u64) -> u64) {
        for (word, &theirs) in self.0.iter_mut().zip(&other.0) {
            *word = merge(*word, theirs);
        }
    }

    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        self.merge(other, |a, b| a | b);
    }

    #[inline(always)]
    pub fn keep(&mut self, other: &Self) {
        self.merge(other, |a, b| a & b);
    }

    #[inline(always)]
    pub fn add_run(&mut self, run: Range<u32>) {
        BitGrid::pieces(run).for_each(|(word, bits)| self.0[word] |= bits);
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    fn first(&self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(64 * word + self.0[word].trailing_zeros() as usize)
    }
}

const DIGITS: usize = 64;

/// A sum for each path, with a set of paths for each binary digit.
///
/// A digit holds back one addend until a second comes, so that a carry goes only one place on
/// average and not through all.
#[derive(Clone, Debug)]
pub struct Tally {
    digits: Box<[[Lanes; 2]; DIGITS]>,
    /// The digits that hold an addend back, and those that were touched.
    holding: u64,
    used: u64,
}

impl Tally {
    pub fn new() -> Self {
        Self { digits: Box::new([[Lanes::NONE; 2]; DIGITS]), holding: 0, used: 0 }
    }

    /// Adds `amount` to the sums of `paths`.
    #[inline(always)]
    pub fn add(&mut self, paths: &Lanes, mut amount: u64) {
        while amount != 0 {
            self.carry(*paths, amount.trailing_zeros() as usize);
            amount &= amount - 1;
        }
    }

    #[inline(always)]
    fn carry(&mut self, mut carry: Lanes, mut digit: usize) {
        while self.holding >> digit & 1 == 1 {
            let [sum, held] = &mut self.digits[digit];
            for word in 0..WORDS {
                let (a, b, c) = (sum.0[word], held.0[word], carry.0[word]);
                (sum.0[word], carry.0[word]) = (a ^ b ^ c, a & b | c & (a ^ b));
            }
            self.holding ^= 1 << digit;
            digit += 1;
        }
        self.digits[digit][1] = carry;
        self.holding |= 1 << digit;
        self.used |= 1 << digit;
    }

    /// The first path with the greatest sum, and that sum. All sums are 0 afterwards.
    pub fn take_best(&mut self) -> (usize, u64) {
        // A sum of n addends has at most one digit more than the highest that held one back.
        let digits = (DIGITS + 1 - self.used.leading_zeros() as usize).min(DIGITS - 1);
        for digit in 0..digits {
            if self.holding >> digit & 1 == 1 {
                self.carry(Lanes::NONE, digit);
            }
        }
        let (mut best, mut sum) = (Lanes::ALL, 0);
        for (digit, [paths, _]) in self.digits[..digits].iter_mut().enumerate().rev() {
            paths.keep(&best);
            if !paths.is_empty() {
                (best, sum) = (*paths, sum | 1 << digit);
            }
            *paths = Lanes::NONE;
        }
        (self.holding, self.used) = (0, 0);
        (best.first().unwrap_or(0), sum)
    }
}
