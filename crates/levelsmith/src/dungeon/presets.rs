use super::{Dungeon, Shape, Style, Win};
use crate::Preset;

pub(super) const ALL: &[Preset<Dungeon>] = &[
    Preset {
        name: "adventure",
        about: "Small keys, a coloured key and a boss, in mixed themes",
        params: Dungeon::default,
    },
    Preset {
        name: "keep",
        about: "A tight castle of single rooms, full of small locks and switches",
        params: || {
            let castle =
                Dungeon::default().size((7, 6)).areas(22..=26).rooms(1).theme(Style::Castle);
            castle.small_keys(5).switches(2).loops(4).boss_shuts(true)
        },
    },
    Preset {
        name: "tower",
        about: "Three small floors, with a piece of the boss key to find for each",
        params: || {
            let tower = Dungeon::default().size((5, 4)).floors(3).areas(18..=21).rooms(1..=2);
            tower.fragments(3).theme(Style::Castle).win(Win::Boss)
        },
    },
    Preset {
        name: "underworld",
        about: "Wide caves that open up tool by tool, with portals and drops",
        params: || {
            let caves = Dungeon::default().areas(22..=28).rooms(2..=6).shape(Shape::Free);
            let caves = caves.theme(Style::Cave).tools(4).small_keys(0).colours(0).detours(0.9);
            caves.portals(1).one_way(2)
        },
    },
    Preset {
        name: "necropolis",
        about: "A branching graveyard with two gates and a treasure to win",
        params: || {
            let yard = Dungeon::default().areas(14..=18).rooms(2..=4).shape(Shape::Rectangle);
            yard.theme(Style::Graveyard).branching(0.9).colours(3).entrances(2).win(Win::Treasure)
        },
    },
];
