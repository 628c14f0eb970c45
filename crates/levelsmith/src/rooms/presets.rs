use super::Method::Accretion;
use super::{Rooms, Shapes};
use crate::Preset;

pub(super) const ALL: &[Preset<Rooms>] = &[
    Preset { name: "cellars", about: "Plain rooms on short corridors", params: Rooms::default },
    Preset {
        name: "barracks",
        about: "Small rooms in close ranks",
        params: || Rooms::default().room_size(3..=7).min_cut(0.5).aspect(1.0).cell_fill(1.0),
    },
    Preset {
        name: "basilica",
        about: "A few great halls with pillars",
        params: || Rooms::default().room_size(7..=21).shapes(Shapes::Pillared).cell_fill(0.85),
    },
    Preset {
        name: "delve",
        about: "Rooms of every shape, grown one from another",
        params: || Rooms::default().method(Accretion),
    },
    Preset {
        name: "manor",
        about: "Room beside room with no corridors, and ways round",
        params: || {
            Rooms::default().method(Accretion).shapes(Shapes::Rectangle).corridors(0.0).loops(6)
        },
    },
    Preset {
        name: "rotundas",
        about: "Round chambers on long, branching corridors",
        params: || {
            let rooms = Rooms::default().method(Accretion).shapes(Shapes::Round).room_size(5..=11);
            rooms.corridors(1.0).corridor_length(7..=16).bends(0.6)
        },
    },
];
