//! False ways. Each is made of the true way's own strides, so that it looks as meant as that does.

use levelsmith_core::Stream;

use super::site::{Site, Stride};
use crate::Point;
use crate::puzzle::Cube;

/// At an `amount` of 1 there is a decoy for so many steps.
const STEPS_A_DECOY: f64 = 3.5;

pub(super) fn add(site: &mut Site, amount: f64, stream: &mut Stream) {
    let strides: Vec<Stride> = site
        .way
        .windows(2)
        .map(|pair| (pair[1].at - pair[0].at, pair[1].height - pair[0].height))
        .collect();
    let wanted = (amount * strides.len() as f64 / STEPS_A_DECOY + stream.share()) as u32;
    let mut added = 0;
    for _ in 0..10 * wanted {
        let fork = stream.below(strides.len() as u32) as usize;
        let (behind, ahead) = strides.split_at(fork);
        let length = 2 + stream.below(4) as usize;
        let is_laid = match stream.below(4) {
            // The way ahead in a mirror: the wrong turn.
            0 | 1 => {
                let axis = behind.last().map_or(Point::new(0, -1), |stride| stride.0);
                let mirrored = |&(step, rise): &Stride| {
                    (if step == axis || step == axis * -1 { step } else { step * -1 }, rise)
                };
                branch(site, fork, ahead.iter().take(length).map(mirrored))
            }
            // The way behind once more: a call too many.
            2 => branch(site, fork, behind[fork.saturating_sub(length)..].iter().copied()),
            // The way ahead backward, which ends where that does: a ring with two sides to choose from.
            _ => (4..=ahead.len().min(length + 5)).rev().any(|end| ring(site, fork, &ahead[..end])),
        };
        added += u32::from(is_laid);
        if added == wanted {
            break;
        }
    }
}

fn stride_from(cube: Cube, (step, rise): Stride) -> Cube {
    Cube { at: cube.at + step, height: cube.height + rise, is_target: false }
}

/// Follows `strides` from a cube of the way for as long as there is room. A stump is taken up again.
fn branch(site: &mut Site, fork: usize, strides: impl Iterator<Item = Stride>) -> bool {
    let (before, mut here) = (site.count(), site.way[fork]);
    for stride in strides {
        let next = stride_from(here, stride);
        match site.cube_at(next.at) {
            Some(old) if site.count() == before && !old.is_target => here = old,
            None if site.add(next, 1).is_some() => here = next,
            _ => break,
        }
    }
    let is_long_enough = site.count() >= before + 2;
    site.truncate(if is_long_enough { site.count() } else { before });
    is_long_enough
}

fn ring(site: &mut Site, fork: usize, strides: &[Stride]) -> bool {
    let (before, mut here) = (site.count(), site.way[fork]);
    let is_laid = (1..strides.len()).rev().all(|index| {
        here = stride_from(here, strides[index]);
        site.cube_at(here.at).is_none() && site.add(here, if index == 1 { 2 } else { 1 }).is_some()
    });
    site.truncate(if is_laid { site.count() } else { before });
    is_laid
}
