use super::City;
use super::Paint::{Cool, Grimy, Pale, Warm};
use crate::Preset;

pub(super) const ALL: &[Preset<City>] = &[
    Preset { name: "midtown", about: "Blocks of every height", params: City::default },
    Preset {
        name: "downtown",
        about: "Towers along straight streets",
        params: || {
            let city = City::default().corners(0).straight(40..=80).lot(3..=5);
            city.low(0.1).middle(0.3).high(0.6).power_lines(12.0).paint(Cool)
        },
    },
    Preset {
        name: "old-town",
        about: "Narrow houses on crooked lanes",
        params: || {
            let city = City::default().straight(2..=5).walkers(1_000_000).lot(2..=3).paint(Warm);
            city.low(0.6).middle(0.4).high(0.0).low_upper(0.6).middle_upper(0.4).power_lines(5.0)
        },
    },
    Preset {
        name: "docks",
        about: "Long, low sheds with cluttered roofs, swept by search beams",
        params: || {
            let city = City::default().straight(12..=30).lot(4..=9).paint(Grimy).adornments(0.5);
            city.low(0.9).middle(0.1).high(0.0).low_upper(0.45).line_length(8..=14).beam(120)
        },
    },
    Preset {
        name: "spires",
        about: "Clusters of towers over low roofs, with long wires between them",
        params: || {
            let city = City::default().low(0.72).middle(0.0).high(0.28).low_upper(0.35).reach(1);
            city.high_upper(0.6).lot(2..=3).line_length(7..=20)
        },
    },
    Preset {
        name: "rookery",
        about: "Tenements with no alleys between them: the way is over the roofs",
        params: || {
            let city = City::default().walkers(0).paint(Pale).reach(3).lot(2..=3).adornments(0.5);
            city.low(0.2).middle(0.55).high(0.25).power_lines(16.0)
        },
    },
];
