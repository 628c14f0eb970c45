//! The stages of the methods that make a map in one pass through memory. Nothing can watch that
//! pass, so each stage is a run of its own, with less of the source or fewer generations.

use levelsmith_core::Mask;
use levelsmith_core::automaton::{Automaton, Start};

use super::{Noise, Smoothed, Source};
use crate::cave::stages::{Pass, Stage};
use crate::{Attempt, BitGrid};

/// The steps in which the cut rises through the noise.
const RISES: u32 = 8;

impl Smoothed {
    /// At most `room` stages, which is 4 or more. The last is the raw cave.
    pub fn retrace(&self, mask: Option<&Mask>, attempt: Attempt, room: u32) -> Vec<Stage> {
        let part = |source: Source| self.cropped(self.run(&source, 0, mask, attempt));
        let mut cave = self.run(&self.source, 0, mask, attempt);
        let start = self.cropped(cave.clone());
        let mut stages = match &self.source {
            Source::Random { fill } => {
                let caption = format!("Each cell starts as floor with a chance of {fill}.");
                vec![Stage::new(Pass::Field, caption, start)]
            }
            Source::Sketch(_) => vec![Stage::new(Pass::Field, "The sketch is the start.", start)],
            Source::Noise(noise) => {
                noise_stages(noise, room / 2, start, |noise| part(Source::Noise(noise)))
            }
            Source::Voronoi(voronoi) => {
                let rock =
                    mask.map_or_else(|| BitGrid::new(start.size()), |mask| mask.floor.clone());
                let chambers = part(Source::Voronoi(voronoi.without_passages()));
                vec![
                    Stage::new(Pass::Voronoi, "Scattered sites divide the rock into cells.", rock),
                    Stage::new(Pass::Voronoi, "Some cells are hollowed out as chambers.", chambers),
                    Stage::new(
                        Pass::Voronoi,
                        "Passages run along the borders of the others.",
                        start,
                    ),
                ]
            }
        };

        let (rule, last, mut done) = (self.rule, self.generations, 0);
        for generation in evenly(last, room - stages.len() as u32) {
            cave =
                Automaton { rule, generations: generation - done, mask }.run(Start::Drawn(&cave));
            done = generation;
            let caption = format!(
                "Generation {generation} of {last}: each cell follows its neighbours, by {rule}."
            );
            let stage = Stage::new(Pass::Smoothing, caption, self.cropped(cave.clone()));
            stages.push(stage.with("generation", generation.into()));
        }
        stages
    }

    /// The borders of all Voronoi cells, if it has such.
    pub fn diagram(&self, attempt: Attempt) -> Option<BitGrid> {
        let Source::Voronoi(voronoi) = &self.source else { return None };
        Some(self.cropped(self.run(&Source::Voronoi(voronoi.diagram()), 0, None, attempt)))
    }
}

/// At most `room` stages, which is 2 or more, that end in `whole`.
fn noise_stages(
    noise: &Noise,
    room: u32,
    whole: BitGrid,
    cut: impl Fn(Noise) -> BitGrid,
) -> Vec<Stage> {
    let last = noise.layer_count();
    let rises = evenly(RISES - 1, room / 2).map(|rise| {
        let floor = cut(noise.coarse(1).lowered(rise as f32 / RISES as f32));
        let caption = "A cut rises through smooth noise, and all below it is floor.";
        Stage::new(Pass::Noise, caption, floor).with("layers", 1)
    });
    let layers = evenly(last, room / 2).map(|layers| {
        let floor = if layers == last { whole.clone() } else { cut(noise.coarse(layers)) };
        let caption = match layers {
            1 => "The cut has reached its level.".into(),
            _ => {
                format!("Layer {layers} of {last}, twice as fine as the last, roughens the walls.")
            }
        };
        Stage::new(Pass::Noise, caption, floor).with("layers", layers.into())
    });
    rises.chain(layers).collect()
}

/// The numbers from 1 to `last`, or `most` of them that are evenly spread and end there.
fn evenly(last: u32, most: u32) -> impl Iterator<Item = u32> {
    let count = last.min(most);
    (1..=count).map(move |index| index * last / count)
}
