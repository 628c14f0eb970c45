use std::fmt::{self, Display};

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use twox_hash::XxHash3_128;

use crate::{Point, Size};

/// What decides every random choice in a level.
///
/// Text that spells a 64-bit number is that number. Any other text is hashed.
///
/// ```
/// # use levelsmith_core::Seed;
/// assert_eq!(Seed::from("7"), Seed(7));
/// assert_ne!(Seed::from("moria"), Seed::from("Moria"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Seed(pub u64);

impl Seed {
    /// The seed `steps` places later in a batch. After the last 64-bit number comes 0.
    pub fn after(self, steps: u64) -> Self {
        Self(self.0.wrapping_add(steps))
    }

    /// An unrelated seed for one pass, so that no pass shifts the draws of another.
    #[inline]
    pub fn fork(self, pass: &str) -> Self {
        let fnv = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        Self(scramble(self.0) ^ pass.bytes().fold(0xcbf2_9ce4_8422_2325, fnv)).at(0)
    }

    /// An unrelated seed for one row, cell or attempt.
    #[inline]
    pub fn at(self, index: i64) -> Self {
        Self(scramble(self.0.wrapping_add((index as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15))))
    }

    /// The random numbers of one pass.
    #[inline]
    pub fn stream(self, pass: &str) -> Stream {
        Stream(Xoshiro256PlusPlus::seed_from_u64(self.fork(pass).0))
    }
}

/// The finaliser of SplitMix64.
#[inline]
fn scramble(bits: u64) -> u64 {
    let bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

impl From<u64> for Seed {
    fn from(number: u64) -> Self {
        Self(number)
    }
}

impl From<&str> for Seed {
    fn from(text: &str) -> Self {
        Self(text.parse().unwrap_or_else(|_| XxHash3_128::oneshot(text.as_bytes()) as u64))
    }
}

impl Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

// Written as text, because JavaScript and TOML cannot hold every 64-bit number.
impl Serialize for Seed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Seed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "a seed must be text or a whole number from 0 up")]
        enum Written {
            Number(u64),
            Text(String),
        }
        Ok(match Written::deserialize(deserializer)? {
            Written::Number(number) => Self(number),
            Written::Text(text) => text.as_str().into(),
        })
    }
}

/// Random numbers that are the same on every machine.
#[derive(Clone, Debug)]
pub struct Stream(Xoshiro256PlusPlus);

impl Stream {
    /// 64 random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number from 0 up to but without `end`.
    #[inline]
    pub fn below(&mut self, end: u32) -> u32 {
        ((u128::from(self.bits()) * u128::from(end)) >> 64) as u32
    }

    /// A number from `-reach` to `reach`.
    #[inline]
    pub fn within(&mut self, reach: u32) -> i32 {
        self.below(2 * reach + 1) as i32 - reach as i32
    }

    /// A number from 0 up to but without 1.
    #[inline]
    pub fn share(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// True with the given probability.
    #[inline]
    pub fn chance(&mut self, probability: f64) -> bool {
        self.share() < probability
    }

    /// Any point of a map.
    #[inline]
    pub fn point(&mut self, size: Size) -> Point {
        Point::new(self.below(size.width) as i32, self.below(size.height) as i32)
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }
}
