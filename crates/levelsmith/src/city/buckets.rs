//! Low, middling and high quarters spread from a few tiles over all that is not street.

use levelsmith_core::Stream;

use super::City;
use super::plat::{Plat, Spot, Use, take};
use super::scale::Scale;
use crate::{Point, Seed, Size};

/// The side of a district, and how far its edges are blurred.
const DISTRICT: i32 = 48;
const BLUR: u32 = 16;

/// With this many tiles waiting, they take their turns in batches.
const CROWD: usize = 1 << 17;

/// The golden ratio's fraction. Its multiples cover 0 to 1 evenly, however few are taken.
const GOLDEN: f64 = 0.618_033_988_749_895;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bucket {
    Low,
    Middle,
    High,
    /// A street, or the margin.
    Never,
    Untouched,
    /// It has been hit, and waits for its turn.
    Hit,
}

/// A count for each of the three buckets in one word, so that adding to any of them is one sum.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally(u64);

impl Tally {
    const BITS: u32 = 21;

    #[inline]
    pub fn add(&mut self, bucket: Bucket, weight: u32) {
        const UNITS: [u64; 6] = [1, 1 << Tally::BITS, 1 << (2 * Tally::BITS), 0, 0, 0];
        self.0 += UNITS[bucket as usize] * u64::from(weight);
    }

    #[inline]
    pub fn counts(self) -> [u32; 3] {
        [0, 1, 2].map(|bucket| (self.0 >> (bucket * Self::BITS)) as u32 % (1 << Self::BITS))
    }
}

struct Spread<'a> {
    params: &'a City,
    zoning: f64,
    districts: Seed,
    buckets: Plat<Bucket>,
    /// Each step within reach, and the weight of a hit from there.
    hits: Vec<(i32, u32)>,
    waiting: Vec<Spot>,
    /// Where the last starting tile fell among the shares.
    deal: f64,
    stream: Stream,
}

pub(super) fn spread(
    streets: &Plat<Use>,
    params: &City,
    scale: &Scale,
    seed: Seed,
) -> Plat<Bucket> {
    let (reach, mut stream) = (params.reach as i32, seed.stream("buckets"));
    let hit = |corner: Point| {
        let step = corner - Point::new(reach, reach);
        let nearer = reach - step.x.abs().max(step.y.abs());
        (streets.offset(step), 1 + params.strength * nearer as u32)
    };
    let mut spread = Spread {
        params,
        zoning: scale.zoning,
        districts: seed.fork("districts"),
        buckets: streets
            .map(|tile| if tile == Use::Building { Bucket::Untouched } else { Bucket::Never }),
        hits: Size::new(2 * params.reach + 1, 2 * params.reach + 1).points().map(hit).collect(),
        waiting: Vec::new(),
        deal: stream.share(),
        stream,
    };
    spread.start(scale.starting_tiles);
    spread.run();
    // A block that nothing has reached needs a starting tile of its own.
    for spot in streets.rows().flatten() {
        if spread.buckets[spot] == Bucket::Untouched {
            spread.buckets[spot] = spread.outright(spot);
            spread.exchange_hits(spot);
            spread.run();
        }
    }
    spread.buckets
}

impl Spread<'_> {
    fn start(&mut self, count: u32) {
        let all = self.buckets.rows().flatten();
        let mut free: Vec<Spot> = all.filter(|&at| self.buckets[at] == Bucket::Untouched).collect();
        for _ in 0..free.len().min(count as usize) {
            let spot = take(&mut free, &mut self.stream);
            self.buckets[spot] = self.outright(spot);
            self.exchange_hits(spot);
        }
        self.waiting.retain(|&spot| self.buckets[spot] == Bucket::Hit);
    }

    /// A starting tile's bucket. They are dealt, not drawn, so a small city has its shares too.
    fn outright(&mut self, spot: Spot) -> Bucket {
        let share = if self.stream.chance(self.zoning) {
            let blur = Point::new(self.stream.within(BLUR), self.stream.within(BLUR));
            let at = self.buckets.point(spot) + blur;
            let row = at.y.div_euclid(DISTRICT);
            let column = (at.x + row * DISTRICT / 2).div_euclid(DISTRICT);
            self.districts.at(row.into()).at(column.into()).stream("share").share()
        } else {
            self.deal = (self.deal + GOLDEN).fract();
            self.deal
        };
        let City { low, middle, high, .. } = *self.params;
        let all = low + middle + high;
        pick(share, low / all, (low + middle) / all)
    }

    fn run(&mut self) {
        while !self.waiting.is_empty() {
            if self.waiting.len() < CROWD {
                let spot = take(&mut self.waiting, &mut self.stream);
                self.settle(spot);
                continue;
            }
            // Tiles that are far apart may as well take their turns in any order, and in this one
            // a large map stays in the cache.
            let draws = 0..self.waiting.len() / 8;
            let mut turns: Vec<_> =
                draws.map(|_| take(&mut self.waiting, &mut self.stream)).collect();
            turns.sort_by_key(|&spot| spot as usize / CROWD);
            turns.into_iter().for_each(|spot| self.settle(spot));
        }
    }

    #[inline]
    fn settle(&mut self, spot: Spot) {
        let [low, middle, high] = self.exchange_hits(spot).counts();
        self.buckets[spot] = pick(self.stream.below(low + middle + high), low, low + middle);
    }

    /// Marks the tiles within reach of `spot` as hit, and sums the hits that it has had from them.
    /// Summing when a tile's turn comes takes a byte a tile, where three running sums take eight.
    #[inline]
    fn exchange_hits(&mut self, spot: Spot) -> Tally {
        let mut tally = Tally::default();
        for &(step, weight) in &self.hits {
            let other = spot.wrapping_add_signed(step);
            let bucket = &mut self.buckets[other];
            tally.add(*bucket, weight);
            if *bucket == Bucket::Untouched {
                *bucket = Bucket::Hit;
                self.waiting.push(other);
            }
        }
        tally
    }
}

#[inline]
fn pick<T: PartialOrd>(draw: T, middle_from: T, high_from: T) -> Bucket {
    let place = usize::from(draw >= middle_from) + usize::from(draw >= high_from);
    [Bucket::Low, Bucket::Middle, Bucket::High][place]
}
