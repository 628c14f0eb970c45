use crate::sight::Views;
use crate::{Arena, Pose, Tile};

/// A time that never comes.
pub const NEVER: u64 = u64::MAX;

/// When each tile is seen by the patrols: a bit for each step of their period.
#[derive(Clone)]
pub struct Watch {
    /// For each tile, where its words begin. Those at 0 stay clear.
    starts: Vec<u32>,
    bits: Vec<u64>,
    steps: u64,
    stroll: u64,
}

impl Watch {
    pub fn new(arena: &Arena, steps: u32) -> Self {
        let (starts, bits) =
            (vec![0; arena.surface().tiles().len()], vec![0; steps.div_ceil(64) as usize]);
        Self { starts, bits, steps: steps.into(), stroll: arena.rules().stroll.into() }
    }

    /// Adds a guard, and says how much work that was.
    pub fn add(&mut self, arena: &Arena, views: &mut Views, round: &[Pose]) -> u64 {
        let (words, mut work) = (self.steps.div_ceil(64) as usize, 0);
        for (step, &pose) in round.iter().cycle().take(self.steps as usize).enumerate() {
            let view = views.of(arena, pose);
            work += view.len() as u64;
            for &tile in view {
                let start = &mut self.starts[tile as usize];
                if *start == 0 {
                    *start = self.bits.len() as u32;
                    self.bits.resize(self.bits.len() + words, 0);
                    work += 64 * words as u64;
                }
                self.bits[*start as usize + step / 64] |= 1 << (step % 64);
            }
        }
        work
    }

    /// The time after which all repeats.
    pub fn period(&self) -> u64 {
        self.steps * self.stroll
    }

    /// The first spell from `time` on in which `tile` is unseen: its beginning, and the moment after its end.
    #[inline(always)]
    pub fn lull(&self, tile: Tile, time: u64) -> Option<(u64, u64)> {
        let start = self.starts[tile as usize] as usize;
        if start == 0 {
            return Some((time, NEVER));
        }
        let clear = self.next(start, time / self.stroll, u64::MAX)?;
        let seen = self.next(start, clear, 0).expect("the tile is seen at some step");
        Some((time.max(clear * self.stroll), seen * self.stroll))
    }

    /// The first step from `from` on whose bit differs from those of `unlike`.
    #[inline(always)]
    fn next(&self, start: usize, from: u64, unlike: u64) -> Option<u64> {
        let (mut step, mut phase) = (from, from % self.steps);
        while step < from + self.steps {
            let span = (64 - phase % 64).min(self.steps - phase);
            let alike = u64::from(
                ((self.bits[start + phase as usize / 64] ^ unlike) >> (phase % 64))
                    .trailing_zeros(),
            );
            if alike < span {
                return Some(step + alike);
            }
            step += span;
            phase = if phase + span == self.steps { 0 } else { phase + span };
        }
        None
    }
}
