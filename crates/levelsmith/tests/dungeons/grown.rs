//! Grown dungeons have what was asked for, and cannot trap the player.

use std::collections::{BTreeMap, HashSet};

use levelsmith::dungeon::{Shape, Win};
use levelsmith::level::atlas::{Conduit, Purpose, Role};
use levelsmith::level::{Door, Entity, EntityKind, Item, Place};
use levelsmith::prelude::*;
use levelsmith::{Direction, ErrorKind};
use levelsmith_core::Stream;
use rayon::prelude::*;

use crate::plain::Game;
use crate::{replay, trials};

fn layouts() -> Dungeon {
    Dungeon::default().interiors(false)
}

fn doors(level: &Level) -> impl Iterator<Item = (&Entity, &Door)> {
    level.entities.iter().filter_map(|entity| {
        if let EntityKind::Door(door) = &entity.kind { Some((entity, door)) } else { None }
    })
}

fn items(level: &Level) -> impl Iterator<Item = Item> {
    level.entities.iter().filter_map(|entity| {
        if let EntityKind::Item { item } = &entity.kind { Item::named(item) } else { None }
    })
}

fn random_params(stream: &mut Stream) -> Dungeon {
    let scale = [4, 8, 8, 14, 14, 30, 80][stream.below(7) as usize];
    let mut params = layouts().interiors(scale < 30 && stream.chance(0.03));
    let mut maybe = |chance: f64, end: u32| stream.chance(chance).then(|| stream.below(end));
    let few = 2 + scale / 4;
    params.areas = maybe(0.85, scale).map(|least| (3 + least..=3 + least + least % 3).into());
    params.rooms = maybe(0.6, 12).map(|both| (1 + both % 3..=1 + both % 3 + both / 3).into());
    params.size = maybe(0.4, 100).map(|both| Size::new(few + both % 10, 1 + both / 10));
    params.floors = maybe(0.25, 3).map(|floors| floors + 1);
    [params.small_keys, params.unique_keys, params.colours, params.fights, params.loops] =
        [0.5, 0.3, 0.4, 0.2, 0.5].map(|chance| maybe(chance, few));
    [params.tools, params.fragments, params.switches, params.one_way, params.portals] =
        [0.3; 5].map(|chance| maybe(chance, few).unwrap_or(0));
    params.brought_tools = maybe(0.5, params.tools + 1).unwrap_or(0);
    params.entrances = 1 + maybe(0.15, 3).unwrap_or(0);
    params.loop_span = maybe(0.3, 9).unwrap_or(3);
    params.shape = Shape::ALL[maybe(0.4, 4).unwrap_or(0) as usize];
    params.win = Win::ALL[maybe(0.4, 3).unwrap_or(0) as usize];
    (params.boss_shuts, params.branching, params.detours) =
        (stream.chance(0.25), stream.share(), stream.share());
    params
}

/// Counts what the entities hold, not what the atlas says.
fn assert_delivered(params: &Dungeon, level: &Level) {
    let count = |pick: fn(Item) -> bool| items(level).filter(|&item| pick(item)).count() as u32;
    let needed = |pick: fn(Item) -> bool| {
        let needs =
            doors(level).flat_map(|door| &door.1.needs).filter_map(|need| Item::named(&need.item));
        needs.filter(|&item| pick(item)).collect::<Vec<_>>()
    };
    let kinds = |pick| needed(pick).into_iter().collect::<HashSet<_>>().len() as u32;
    let small = |item| item == Item::SmallKey;
    assert_eq!(needed(small).len() as u32, count(small));
    let links = |is_stairs: bool| {
        let is_link = |entity: &&Entity| matches!(entity.kind, EntityKind::Link { to } if (to.floor != entity.floor) == is_stairs);
        level.entities.iter().filter(is_link).count() as u32 / 2
    };
    let barriers: HashSet<_> = doors(level)
        .filter_map(|door| door.1.when.as_ref())
        .map(|when| (&when.switch, when.is))
        .collect();
    let areas = level.atlas.as_ref().unwrap().areas.len() as u32;
    let second_doors = doors(level).count() as u32 + links(true) + 1 - areas;
    let pairs = [
        (params.small_keys, count(small)),
        (params.unique_keys, kinds(|item| matches!(item, Item::UniqueKey(_)))),
        (params.colours, kinds(|item| matches!(item, Item::ColouredKey(_)))),
        (Some(params.tools), kinds(|item| matches!(item, Item::Tool(_)))),
        (Some(params.tools - params.brought_tools), count(|item| matches!(item, Item::Tool(_)))),
        (
            Some(params.fragments.max(1)),
            count(|item| matches!(item, Item::BossKey | Item::Fragment)),
        ),
        (Some(3), count(|item| matches!(item, Item::Map | Item::Compass | Item::Boss))),
        (Some(2 * params.switches), barriers.len() as u32),
        (
            Some(params.one_way + u32::from(params.boss_shuts)),
            doors(level).filter(|door| door.1.only.is_some()).count() as u32,
        ),
        (params.loops, second_doors - params.one_way),
        (Some(params.portals), links(false)),
        (Some(params.floors.unwrap_or(1)), links(true) + 1),
        (Some(params.floors.unwrap_or(1)), level.floors().len() as u32),
        (
            Some(params.entrances),
            level.entities.iter().filter(|entity| entity.is_start()).count() as u32,
        ),
    ];
    assert!(
        pairs.iter().all(|&(asked, found)| asked.is_none_or(|asked| asked == found)),
        "{pairs:?}"
    );
    assert!(params.fights.unwrap_or(0) <= count(|item| matches!(item, Item::Enemies(_))));
    assert!(params.areas.is_none_or(|span| span.contains(areas)));
}

/// For each node of a schematic, one that stands for all that it is joined to without passing a door that `parts`.
fn zones(level: &Level, game: &Game, parts: impl Fn(&Door) -> bool, with_links: bool) -> Vec<u32> {
    let shut: HashSet<Place> =
        doors(level).filter(|door| parts(door.1)).map(|door| door.0.place()).collect();
    let link = |entity: &Entity| {
        if let EntityKind::Link { to } = entity.kind { Some((entity.place(), to)) } else { None }
    };
    let links: Vec<_> = level.entities.iter().filter(|_| with_links).filter_map(link).collect();
    let mut zones = vec![u32::MAX; game.nodes.len()];
    for (&first, &zone) in &game.nodes {
        let mut stack = vec![first];
        while let Some(tile) = stack.pop() {
            let Some(&node) =
                game.nodes.get(&tile).filter(|&&node| zones[node as usize] == u32::MAX)
            else {
                continue;
            };
            if !shut.contains(&tile) {
                zones[node as usize] = zone;
                stack.extend(Direction::ALL.map(|side| tile.step(side)));
                stack.extend(links.iter().filter(|link| link.0 == tile).map(|link| link.1));
            }
        }
    }
    zones
}

/// Holds a schematic's atlas to its tiles, and the layout to the rules of its making.
fn assert_well_laid(params: &Dungeon, level: &Level, game: &Game) {
    let atlas = level.atlas.as_ref().unwrap();
    let node = |room: Place| game.nodes[&Place::new(atlas.corner(room), room.floor)] as usize;
    let (by_doors, by_locks) = (
        zones(level, game, |_| true, false),
        zones(level, game, |door| !door.needs.is_empty(), true),
    );
    let stocked: HashSet<_> =
        level.entities.iter().map(|entity| game.nodes[&entity.place()] as usize).collect();
    let mut seen = HashSet::new();
    let boss = atlas.areas.iter().find(|area| area.role == Role::Boss).unwrap();
    for (number, area) in (0..).zip(&atlas.areas) {
        let zones: HashSet<u32> = area.rooms.iter().map(|&room| by_doors[node(room)]).collect();
        assert!(zones.len() == 1 && zones.iter().all(|&zone| seen.insert(zone)));
        let span = if area.role == Role::Plain {
            params.rooms.unwrap_or((1..=4).into())
        } else {
            1.into()
        };
        assert!(span.contains(area.rooms.len() as u32));
        let side =
            |along: fn(&Place) -> i32| area.rooms.iter().map(along).collect::<HashSet<_>>().len();
        let (width, height) = (side(|room| room.x), side(|room| room.y));
        assert!(params.shape != Shape::Line || width.min(height) == 1);
        assert!(params.shape != Shape::Rectangle || width * height == area.rooms.len());
        assert!(area.depth <= boss.depth + u32::from(area.role == Role::Exit));
        let holds = area.rooms.iter().any(|&room| stocked.contains(&node(room)));
        assert!(holds || atlas.areas.iter().any(|other| other.parent == Some(number)));
    }
    for (entity, _) in doors(level).filter(|door| !door.1.needs.is_empty()) {
        let sides =
            Direction::ALL.iter().filter_map(|&side| game.nodes.get(&entity.place().step(side)));
        assert_eq!(
            sides.map(|&node| by_locks[node as usize]).collect::<HashSet<_>>().len(),
            2,
            "a pointless lock at {}",
            entity.place()
        );
    }
    for way in atlas
        .connections
        .iter()
        .filter(|way| way.purpose == Purpose::Loop && way.kind == Conduit::Door)
    {
        let [a, b] = way.areas.map(|area| atlas.areas[area as usize].depth);
        assert!(a.abs_diff(b) <= params.loop_span);
    }
}

/// Whether it is small enough for the plain search, which must then find it safe and thorough.
fn passes_plain_search(params: &Dungeon, level: &Level, game: &Game) -> bool {
    let atlas = level.atlas.as_ref().unwrap();
    let Some(space) = game.is_small().then(|| game.explore(0, game.first(0), 5000)).flatten()
    else {
        return false;
    };
    assert_eq!(game.judge(usize::MAX), Some(Verdict::Proved));
    let rooms = |pick: fn(Role) -> bool| {
        atlas.areas.iter().filter(move |area| pick(area.role)).map(|area| area.rooms[0])
    };
    let lair: Vec<Place> = rooms(|role| matches!(role, Role::Boss | Role::Exit)).collect();
    let mut is_over = game.goals.clone();
    for (&tile, &node) in &game.nodes {
        let is_near = |room: &Place| {
            room.floor == tile.floor && atlas.corner(*room).steps_to(tile.point()) <= 1
        };
        is_over[node as usize] |= params.boss_shuts && lair.iter().any(is_near);
    }
    for room in rooms(|_| true).filter(|_| atlas.room_size.is_none()) {
        let target = game.nodes[&Place::new(atlas.corner(room), room.floor)];
        let leads = space.leads_to(|state| state.node == target);
        assert!(
            space
                .states
                .iter()
                .zip(leads)
                .all(|(state, leads)| leads || is_over[state.node as usize])
        );
    }
    true
}

#[test]
fn random_settings_give_what_they_ask_for_or_a_refusal() {
    let (total, mut outcomes) = (trials(2000), BTreeMap::<String, u64>::new());
    let try_seed = |seed: u64| {
        let params = random_params(&mut Seed(seed).stream("params"));
        let outcome = std::panic::catch_unwind(|| match params.generate(seed) {
            Ok(level) => {
                let (report, game) = (check(&level), Game::of_level(&level));
                assert!(report.thorough && !report.message.contains("block"), "{report}");
                assert_delivered(&params, &level);
                if !params.interiors {
                    assert_well_laid(&params, &level, &game);
                }
                if game.is_small() && game.nodes.len() < 300 {
                    replay::in_level(&level, &game, &report);
                }
                if passes_plain_search(&params, &level, &game) {
                    "searched".into()
                } else {
                    "proved".into()
                }
            }
            Err(error) => {
                assert!(error.help().is_some() && !error.message().contains("proved"), "{error}");
                format!("{:?} {}", error.kind(), error.param().unwrap())
            }
        });
        outcome.unwrap_or_else(|_| panic!("seed {seed}: {params:?}"))
    };
    for outcome in (0..total).into_par_iter().map(try_seed).collect::<Vec<String>>() {
        *outcomes.entry(outcome).or_default() += 1;
    }
    println!("{outcomes:?}");
    assert!(
        outcomes["searched"] > total / 4
            && outcomes["searched"] + outcomes["proved"] > 2 * total / 3,
        "{outcomes:?}"
    );
}

fn assert_always_works(params: &Dungeon, seeds: u64) {
    let plan = params.plan().unwrap();
    for seed in 0..seeds {
        let level = plan.generate(seed).unwrap_or_else(|error| panic!("{error}\n{params:?}"));
        assert!(check(&level).thorough);
        assert_delivered(params, &level);
        assert_well_laid(params, &level, &Game::of_level(&level));
    }
}

#[test]
fn twelve_areas_hold_a_few_of_everything() {
    for (small_keys, few) in [(2, 1), (3, 2), (3, 3)] {
        let tight = layouts().size((8, 8)).areas(12).rooms(1..=2).small_keys(small_keys);
        let params = tight
            .loops(few)
            .colours(few)
            .fragments(few)
            .one_way(few)
            .switches(few)
            .floors(few)
            .portals(few);
        assert_always_works(&params, trials(1000) / 10);
    }
}

#[test]
fn the_smallest_and_the_fullest_dungeons_work_for_every_seed() {
    assert_always_works(&layouts().areas(3), 50);
    assert_always_works(&layouts().size((3, 1)), 50);
    for (size, areas, rooms, floors) in [
        ((2, 2), 4, 1, 1),
        ((8, 8), 64, 1, 1),
        ((5, 5), 14, 2, 1),
        ((9, 7), 18, 4, 1),
        ((1, 30), 30, 1, 1),
        ((4, 3), 36, 1, 3),
        ((32, 24), 768, 1, 1),
    ] {
        let params = layouts().size(size).areas(areas).rooms(rooms).floors(floors);
        assert_always_works(&params, if areas > 100 { 3 } else { 50 });
        let rooms = params
            .generate(0)
            .unwrap()
            .atlas
            .unwrap()
            .areas
            .iter()
            .map(|area| area.rooms.len() as u32)
            .sum::<u32>();
        assert_eq!(rooms, size.0 * size.1 * floors);
    }
}

#[test]
fn a_huge_dungeon_of_every_lock_has_a_certificate_without_its_atlas() {
    let params = layouts()
        .areas(10_000)
        .small_keys(1500)
        .colours(50)
        .tools(20)
        .switches(300)
        .one_way(400)
        .loops(900);
    let params = params.portals(50).floors(4).fragments(30).entrances(3).boss_shuts(true);
    let mut level = params.generate(1).unwrap();
    assert_delivered(&params, &level);
    (level.atlas, level.recipe) = (None, None);
    assert!(check(&level).thorough);
}

#[test]
fn a_moved_key_or_a_walled_corridor_gets_the_verdict_of_a_plain_search() {
    let mut outcomes = BTreeMap::<String, u64>::new();
    for seed in 0..trials(1500) {
        let mut stream = Seed(seed).stream("damage");
        let params = layouts()
            .areas(7..=11)
            .rooms(1..=2)
            .small_keys(2 + stream.below(2))
            .switches(stream.below(2))
            .one_way(stream.below(2));
        let mut level = params.boss_shuts(stream.chance(0.2)).generate(seed).unwrap();
        let tiles: Vec<Point> = level.walkable(0).ones().collect();
        let tile = tiles[stream.below(tiles.len() as u32) as usize];
        let is_loose = |entity: &&mut Entity| {
            matches!(entity.kind, EntityKind::Item { .. } | EntityKind::Switch { .. })
        };
        let mut loose: Vec<&mut Entity> = level.entities.iter_mut().filter(is_loose).collect();
        stream.shuffle(&mut loose);
        loose
            .into_iter()
            .take(2)
            .for_each(|entity| entity.at = tiles[stream.below(tiles.len() as u32) as usize]);
        if seed % 3 == 0 && Some(tile) != level.start() {
            level = walled(&level, tile);
        }
        let (report, game) = (check(&level), Game::of_level(&level));
        assert_eq!(Some(report.verdict), game.judge(usize::MAX), "{seed}: {report}");
        if report.play().is_some() {
            replay::in_level(&level, &game, &report);
        }
        *outcomes.entry(format!("{:?}", report.verdict)).or_default() += 1;
    }
    println!("{outcomes:?}");
    assert!(outcomes.len() == 3 && outcomes.values().all(|&count| count > 30), "{outcomes:?}");
}

fn walled(level: &Level, tile: Point) -> Level {
    let mut floor = level.walkable(0).into_owned();
    floor.set(tile, false);
    let mut walled = Level::two_kind("dungeon", floor);
    (walled.entities, walled.atlas) = (level.entities.clone(), level.atlas.clone());
    walled
}

#[test]
fn the_boss_key_behind_its_own_door_is_caught_at_any_size() {
    for (areas, interiors) in [(3, true), (15, true), (3000, false)] {
        let mut level = Dungeon::default().areas(areas).interiors(interiors).generate(5).unwrap();
        let find = |level: &Level, name: &str| {
            level
                .entities
                .iter()
                .position(|entity| entity.kind == EntityKind::Item { item: name.into() })
                .unwrap()
        };
        let (key, boss) = (find(&level, "boss-key"), find(&level, "boss"));
        level.entities[key].at = level.entities[boss].at;
        let report = check(&level);
        assert!(
            report.verdict == Verdict::Unbeatable
                && report.message.contains("needs the boss key, which is out of reach"),
            "{report}"
        );
    }
}

#[test]
fn a_small_key_lost_in_a_large_dungeon_is_mostly_still_decided() {
    let verdict = |seed: u64| {
        let mut level = layouts().areas(200).generate(seed).unwrap();
        let is_key = |entity: &Entity| entity.kind == EntityKind::Item { item: "small-key".into() };
        let key = level
            .entities
            .iter()
            .enumerate()
            .filter(|(_, entity)| is_key(entity))
            .nth(seed as usize)
            .unwrap()
            .0;
        level.entities.remove(key);
        check(&level).verdict
    };
    let verdicts: Vec<_> = (0..12).map(verdict).collect();
    let count = |wanted| verdicts.iter().filter(|&&verdict| verdict == wanted).count();
    assert!(count(Verdict::Softlock) >= 6 && count(Verdict::Undecided) <= 1, "{verdicts:?}");
}

#[test]
fn what_the_atlas_claims_is_verified_and_never_trusted() {
    let level = Dungeon::default().generate(3).unwrap();
    let edited = |edit: fn(&mut levelsmith::level::Atlas)| {
        let mut level = level.clone();
        edit(level.atlas.as_mut().unwrap());
        let report = check(&level);
        assert_eq!(report.verdict, Verdict::Proved);
        report.message
    };
    assert!(edited(|atlas| atlas.measures.choices += 1).contains("the measures"));
    assert!(edited(|atlas| atlas.connections.truncate(3)).contains("disagree"));
}

#[test]
fn measures_can_be_asked_for_and_steered() {
    let params = layouts().areas(16).critical_path(20..=24).backtracking(30..=45).choices(2..=3);
    for seed in 0..30 {
        let measures = params.generate(seed).unwrap().atlas.unwrap().measures;
        assert!(
            (20..=24).contains(&measures.critical_path)
                && (30..=45).contains(&measures.backtracking)
                && (2..=3).contains(&measures.choices)
        );
    }
    let mean = |params: Dungeon, figure: fn(&levelsmith::level::Atlas) -> u32| {
        (0..200)
            .map(|seed| figure(&params.clone().areas(30).generate(seed).unwrap().atlas.unwrap()))
            .sum::<u32>()
            / 200
    };
    let backtracking =
        |detours| mean(layouts().detours(detours), |atlas| atlas.measures.backtracking);
    assert!(backtracking(0.0) + 5 < backtracking(1.0));
    let depth =
        |branching| mean(layouts().branching(branching), |atlas| atlas.areas.last().unwrap().depth);
    assert!(depth(0.0) > 2 * depth(1.0));
}

#[test]
fn an_impossible_request_names_its_cause() {
    for (params, kind, words) in [
        (
            layouts().size((10, 10)).areas(40).rooms(4..=6),
            ErrorKind::Input,
            "40 areas of at least 4 rooms need 151 cells, but a 10x10 grid has 100",
        ),
        (
            layouts().areas(5).small_keys(9),
            ErrorKind::Input,
            "at least 12 areas to hold 9 locked doors",
        ),
        (layouts().areas(4).floors(5), ErrorKind::Input, "5 floors"),
        (layouts().size((20, 1)).loops(1), ErrorKind::Input, "spare wall"),
        (
            layouts().size((4, 4)).rooms(5).shape(Shape::Line),
            ErrorKind::Input,
            "no line of 5 rooms",
        ),
        (layouts().brought_tools(1), ErrorKind::Input, "1 tool cannot be brought"),
        (layouts().areas(6).critical_path(500), ErrorKind::Budget, "`critical_path` was below 500"),
    ] {
        let error = params.generate(1).unwrap_err();
        assert!(error.kind() == kind && error.message().contains(words), "{error}");
    }
}
