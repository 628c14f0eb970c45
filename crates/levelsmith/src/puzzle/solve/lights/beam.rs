//! Writes programs a command at a time, and keeps those that have come nearest to winning. What
//! repeats itself gets further for its length, so this compresses the short routes.

use rayon::prelude::*;

use super::course::{Course, FAR};
use super::machine::{CLOSE, Machine, Status, Token, each};
use crate::puzzle::Program;
use crate::puzzle::solve::Effort;

/// The programs that one thread extends at a time.
const SHARE: usize = 1 << 10;

/// The most programs that are kept of all lengths together.
const MAX_KEPT: usize = 1 << 25;

/// A program: one of the layer before, then so many ends of functions, and a command.
#[derive(Clone, Copy)]
struct Sprig {
    parent: u32,
    closes: u8,
    token: Token,
}

/// Less is better: the commands still to go, and then by signature.
type Rank = u64;

/// A winning program shorter than `to_beat`, if the beam finds one before the effort runs out.
pub(super) fn search(
    course: &Course<'_>,
    width: usize,
    to_beat: u32,
    effort: &Effort<'_>,
) -> Option<Program> {
    let longest = to_beat - 1;
    let mut layers: Vec<Vec<Sprig>> = Vec::new();
    while layers.len() < longest as usize && layers.len() * width < MAX_KEPT {
        let count = layers.last().map_or(1, Vec::len);
        let extend = |first: usize| {
            let mut growth = Growth {
                course,
                machine: Machine::new(course, longest),
                longest,
                sprigs: Vec::new(),
                winner: None,
            };
            growth.extend_all(&layers, first..count.min(first + SHARE));
            let work = growth.machine.work + 60 * growth.sprigs.len() as u64;
            effort.allows(work).then_some((growth.sprigs, growth.winner))
        };
        let shares: Vec<usize> = (0..count).step_by(SHARE).collect();
        let grown: Option<Vec<_>> = if count > SHARE {
            shares.into_par_iter().map(extend).collect()
        } else {
            shares.into_iter().map(extend).collect()
        };
        let mut sprigs = Vec::new();
        for (more, winner) in grown? {
            if winner.is_some() {
                return winner;
            }
            sprigs.extend(more);
        }
        layers.push(Some(select(sprigs, width)).filter(|layer| !layer.is_empty())?);
    }
    None
}

/// The best that differ, in the order of their parents.
fn select(mut sprigs: Vec<(Rank, Sprig)>, width: usize) -> Vec<Sprig> {
    let order = |sprig: &Sprig| (sprig.parent, sprig.closes, sprig.token);
    if sprigs.len() > 2 * width {
        sprigs.select_nth_unstable_by_key(2 * width, |(rank, sprig)| (*rank, order(sprig)));
        sprigs.truncate(2 * width);
    }
    sprigs.par_sort_unstable_by_key(|(rank, sprig)| (*rank, order(sprig)));
    sprigs.dedup_by_key(|(rank, _)| *rank);
    let mut kept: Vec<Sprig> = sprigs.into_iter().take(width).map(|(_, sprig)| sprig).collect();
    kept.par_sort_unstable_by_key(order);
    kept
}

struct Growth<'a> {
    course: &'a Course<'a>,
    machine: Machine<'a>,
    longest: u32,
    sprigs: Vec<(Rank, Sprig)>,
    winner: Option<Program>,
}

impl Growth<'_> {
    /// Neighbours share their beginnings, so only what differs is unwritten and written again.
    fn extend_all(&mut self, layers: &[Vec<Sprig>], members: std::ops::Range<usize>) {
        let (mut written, mut undos) = (vec![u32::MAX; layers.len()], Vec::new());
        for member in members {
            let (mut depth, mut index) = (layers.len(), member as u32);
            while depth > 0 && written[depth - 1] != index {
                depth -= 1;
                written[depth] = index;
                index = layers[depth][index as usize].parent;
            }
            while let Some((_, undo)) = undos.pop_if(|(layer, _)| *layer >= depth) {
                self.machine.undo(undo);
            }
            for layer in depth..layers.len() {
                let Sprig { closes, token, .. } = layers[layer][written[layer] as usize];
                let tokens = std::iter::repeat_n(CLOSE, closes.into()).chain([token]);
                undos.extend(tokens.map(|token| (layer, self.machine.write(token).1)));
            }
            self.extend(member as u32, 0);
        }
    }

    fn extend(&mut self, parent: u32, closes: u8) {
        for token in each(self.machine.options(self.longest - self.machine.head.length)) {
            let (status, undo) = self.machine.write(token);
            let head = self.machine.head;
            match status {
                Status::Going if token == CLOSE => self.extend(parent, closes + 1),
                Status::Going if head.length < self.longest => {
                    let remaining = self.course.remaining(head.pose, head.lit);
                    let rank = u64::from(remaining) << 48 | self.machine.signature() >> 16;
                    self.sprigs.extend(
                        (remaining != FAR).then_some((rank, Sprig { parent, closes, token })),
                    );
                }
                Status::Won if self.winner.is_none() => self.winner = self.machine.program(),
                _ => {}
            }
            self.machine.undo(undo);
        }
    }
}
