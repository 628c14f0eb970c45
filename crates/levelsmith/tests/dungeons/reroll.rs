//! Dungeons that are rolled again: what is kept is equal tile for tile, and the rest is not.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use levelsmith::dungeon::{Graph, Original, Shape, Style};
use levelsmith::formats::{self, Format, Options};
use levelsmith::level::atlas::{Area, Role, Theme};
use levelsmith::level::{Atlas, Entity, EntityKind, Place};
use levelsmith::prelude::*;
use levelsmith::template::Templates;
use serde_json::Value;

use crate::drawn::assert_repeatable;
use crate::drawn::survey::{Survey, covered};

fn atlas(level: &Level) -> &Atlas {
    level.atlas.as_ref().unwrap()
}

/// The tiles of an area's rooms; in a schematic, with the walls and doorways around them.
fn tiles(atlas: &Atlas, area: &Area) -> Vec<Place> {
    let (size, rim) = atlas
        .room_size
        .map_or((Size::new(3, 3), Point::new(1, 1)), |size| (size, Point::new(0, 0)));
    let room = |&room: &Place| {
        size.points().map(move |tile| Place::new(atlas.corner(room) - rim + tile, room.floor))
    };
    area.rooms.iter().flat_map(room).collect()
}

/// All that lies on some tiles: their kinds, their looks, and the entities that touch them.
fn contents(level: &Level, tiles: &[Place]) -> (Vec<(char, Option<u8>)>, Vec<String>) {
    let ground = |tile: &Place| {
        let floor = &level.floors()[tile.floor as usize];
        let kind = &level.legend()[usize::from(floor.tiles.get(tile.point()).unwrap())];
        (kind.symbol, floor.looks(tile.y as u32).map(|row| row[tile.x as usize]))
    };
    let is_on = |entity: &&Entity| covered(entity).iter().any(|tile| tiles.contains(tile));
    let mut entities: Vec<_> =
        level.entities.iter().filter(is_on).map(|entity| format!("{entity:?}")).collect();
    entities.sort();
    (tiles.iter().map(ground).collect(), entities)
}

/// How many there are of each lock, key, switch and link.
fn census(level: &Level) -> BTreeMap<String, u32> {
    let mut census = BTreeMap::new();
    for entity in level.entities.iter().filter(|entity| entity.kind.name() != "treasure") {
        let kind = match &entity.kind {
            EntityKind::Door(door) => {
                format!("{:?} {:?} {}", door.needs, door.when, door.only.is_some())
            }
            EntityKind::Link { to } => format!("link {} {}", entity.floor, to.floor),
            kind => format!("{kind:?}"),
        };
        *census.entry(kind).or_default() += 1;
    }
    census
}

/// Rolls `old` again, and holds the result to all that is promised.
#[track_caller]
fn reroll(old: &Level, keep: &[u32], seed: u64) -> Level {
    let new = Dungeon::default().from(old).keep(keep).generate(seed).unwrap();
    let (before, after) = (atlas(old), atlas(&new));
    assert_eq!(
        (after.grid, after.room_size, after.areas.len()),
        (before.grid, before.room_size, before.areas.len())
    );
    for &area in keep {
        let tiles = tiles(before, &before.areas[area as usize]);
        assert_eq!(after.areas[area as usize], before.areas[area as usize]);
        assert_eq!(contents(&new, &tiles), contents(old, &tiles), "area {area}, seed {seed}");
    }
    assert_eq!(census(&new), census(old));
    assert_eq!(check(&new).verdict, Verdict::Proved);
    // Only a level whose atlas agrees with its tiles can be rolled in turn.
    Dungeon::default().from(&new).plan().unwrap();
    new
}

/// The share of the areas outside `keep` that lie on other cells.
fn moved_share(old: &Level, new: &Level, keep: &[u32]) -> f64 {
    let cells = |area: &Area| {
        area.rooms.iter().map(|room| (room.floor, room.x, room.y)).collect::<BTreeSet<_>>()
    };
    let pairs = (0..)
        .zip(atlas(old).areas.iter().zip(&atlas(new).areas))
        .filter(|(area, _)| !keep.contains(area));
    let moved: Vec<_> = pairs.map(|(_, (old, new))| cells(old) != cells(new)).collect();
    moved.iter().filter(|&&is_moved| is_moved).count() as f64 / moved.len() as f64
}

fn assert_no_lock_is_pointless(survey: &Survey) {
    for &(from, to, door) in
        survey.crossings.iter().filter(|way| !survey.doors[way.2].needs.is_empty())
    {
        let free = survey.crossings.iter().filter(|way| {
            survey.doors[way.2].needs.is_empty() && survey.doors[way.2].when.is_none()
        });
        let free: Vec<_> =
            free.map(|way| (way.0, way.1)).chain(survey.links.iter().copied()).collect();
        let mut reached = BTreeSet::from([from]);
        while let Some(&(_, next)) =
            free.iter().find(|(a, b)| reached.contains(a) && !reached.contains(b))
        {
            reached.insert(next);
        }
        assert!(!reached.contains(&to), "door {door} can be walked round");
    }
}

/// Tries every order of play, taking each item on entering its region, and asserts that all
/// regions can still be reached from every state.
fn assert_thorough(level: &Level, survey: &Survey) {
    #[derive(Clone, Default, PartialEq, Eq, Hash)]
    struct State {
        region: usize,
        looted: BTreeSet<usize>,
        opened: BTreeSet<usize>,
        flipped: BTreeSet<String>,
    }
    let of_kind = |name| {
        level
            .entities
            .iter()
            .filter(move |entity| entity.kind.name() == name)
            .map(|entity| (survey.region(entity), &entity.kind))
    };
    let (items, switches): (Vec<_>, Vec<_>) =
        (of_kind("item").collect(), of_kind("switch").collect());
    let Some((region, EntityKind::Start { holds, .. })) = of_kind("start").next() else {
        panic!("no start")
    };
    let held = |state: &State, name: &String| {
        let found = items.iter().filter(|(region, kind)| {
            state.looted.contains(region)
                && matches!(kind, EntityKind::Item { item } if item == name)
        });
        let spent = state
            .opened
            .iter()
            .flat_map(|&door| &survey.doors[door].needs)
            .filter(|need| need.spends && need.item == *name);
        (found.count() + holds.iter().filter(|&item| item == name).count()) as u32
            - spent.map(|need| need.count.get()).sum::<u32>()
    };
    let enter = |state: &State, region: usize| {
        let mut next = State { region, ..state.clone() };
        next.looted.extend(items.iter().map(|item| item.0).filter(|&at| at == region));
        next
    };

    let mut states = vec![enter(&State::default(), region)];
    let (mut numbers, mut moves) = (HashMap::from([(states[0].clone(), 0)]), Vec::new());
    for number in 0.. {
        let Some(state) = states.get(number).cloned() else { break };
        let mut nexts: Vec<_> = survey
            .links
            .iter()
            .filter(|link| link.0 == state.region)
            .map(|link| enter(&state, link.1))
            .collect();
        for &(_, to, number) in survey.crossings.iter().filter(|way| way.0 == state.region) {
            let door = &survey.doors[number];
            let is_paid = state.opened.contains(&number)
                || door.needs.iter().all(|need| held(&state, &need.item) >= need.count.get());
            if is_paid
                && door
                    .when
                    .as_ref()
                    .is_none_or(|when| state.flipped.contains(&when.switch) == when.is)
            {
                let mut next = enter(&state, to);
                next.opened.extend(door.needs.iter().any(|need| need.spends).then_some(number));
                nexts.push(next);
            }
        }
        for (_, kind) in switches.iter().filter(|switch| switch.0 == state.region) {
            let EntityKind::Switch { switch } = kind else { continue };
            nexts.push(State {
                flipped: &state.flipped ^ &BTreeSet::from([switch.clone()]),
                ..state.clone()
            });
        }
        for next in nexts {
            let to = *numbers.entry(next.clone()).or_insert_with(|| {
                states.push(next);
                states.len() - 1
            });
            moves.push((number, to));
        }
    }
    let mut reach: Vec<u128> = states.iter().map(|state| 1 << state.region).collect();
    while moves.iter().rev().fold(false, |has_grown, &(from, to)| {
        let more = reach[to] & !reach[from];
        reach[from] |= more;
        has_grown || more != 0
    }) {}
    let exit = of_kind("goal").next().unwrap().0;
    for (state, reach) in states.iter().zip(reach).filter(|(state, _)| state.region != exit) {
        assert_eq!(
            reach.count_ones() as usize,
            survey.regions,
            "rooms are lost after opening {:?}",
            state.opened
        );
    }
}

fn crowded() -> Dungeon {
    let small = Dungeon::default()
        .size((8, 8))
        .areas(14)
        .rooms(1..=2)
        .small_keys(3)
        .colours(1)
        .fragments(2);
    small.loops(2).one_way(1).switches(1).floors(2).portals(1)
}

#[test]
fn any_choice_of_areas_is_kept_and_the_result_is_as_sound_as_a_new_dungeon() {
    let kinds = [
        Dungeon::default().size((12, 10)).areas(14),
        crowded(),
        Dungeon::default().size((4, 4)).areas(16).rooms(1),
        Dungeon::default().size((6, 6)).areas(3),
        Dungeon::default()
            .size((12, 12))
            .areas(12)
            .tools(2)
            .brought_tools(1)
            .entrances(2)
            .fights(2)
            .shape(Shape::Line),
    ];
    for (params, seed) in kinds.iter().flat_map(|params| (0..24).map(move |seed| (params, seed))) {
        let old = params.clone().interiors(seed % 3 == 0).generate(seed).unwrap();
        let (mut stream, share) =
            (Seed(seed).stream("keep"), [0.0, 0.15, 0.3, 0.6, 1.0][seed as usize % 5]);
        let keep: Vec<u32> =
            (0..atlas(&old).areas.len() as u32).filter(|_| stream.chance(share)).collect();
        let new = reroll(&old, &keep, seed + 100);
        let survey = Survey::of(&new);
        assert_no_lock_is_pointless(&survey);
        assert_thorough(&new, &survey);
        let depth = |role| {
            atlas(&new).areas.iter().filter(|area| area.role == role).map(|area| area.depth).max()
        };
        assert!(depth(Role::Plain) <= depth(Role::Boss));
        assert!(share < 1.0 || new.fingerprint() == old.fingerprint());
    }
}

#[test]
fn every_preset_can_be_rolled_again_and_again() {
    for preset in Dungeon::PRESETS {
        let mut level = (preset.params)().generate(5).unwrap();
        for seed in 0..3 {
            level = reroll(&level, &[seed as u32, 6, 9], seed);
        }
    }
}

#[test]
fn the_rest_really_changes() {
    let (keep, seeds) = ([0, 3, 4], 20);
    let (mut moved, mut adopted, mut keys, mut moved_keys, mut themes) = (0.0, 0, 0, 0, 0);
    for seed in 0..seeds {
        let old = Dungeon::default().size((14, 12)).areas(18).generate(seed).unwrap();
        let new = reroll(&old, &keep, 9);
        moved += moved_share(&old, &new, &keep);
        for (old, new) in atlas(&old).areas.iter().zip(&atlas(&new).areas) {
            adopted += u64::from(old.parent != new.parent);
            themes += u64::from(old.theme != new.theme);
        }
        let items = |level: &Level| -> Vec<_> {
            let area = |item: &Entity| {
                atlas(level)
                    .areas
                    .iter()
                    .position(|area| area.rooms.contains(&atlas(level).cell_of(item.place())))
            };
            level
                .entities
                .iter()
                .filter(|entity| entity.kind.name() == "item")
                .map(|item| (item.kind.clone(), area(item)))
                .collect()
        };
        let (before, after) = (items(&old), items(&new));
        keys += before.len();
        moved_keys += after.iter().filter(|item| !before.contains(item)).count();
    }
    let figures = format!("{moved} {adopted} {themes} {moved_keys} of {keys}");
    assert!(
        moved > 0.8 * seeds as f64
            && adopted > 3 * seeds
            && themes > 5 * seeds
            && 3 * moved_keys > keys,
        "{figures}"
    );
}

#[test]
fn a_thousand_areas_and_a_full_grid_change_too() {
    let cases = [
        (Dungeon::default().areas(1000), 0.8),
        (Dungeon::default().size((8, 8)).areas(64).rooms(1), 0.1),
    ];
    for (params, least) in cases {
        let old = params.interiors(false).generate(1).unwrap();
        let share = moved_share(&old, &reroll(&old, &[0, 17, 40], 2), &[0, 17, 40]);
        assert!(share > least, "{share}");
    }
}

#[test]
fn a_users_graph_stays_that_graph() {
    let abbey = include_str!("../../../../examples/sunken-abbey.dot");
    let crossed = "graph { a [label=s] e [label=t] {a b c} -- {d e f}; lone }";
    for (text, seed) in
        [abbey, crossed].into_iter().flat_map(|text| (0..4).map(move |seed| (text, seed)))
    {
        let params = Dungeon::default().graph(text.parse::<Graph>().unwrap());
        let old = params.interiors(seed % 2 == 0).generate(seed).unwrap();
        let new = reroll(&old, &[seed as u32], 9);
        let pairs =
            |level| atlas(level).connections.iter().map(|way| way.areas).collect::<Vec<_>>();
        assert_eq!((pairs(&new), &new.blocks["nodes"]), (pairs(&old), &old.blocks["nodes"]));
        assert_ne!(new.fingerprint(), old.fingerprint());
    }
}

#[test]
fn the_style_is_handed_down_unless_another_is_given() {
    let themes =
        |level: &Level| atlas(level).areas.iter().map(|area| area.theme).collect::<Vec<_>>();
    let old = Dungeon::default()
        .size((8, 8))
        .areas(8)
        .theme(Style::Cave)
        .room_size((9, 9))
        .generate(1)
        .unwrap();
    let grandchild = reroll(&reroll(&old, &[1], 2), &[2], 3);
    assert_eq!(themes(&grandchild), [Some(Theme::Cave); 8]);

    let castle =
        Dungeon::default().from(&grandchild).keep([0]).theme(Style::Castle).generate(4).unwrap();
    assert_eq!(themes(&castle)[..2], [Some(Theme::Cave), Some(Theme::Castle)]);
    assert_eq!(themes(&reroll(&castle, &[], 5)), [Some(Theme::Castle); 8]);

    let templates: Templates = include_str!("../../../../examples/rooms.txt").parse().unwrap();
    for seed in 0..4 {
        let old = Dungeon::default()
            .size((8, 8))
            .areas(8)
            .templates(templates.clone())
            .generate(seed)
            .unwrap();
        assert_eq!(
            themes(&reroll(&reroll(&old, &[1, 4], 2), &[0], 3)),
            [Some(Theme::Templates); 8]
        );
    }

    let plan = Dungeon::default().size((8, 8)).areas(8).interiors(false).generate(1).unwrap();
    let furnished =
        Dungeon::default().from(&plan).keep([2]).theme(Style::Castle).generate(2).unwrap();
    assert_eq!(atlas(&furnished).areas[2].rooms, atlas(&plan).areas[2].rooms);
    assert_eq!(themes(&furnished), [Some(Theme::Castle); 8]);
}

fn json(level: &Level) -> String {
    String::from_utf8(Format::Json.encode(level, Options::default()).unwrap()).unwrap()
}

#[test]
fn a_recipe_holds_its_original_but_no_earlier_one() {
    let mut level = crowded().theme(Style::Castle).generate(1).unwrap();
    let first = json(&level).len();
    for seed in 2..6 {
        let from_file = Dungeon::default()
            .from(json(&level).replace('\n', "\r\n").parse::<Original>().unwrap());
        level = reroll(&level, &[0, 5], seed);
        assert!(json(&from_file.keep([0, 5]).generate(seed).unwrap()) == json(&level));
        assert_repeatable(&level);
        assert!(json(&level).len() < 3 * first);
    }
}

fn edited(level: &Level, edit: impl FnOnce(&mut Value)) -> Level {
    let mut value = serde_json::from_str(&json(level)).unwrap();
    edit(&mut value);
    formats::read(value.to_string().as_bytes()).unwrap()
}

fn painted(level: &Level, tile: Point, symbol: &str) -> Level {
    edited(level, |value| {
        let Value::String(row) = &mut value["floors"][0]["tiles"][tile.y as usize] else {
            panic!("a row is text")
        };
        row.replace_range(tile.x as usize..=tile.x as usize, symbol);
    })
}

#[test]
fn a_users_own_touches_to_a_kept_room_stay() {
    let old = Dungeon::default().size((8, 8)).areas(8).generate(3).unwrap();
    let start = old.start().unwrap();
    let old = edited(&painted(&old, start + Point::new(1, 0), "."), |value| {
        value["legend"]["*"] = serde_json::json!({"name": "ice", "walkable": true});
        let lamp = serde_json::json!({"type": "lamp", "x": start.x, "y": start.y, "lit": true});
        value["entities"].as_array_mut().unwrap().push(lamp);
    });
    let new = reroll(&painted(&old, start, "*"), &[0], 4);
    assert_eq!(new.tile(start).unwrap().name, "ice");
}

#[test]
fn what_cannot_be_rolled_again_is_refused_with_the_reason() {
    #[track_caller]
    fn refuse(params: Dungeon, param: &str, words: &str) {
        let error = params.generate(1).unwrap_err();
        assert!(error.param() == Some(param) && error.message().contains(words), "{error:?}");
    }
    let from = |level: &Level| Dungeon::default().from(level);
    refuse(Dungeon::default().keep([1]), "keep", "none is given");
    refuse(from(&Cave::default().generate(1).unwrap()), "from", "no `dungeon` block");
    assert_eq!("{".parse::<Original>().unwrap_err().param(), Some("from"));

    for has_interiors in [true, false] {
        let old = Dungeon::default()
            .size((12, 12))
            .areas(8)
            .interiors(has_interiors)
            .generate(1)
            .unwrap();
        let change = |change: fn(&mut Level)| {
            let mut level = old.clone();
            change(&mut level);
            from(&level)
        };
        refuse(from(&old).keep([2, 8]), "keep", "there is no area 8");
        refuse(
            change(|level| {
                level.entities.retain(|it| it.kind != EntityKind::Item { item: "boss-key".into() })
            }),
            "from",
            "unbeatable",
        );
        refuse(change(|level| level.entities.retain(|it| !it.is_goal())), "from", "goal");
        refuse(
            change(|level| level.entities.retain(|it| it.kind.name() != "door")),
            "from",
            "no door",
        );
        refuse(change(|level| level.entities[0].at.x = 9999), "from", "outside");
        refuse(change(|level| level.atlas.as_mut().unwrap().areas.swap(2, 5)), "from", "disagree");
        refuse(
            change(|level| level.atlas.as_mut().unwrap().areas[3].depth = u32::MAX),
            "from",
            "area 3",
        );
        refuse(change(|level| level.atlas.as_mut().unwrap().grid.width += 1), "from", "disagree");
        refuse(
            change(|level| _ = level.atlas.as_mut().unwrap().connections.pop()),
            "from",
            "disagree",
        );
        refuse(
            from(&edited(&old, |it| it["dungeon"]["areas"][1]["role"] = "king".into())),
            "from",
            "`king`",
        );
        refuse(
            from(&edited(&old, |it| it["dungeon"]["grid"]["width"] = 3.into())),
            "from",
            "disagree",
        );
        let is_empty = |cell: &Point| {
            atlas(&old).areas.iter().all(|area| !area.rooms.contains(&Place::new(*cell, 0)))
        };
        let outside =
            atlas(&old).corner(Place::new(atlas(&old).grid.points().find(is_empty).unwrap(), 0));
        refuse(from(&painted(&old, outside, ".")), "from", "disagree");
        if has_interiors {
            refuse(from(&old).keep([1]).room_size((9, 9)), "room_size", "the kept rooms are 15x11");
        }
    }
}
