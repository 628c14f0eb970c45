use super::{Cave, Growth, Method, Pattern, Spawn, Symmetry};
use crate::Preset;

pub(super) const ALL: &[Preset<Cave>] = &[
    Preset {
        name: "caverns",
        about: "Rounded chambers and short tunnels: the defaults",
        params: Cave::default,
    },
    Preset {
        name: "halls",
        about: "One great hall with pillars of rock",
        params: || Cave::default().fill(0.62).death_limit(4).generations(3),
    },
    Preset {
        name: "grottoes",
        about: "Small, smooth rooms far apart, on winding tunnels",
        params: || Cave::default().fill(0.43).death_limit(4).generations(6),
    },
    Preset {
        name: "labyrinth",
        about: "Tight, twisting passages with thin walls",
        params: || {
            Cave::default()
                .fill(0.3)
                .rule("B3/S12345".parse::<super::Rule>().expect("a valid rule"))
                .generations(30)
                .min_region(4)
        },
    },
    Preset {
        name: "warren",
        about: "Burrows that open into dens",
        params: || {
            Cave::default().method(Method::Diggers).fill(0.36).momentum(0.25).spawn(Spawn::Floor)
        },
    },
    Preset {
        name: "mines",
        about: "Long, straight galleries that cross",
        params: || Cave::default().method(Method::Diggers).fill(0.26).momentum(0.88).lifespan(60),
    },
    Preset {
        name: "roots",
        about: "Branches that spread from one place and end blind",
        params: || Cave::default().method(Method::Aggregation).brush(2).fill(0.33),
    },
    Preset {
        name: "lair",
        about: "A mirrored den, as for a boss",
        params: || {
            Cave::default()
                .method(Method::Aggregation)
                .brush(3)
                .stickiness(0.4)
                .fill(0.4)
                .symmetry(Symmetry::Horizontal)
        },
    },
    Preset {
        name: "shafts",
        about: "Cracks that run down from the surface, for a side view",
        params: || {
            Cave::default().method(Method::Aggregation).growth(Growth::Top).brush(2).fill(0.33)
        },
    },
    Preset {
        name: "rivers",
        about: "Winding channels that part and meet",
        params: || {
            Cave::default()
                .method(Method::Noise)
                .pattern(Pattern::Veins)
                .feature_size(18)
                .octaves(2)
                .roughness(0.3)
                .fill(0.36)
        },
    },
    Preset {
        name: "strata",
        about: "Long, low galleries in layers, for a side view",
        params: || {
            Cave::default().method(Method::Noise).feature_size(6).aspect(3.5).octaves(2).fill(0.42)
        },
    },
    Preset {
        name: "catacombs",
        about: "Chambers in a net of passages",
        params: || Cave::default().method(Method::Voronoi),
    },
];
