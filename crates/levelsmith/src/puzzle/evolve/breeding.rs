//! From one generation to the next: elites, selection, crossover, mutation and repair.

use levelsmith_core::Stream;

use super::Breeder;
use super::genome::Expression;
use crate::puzzle::{Crossover, Selection};

const TOURNAMENT: u32 = 3;

pub(super) fn breed(
    breeder: &Breeder,
    parents: &[u8],
    scores: &[f64],
    children: &mut [u8],
    scratch: &mut Expression,
    stream: &mut Stream,
) {
    let (params, plan, length) = (&breeder.params, &breeder.plan, breeder.plan.length());
    let parent = |number: usize| &parents[number * length..][..length];
    let (elites, others) = children.split_at_mut(params.elites as usize * length);
    let mut ranking: Vec<usize> = (0..scores.len()).collect();
    let better_first = |a: &usize, b: &usize| scores[*b].total_cmp(&scores[*a]).then(a.cmp(b));
    let (best, ..) = ranking.select_nth_unstable_by(params.elites as usize, better_first);
    best.sort_unstable_by(better_first);
    elites
        .chunks_mut(length)
        .zip(best)
        .for_each(|(child, &mut number)| child.copy_from_slice(parent(number)));

    let add = |sum: &mut f64, score: &f64| {
        *sum += score;
        Some(*sum)
    };
    let wheel: Vec<f64> = scores.iter().scan(0.0, add).collect();
    let select = |stream: &mut Stream| match params.selection {
        Selection::Roulette => {
            let stop = stream.share() * wheel[wheel.len() - 1];
            wheel[..wheel.len() - 1].partition_point(|&sum| sum <= stop)
        }
        Selection::Tournament => {
            let entrants = (0..params.tournament.unwrap_or(TOURNAMENT))
                .map(|_| stream.below(scores.len() as u32) as usize);
            entrants
                .max_by(|&a, &b| scores[a].total_cmp(&scores[b]))
                .expect("a tournament has an entrant")
        }
    };
    for child in others.chunks_mut(length) {
        let [mother, father] = [select(stream), select(stream)].map(parent);
        child.copy_from_slice(mother);
        for part in &plan.parts {
            let mut cut = || part.start + stream.below(part.len() as u32 + 1) as usize;
            let (a, b) =
                (cut(), if params.crossover == Crossover::TwoPoint { cut() } else { part.end });
            child[a.min(b)..a.max(b)].copy_from_slice(&father[a.min(b)..a.max(b)]);
        }
    }

    // The gaps between mutations are drawn, not a chance for each gene.
    let (rate, mut place) = (libm::log1p(-params.mutation), 0usize);
    while rate < 0.0 && place < others.len() {
        place = place.saturating_add((libm::log(1.0 - stream.share()) / rate) as usize);
        let Some(gene) = others.get_mut(place) else { break };
        *gene = plan.draw(place % length, stream);
        place += 1;
    }
    for child in
        others.chunks_mut(length).filter(|_| params.repair > 0.0 && stream.chance(params.repair))
    {
        scratch.repair(child, plan);
    }
}
