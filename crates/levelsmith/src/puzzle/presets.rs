use super::{Fitness, Method, Puzzle, Rules, Selection};
use crate::Preset;

pub(super) const ALL: &[Preset<Puzzle>] = &[
    Preset {
        name: "walkways",
        about: "A long flat way that needs both functions in full",
        params: Puzzle::default,
    },
    Preset {
        name: "beginner",
        about: "A short way with one function to find",
        params: || Puzzle::default().slots([8, 4]).par(10..=12).decoys(1.0),
    },
    Preset {
        name: "terraces",
        about: "Stairs and drops, with only one best program",
        params: || Puzzle::default().height(5).unique(true),
    },
    Preset {
        name: "lanterns",
        about: "Lights to switch on, in few slots",
        params: || Puzzle::default().rules(Rules::Lights).slots([5, 4, 3]).par(9..=10).height(3),
    },
    Preset {
        name: "evolved",
        about: "Bred by a genetic algorithm that aims at an accepted level",
        params: || Puzzle::default().method(Method::Evolve),
    },
    Preset {
        name: "classic",
        about: "The genetic algorithm as it was published, which takes many runs",
        params: || {
            Puzzle::default()
                .method(Method::Evolve)
                .selection(Selection::Roulette)
                .fitness(Fitness::Published)
                .repair(0.0)
        },
    },
];
