use super::Method::{Aggregation, Diggers, Noise, Voronoi};
use super::{Cave, Pattern, Rule, Symmetry};
use crate::Preset;

pub(super) const ALL: &[Preset<Cave>] = &[
    Preset {
        name: "caverns",
        about: "Rounded chambers that run into each other",
        params: Cave::default,
    },
    Preset {
        name: "halls",
        about: "One great hall, broken by pillars of rock",
        params: || Cave::default().fill(0.58).death_limit(4).generations(3),
    },
    Preset {
        name: "grottoes",
        about: "Smooth rooms far apart, on winding tunnels",
        params: || Cave::default().fill(0.46).death_limit(4).generations(5),
    },
    Preset {
        name: "labyrinth",
        about: "Tight, twisting passages with thin walls",
        params: || Cave::default().fill(0.3).rule(maze()).generations(30).min_region(4),
    },
    Preset {
        name: "warren",
        about: "Ragged burrows that open into dens",
        params: || Cave::default().method(Diggers).fill(0.34).lifespan(28),
    },
    Preset {
        name: "mines",
        about: "Long, straight galleries that cross",
        params: || {
            Cave::default().method(Diggers).fill(0.26).momentum(0.88).turn_back(false).lifespan(60)
        },
    },
    Preset {
        name: "roots",
        about: "Branches that spread from one place and end blind",
        params: || Cave::default().method(Aggregation).brush(2).fill(0.33),
    },
    Preset {
        name: "lair",
        about: "A mirrored den, as for a boss",
        params: || {
            Cave::default()
                .method(Aggregation)
                .brush(3)
                .stickiness(0.4)
                .fill(0.4)
                .symmetry(Symmetry::Horizontal)
        },
    },
    Preset {
        name: "rivers",
        about: "Winding channels that part and meet",
        params: || Cave::default().method(Noise).pattern(Pattern::Veins).octaves(1).fill(0.38),
    },
    Preset {
        name: "strata",
        about: "Long, low galleries in layers, for a side view",
        params: || Cave::default().method(Noise).feature_size(6).aspect(3.5).octaves(2).fill(0.42),
    },
    Preset {
        name: "catacombs",
        about: "Chambers in a net of narrow passages",
        params: || Cave::default().method(Voronoi).chambers(0.25).border_width(1),
    },
    Preset {
        name: "hive",
        about: "Cell beside cell, with thin walls between them",
        params: || Cave::default().method(Voronoi).chambers(1.0),
    },
];

fn maze() -> Rule {
    "B3/S12345".parse().expect("a valid rule")
}
