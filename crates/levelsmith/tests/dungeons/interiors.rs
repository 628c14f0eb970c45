//! The tiles of rooms.

use std::collections::{BTreeMap, HashMap, HashSet};

use levelsmith::dungeon::{Shape, Style, Win};
use levelsmith::formats::{self, Format, Options};
use levelsmith::level::atlas::{Conduit, Feature, Role, Theme};
use levelsmith::level::{Atlas, Entity, EntityKind, Look, Place};
use levelsmith::prelude::*;
use levelsmith::{Direction, Dungeon, ErrorKind};
use levelsmith_core::Stream;
use levelsmith_core::template::{Ground, Tag, Template, Templates};

const STARTER_SET: &str = include_str!("../../../../examples/rooms.txt");

/// A dungeon, seen tile by tile.
struct Tiled<'a> {
    level: &'a Level,
    atlas: &'a Atlas,
    room: Size,
    area_of: HashMap<Place, usize>,
}

impl<'a> Tiled<'a> {
    fn new(level: &'a Level) -> Self {
        let atlas = level.atlas.as_ref().unwrap();
        let areas = atlas.areas.iter().enumerate();
        let area_of =
            areas.flat_map(|(number, area)| area.rooms.iter().map(move |&it| (it, number)));
        Self { level, atlas, room: atlas.room_size.unwrap(), area_of: area_of.collect() }
    }

    fn symbol(&self, tile: Place) -> char {
        let kind = self.level.floors()[tile.floor as usize].tiles.get(tile.point());
        kind.map_or('#', |kind| self.level.legend()[usize::from(kind)].symbol)
    }

    fn is_walkable(&self, tile: Place) -> bool {
        ".,".contains(self.symbol(tile))
    }

    fn look(&self, tile: Place) -> Look {
        let row = self.level.floors()[tile.floor as usize].looks(tile.y as u32).unwrap();
        Look::of_symbol(row[tile.x as usize]).unwrap()
    }

    fn tiles(&self, cell: Place) -> impl Iterator<Item = Place> {
        self.room.points().map(move |tile| Place::new(self.atlas.corner(cell) + tile, cell.floor))
    }

    fn blocked_around(&self, tile: Place) -> usize {
        let around = tile.point().around().map(|point| Place::new(point, tile.floor));
        around.into_iter().filter(|&tile| !self.is_walkable(tile)).count()
    }

    fn things(&self) -> impl Iterator<Item = &'a Entity> + use<'a> {
        self.level.entities.iter().filter(|entity| !matches!(entity.kind, EntityKind::Door(_)))
    }

    /// For each tile of a door, which door it is.
    fn doors(&self) -> HashMap<Place, usize> {
        let mut doors = HashMap::new();
        for (number, entity) in self.level.entities.iter().enumerate() {
            let EntityKind::Door(door) = &entity.kind else { continue };
            for step in Size::new(door.width.get(), door.height.get()).points() {
                let tile = Place::new(entity.at + step, entity.floor);
                assert!(self.is_walkable(tile), "a door stands on wall at {tile}");
                assert!(doors.insert(tile, number).is_none(), "doors overlap at {tile}");
            }
        }
        doors
    }

    fn flood(&self, from: Place, may_enter: impl Fn(Place) -> bool) -> HashSet<Place> {
        let (mut seen, mut open) = (HashSet::from([from]), vec![from]);
        while let Some(tile) = open.pop() {
            for next in Direction::ALL.map(|way| tile.step(way)) {
                if self.is_walkable(next) && may_enter(next) && seen.insert(next) {
                    open.push(next);
                }
            }
        }
        seen
    }

    fn verify(&self) {
        let (grid, room) = (self.atlas.grid, self.room);
        assert_eq!(
            self.level.size(),
            Size::new(grid.width * room.width, grid.height * room.height)
        );
        self.verify_sides();
        self.verify_reach();
        self.verify_things();
        self.verify_looks();
    }

    fn verify_sides(&self) {
        let doors = self.doors();
        let ways = self.atlas.connections.iter().filter(|way| way.kind == Conduit::Door);
        let with_doors: HashSet<_> =
            ways.flat_map(|it| [it.rooms, [it.rooms[1], it.rooms[0]]]).collect();
        assert_eq!(2 * doors.values().collect::<HashSet<_>>().len(), with_doors.len());
        for (&cell, &area) in &self.area_of {
            for side in Direction::ALL {
                let beyond = self.area_of.get(&cell.step(side));
                let corner = self.atlas.corner(cell);
                let is_last = |tile: &Place| !self.room.contains(tile.step(side).point() - corner);
                let mut gaps = 0;
                for tile in self.tiles(cell).filter(is_last) {
                    assert_eq!(
                        self.symbol(tile),
                        self.symbol(tile.step(side)),
                        "sides differ at {tile}"
                    );
                    gaps += usize::from(self.is_walkable(tile));
                    if beyond != Some(&area) && self.symbol(tile) != '#' {
                        assert!(doors.contains_key(&tile), "a way leads past the door at {tile}");
                        assert_eq!(doors[&tile], doors[&tile.step(side)]);
                    }
                }
                let is_open =
                    beyond == Some(&area) || with_doors.contains(&[cell, cell.step(side)]);
                assert_eq!(gaps > 0, is_open, "the {} side of room {cell}", side.name());
            }
        }
    }

    /// Without crossing a door or a goal, a walk reaches all of an area's floor, and no more.
    fn verify_reach(&self) {
        let doors = self.doors();
        let goals: HashSet<_> =
            self.things().filter(|it| it.is_goal()).map(Entity::place).collect();
        let is_free = |tile| !doors.contains_key(&tile) && !goals.contains(&tile);
        for area in &self.atlas.areas {
            let storeys: HashSet<_> = area.rooms.iter().map(|cell| cell.floor).collect();
            for storey in storeys {
                let rooms = area.rooms.iter().filter(|cell| cell.floor == storey);
                let tiles =
                    rooms.flat_map(|&cell| self.tiles(cell)).filter(|&it| self.is_walkable(it));
                let (floor, rest): (Vec<_>, Vec<_>) = tiles.partition(|&tile| is_free(tile));
                let reached = self.flood(floor[0], is_free);
                assert!(reached == floor.into_iter().collect(), "the area at {}", area.rooms[0]);
                for tile in rest {
                    let is_touched =
                        Direction::ALL.iter().any(|&way| reached.contains(&tile.step(way)));
                    assert!(is_touched, "nothing leads to {tile}");
                }
            }
        }
    }

    fn verify_things(&self) {
        let (doors, mut taken) = (self.doors(), HashMap::new());
        for thing in self.things() {
            let tile = thing.place();
            assert!(self.is_walkable(tile) && !doors.contains_key(&tile), "{thing:?}");
            if let Some(other) = taken.insert(tile, thing) {
                let is_prize = |it: &Entity| is_boss(it) || it.kind.name() == "treasure";
                let is_pair =
                    (other.is_goal() && is_prize(thing)) || (thing.is_goal() && is_prize(other));
                assert!(is_pair, "{thing:?} shares its tile with {other:?}");
            }
            let area = &self.atlas.areas[self.area_of[&self.atlas.cell_of(tile)]];
            assert!(!thing.is_start() || area.role == Role::Start);
            assert!(!is_boss(thing) || area.role == Role::Boss);
            if area.theme != Some(Theme::Templates)
                && (thing.is_start() || thing.is_goal() || is_boss(thing))
            {
                assert_eq!(self.blocked_around(tile), 0, "no space around {thing:?}");
            }
        }
        for way in self.atlas.connections.iter().filter(|way| way.kind != Conduit::Door) {
            let joins = |thing: &&Entity| {
                matches!(thing.kind, EntityKind::Link { to }
                    if [thing.place(), to].map(|tile| self.atlas.cell_of(tile)) == way.rooms
                        && taken[&to].kind == EntityKind::Link { to: thing.place() })
            };
            assert!(self.things().find(joins).is_some(), "{way:?} has no links");
        }
    }

    fn verify_looks(&self) {
        for floor in 0..self.level.floors().len() as u32 {
            for cell in self.atlas.grid.points().map(|point| Place::new(point, floor)) {
                let is_room = self.area_of.contains_key(&cell);
                for tile in self.tiles(cell) {
                    let look = self.look(tile);
                    let expected = match look.name() {
                        "water" => '~',
                        "mud" | "rubble" => ',',
                        "dirt" | "grass" | "path" | "flagstone" | "carpet" | "pedestal"
                        | "bridge" => '.',
                        _ => '#',
                    };
                    assert_eq!(self.symbol(tile), expected, "{look:?} at {tile}");
                    assert_eq!(look != Look::Void, is_room, "{look:?} at {tile}");
                    assert!(
                        look != Look::Gravestone || self.blocked_around(tile) <= 1,
                        "a stone at {tile}"
                    );
                }
            }
        }
        for area in self.atlas.areas.iter().filter(|area| area.feature.is_some()) {
            let is_wet = |&&cell: &&Place| self.tiles(cell).any(|tile| self.symbol(tile) == '~');
            let wet = area.rooms.iter().filter(is_wet).count();
            let least = if area.feature == Some(Feature::River) { 2 } else { 1 };
            assert!(wet >= least, "the {:?} at {} is dry", area.feature, area.rooms[0]);
        }
    }

    /// Whether a room is `template` in one of its variants, with gaps only at its marks.
    fn is_drawn_from(&self, cell: Place, template: &Template) -> bool {
        let mut variants = template.variants().iter().filter(|variant| variant.size() == self.room);
        variants.any(|variant| {
            let marks =
                |side| variant.doors(side).iter().map(move |&it| variant.door_tile(side, it));
            let is_mark =
                |point| Direction::ALL.into_iter().flat_map(marks).any(|mark| mark == point);
            self.room.points().zip(self.tiles(cell)).all(|(point, tile)| {
                match (variant.ground(point), self.symbol(tile)) {
                    (Ground::Wall, '.') => is_mark(point),
                    (Ground::Wall, '#') | (Ground::Floor, '.') => true,
                    (Ground::Water, '~') | (Ground::Slow, ',') => true,
                    _ => false,
                }
            })
        })
    }

    fn template_of<'t>(&self, cell: Place, templates: &'t Templates) -> &'t Template {
        let found = templates.iter().find(|template| self.is_drawn_from(cell, template));
        found.unwrap_or_else(|| panic!("room {cell} is no template"))
    }
}

fn is_boss(entity: &Entity) -> bool {
    matches!(&entity.kind, EntityKind::Item { item } if item == "boss")
}

fn pick<T: Copy>(choices: &[T], stream: &mut Stream) -> T {
    choices[stream.below(choices.len() as u32) as usize]
}

fn small() -> Dungeon {
    Dungeon::default().size((8, 7)).areas(8..=10)
}

fn any_layout(stream: &mut Stream) -> Dungeon {
    let dungeon = small().rooms(1..=1 + stream.below(5)).shape(pick(Shape::ALL, stream));
    let dungeon = dungeon.floors(1 + stream.below(2)).portals(stream.below(2));
    dungeon.win(pick(Win::ALL, stream)).entrances(1 + stream.below(2)).treasure(stream.share())
}

fn templates(text: &str) -> Templates {
    text.parse().unwrap()
}

#[test]
fn themed_rooms_are_sound_at_any_setting() {
    for seed in 0..500 {
        let stream = &mut Seed(seed).stream("settings");
        let most = pick(&[2, 6, 6, 14, 14, 14, 26], stream);
        let room_size = match seed % 100 {
            0 => (64, 64),
            1 => (64, 7),
            2 => (7, 64),
            _ => (7 + stream.below(most), 7 + stream.below(most)),
        };
        let mut dungeon =
            any_layout(stream).room_size(room_size).features(pick(&[0.0, 0.5, 1.0], stream));
        dungeon.theme = stream.chance(0.5).then(|| pick(Style::ALL, stream));
        println!("seed {seed}: {dungeon:?}");
        Tiled::new(&dungeon.generate(seed).unwrap()).verify();
    }
}

#[test]
fn areas_of_hundreds_of_rooms_hold_together() {
    for (seed, &style) in (0..).zip(Style::ALL) {
        let dungeon = Dungeon::default().areas(5).rooms(150).room_size((9, 8)).features(1.0);
        Tiled::new(&dungeon.theme(style).generate(seed).unwrap()).verify();
    }
}

#[test]
fn threads_do_not_change_the_rooms() {
    let generate = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| Dungeon::default().areas(400).rooms(4).generate(1).unwrap())
    };
    assert!(generate(1) == generate(3));
}

#[test]
fn themes_features_and_looks_are_those_asked_for() {
    let mut seen = HashSet::new();
    let own = [
        (Style::Cave, Theme::Cave, Look::Rock),
        (Style::Graveyard, Theme::Graveyard, Look::Gravestone),
        (Style::Castle, Theme::Castle, Look::Carpet),
    ];
    for (style, theme, look) in own {
        for (seed, chance) in [(1, 0.0), (2, 1.0), (3, 1.0), (4, 0.0)] {
            let level = small().rooms(2..=4).theme(style).features(chance).generate(seed).unwrap();
            let tiled = Tiled::new(&level);
            for area in &tiled.atlas.areas {
                assert_eq!(area.theme, Some(theme));
                let suits = area.rooms.len() > 1 || area.role == Role::Boss;
                assert_eq!(area.feature.is_some(), suits && chance == 1.0);
            }
            let tiles = tiled.area_of.keys().flat_map(|&cell| tiled.tiles(cell));
            let looks: HashSet<_> = tiles.map(|tile| tiled.look(tile)).collect();
            assert!(looks.contains(&look), "{style:?} has no {look:?}");
            seen.extend(looks);
        }
    }
    assert_eq!(seen.len(), Look::ALL.len() - 1, "all but the void, not {seen:?}");
}

#[test]
fn drawn_themes_follow_depth_contents_and_neighbours() {
    let plan = Dungeon::default().areas(20).room_size((7, 7)).plan().unwrap();
    let levels: Vec<_> =
        (0..150).map(|seed| plan.generate(seed).unwrap().atlas.unwrap().areas).collect();
    let share = |theme, is_in: &dyn Fn(&[_], usize) -> bool| {
        let areas =
            levels.iter().flat_map(|areas| (0..areas.len()).map(move |number| (areas, number)));
        let themes: Vec<_> = areas
            .filter(|&(areas, it)| is_in(areas, it))
            .map(|(areas, it)| areas[it].theme)
            .collect();
        themes.iter().filter(|&&it| it == Some(theme)).count() as f64 / themes.len() as f64
    };
    let [cave, graveyard, castle] =
        [Theme::Cave, Theme::Graveyard, Theme::Castle].map(|it| share(it, &|_, _| true));
    assert!(cave.min(graveyard).min(castle) > 0.2, "{cave} {graveyard} {castle}");
    assert!(share(Theme::Castle, &|areas, it| areas[it].role == Role::Boss) > castle + 0.1);
    assert!(share(Theme::Castle, &|areas, it| areas[it].rooms.len() == 4) < castle - 0.05);
    assert!(share(Theme::Graveyard, &|areas, it| areas[it].depth < 2) > graveyard + 0.05);
    let is_after_cave = |areas: &[levelsmith::level::atlas::Area], it: usize| {
        areas[it].parent.is_some_and(|parent| areas[parent as usize].theme == Some(Theme::Cave))
    };
    assert!(share(Theme::Cave, &is_after_cave) > cave + 0.05);
}

#[test]
fn rooms_doorways_and_faces_vary() {
    let (mut faces, mut rooms, mut doorways) = (HashSet::new(), Vec::new(), HashSet::new());
    for seed in 0..40 {
        let level = small().generate(seed).unwrap();
        let tiled = Tiled::new(&level);
        let face = tiled.atlas.boss.clone().unwrap();
        assert_eq!(face.rows.len(), 12);
        for row in &face.rows {
            assert!(row.len() == 12 && row.chars().eq(row.chars().rev()), "{row}");
            assert!(row.chars().all(|pixel| ".#+o".contains(pixel)), "{row}");
        }
        faces.insert(face.rows);
        let looks =
            |&cell: &Place| tiled.tiles(cell).map(|tile| tiled.look(tile)).collect::<Vec<_>>();
        rooms.extend(tiled.area_of.keys().map(looks));
        doorways.extend(tiled.doors().keys().map(|tile| (tile.x % 15, tile.y % 11)));
        for chest in tiled.things().filter(|thing| thing.kind.name() == "treasure") {
            assert_eq!(tiled.look(chest.place()), Look::Pedestal);
        }
    }
    assert!(faces.len() >= 38, "{} faces", faces.len());
    assert!(100 * rooms.iter().collect::<HashSet<_>>().len() > 97 * rooms.len());
    assert!(doorways.len() >= 24, "{doorways:?}");
}

#[test]
fn a_level_survives_its_file_and_its_fingerprint_covers_what_tiles_do() {
    let level = small().floors(2).features(1.0).generate(5).unwrap();
    let json = String::from_utf8(Format::Json.encode(&level, Options::default()).unwrap()).unwrap();
    assert_eq!(formats::read(json.as_bytes()).unwrap(), level);

    let fingerprint = |change: &dyn Fn(&mut serde_json::Value)| {
        let mut file = serde_json::from_str(&json).unwrap();
        change(&mut file);
        formats::read(file.to_string().as_bytes()).unwrap().fingerprint()
    };
    let dry = fingerprint(&|file| file["legend"]["~"]["liquid"] = false.into());
    let firm = fingerprint(&|file| file["legend"][","]["slow"] = false.into());
    assert_eq!(HashSet::from([level.fingerprint(), dry, firm]).len(), 3);
    assert_eq!(
        fingerprint(&|file| file["legend"]["~"]["name"] = "lava".into()),
        level.fingerprint()
    );
    assert_eq!(fingerprint(&|file| file["floors"][0]["looks"] = [""].into()), level.fingerprint());

    let cave = Cave::default().generate(1).unwrap();
    let mut file: serde_json::Value =
        serde_json::from_slice(&Format::Json.encode(&cave, Options::default()).unwrap()).unwrap();
    file["legend"]["~"] = serde_json::json!({"name": "water", "walkable": false, "liquid": true});
    assert_eq!(
        formats::read(file.to_string().as_bytes()).unwrap().fingerprint(),
        cave.fingerprint()
    );
}

#[test]
fn impossible_interiors_are_refused_by_name() {
    let hall = templates("room hall\n##+##\n+...+\n##+##");
    let mixed = templates("room hall\n##+##\n+...+\n##+##\nroom cell\n#+#\n+.+\n#+#");
    let long = templates(&format!("room long\n{0}\n+{1}+\n{0}", "#".repeat(65), ".".repeat(63)));
    let askew = templates("room askew: no-turn, no-mirror\n#+###\n#...#\n###+#");
    let schematic = || small().interiors(false);
    let cases = [
        (schematic().room_size((9, 9)), "interiors", "cannot be used together"),
        (schematic().theme(Style::Cave), "interiors", "cannot be used together"),
        (schematic().features(0.5), "interiors", "cannot be used together"),
        (schematic().templates(hall.clone()), "interiors", "cannot be used together"),
        (small().room_size((6, 20)), "room_size", "7 to 64"),
        (small().room_size((20, 65)), "room_size", "7 to 64"),
        (small().templates(hall).room_size((9, 9)), "room_size", "no template is 9x9"),
        (small().templates(mixed.clone()), "templates", "room `cell` is 3x3, but others are 5x3"),
        (small().templates(long), "templates", "3 to 64"),
        (small().templates(askew), "templates", "no door mark"),
        (
            small().templates(templates("room lair: boss\n#+#\n#.#\n###")),
            "templates",
            "doors on two sides",
        ),
    ];
    for (dungeon, param, words) in cases {
        let error = dungeon.plan().unwrap_err();
        assert!(error.param() == Some(param) && error.message().contains(words), "{error}");
    }
    let error = small().templates(mixed).room_size((3, 5)).generate(1).unwrap_err();
    assert!(error.message().contains("the goal is in nobody's way"), "{error}");
}

#[test]
fn the_starter_set_is_used_by_tag_and_whole() {
    let (set, mut used) = (templates(STARTER_SET), HashSet::new());
    for seed in 0..40 {
        let dungeon = any_layout(&mut Seed(seed).stream("settings")).templates(set.clone());
        let level = dungeon.generate(seed).unwrap();
        let tiled = Tiled::new(&level);
        tiled.verify();
        for &cell in tiled.area_of.keys() {
            let template = tiled.template_of(cell, &set);
            let things: Vec<_> =
                tiled.things().filter(|it| tiled.atlas.cell_of(it.place()) == cell).collect();
            let holds = |name| things.iter().any(|thing| thing.kind.name() == name);
            let tag = match () {
                () if things.iter().any(|thing| is_boss(thing)) => Some(Tag::Boss),
                () if holds("goal") => Some(Tag::Exit),
                () if holds("start") => Some(Tag::Start),
                () => template.tags().first().map(|_| Tag::Treasure).filter(|_| holds("treasure")),
            };
            let has_tag =
                tag.map_or(template.tags().is_empty(), |tag| template.tags().contains(&tag));
            assert!(has_tag, "`{}` holds {things:?}", template.name());
            if let [thing] = things[..] {
                let tile = thing.at - tiled.atlas.corner(cell);
                let mut spots = template.variants().iter().flat_map(|variant| variant.spots());
                assert!(spots.any(|&spot| spot == tile), "{thing:?} in `{}`", template.name());
            }
            used.insert(template.name());
        }
    }
    assert_eq!(used.len(), set.len(), "only {used:?}");
}

/// Rooms of 7x7 with one mark a side, at the given rows and columns.
fn with_marks(rooms: impl Iterator<Item = [usize; 4]>) -> Templates {
    let room = |(number, [north, east, south, west]): (usize, [usize; 4])| {
        let mut rows = [*b"#.....#"; 7];
        (rows[0], rows[6]) = (*b"#######", *b"#######");
        (rows[0][north], rows[east][6], rows[6][south], rows[west][0]) = (b'+', b'+', b'+', b'+');
        let rows = rows.map(|row| String::from_utf8(row.into()).unwrap()).join("\n");
        format!("room r{number}: no-turn, no-mirror\n{rows}\n")
    };
    templates(&rooms.enumerate().map(room).collect::<String>())
}

#[test]
fn marks_are_matched_in_large_dungeons_where_chance_would_never_do() {
    for seed in 0..6 {
        let stream = &mut Seed(seed).stream("marks");
        let set = with_marks((0..40).map(|_| [(); 4].map(|()| 1 + stream.below(5) as usize)));
        let dungeon = Dungeon::default().areas(150).rooms(2..=6).templates(set.clone());
        let level = dungeon.generate(seed).unwrap();
        let tiled = Tiled::new(&level);
        tiled.verify();
        tiled.area_of.keys().for_each(|&cell| _ = tiled.template_of(cell, &set));
    }
}

#[test]
fn templates_come_by_weight_and_seldom_twice_in_a_row() {
    let room = |(name, weight, tile)| {
        format!("room {name}: weight {weight}\n##+##\n#...#\n+.{tile}.+\n#...#\n##+##\n")
    };
    let set =
        templates(&[("a", 3, '.'), ("b", 1, '#'), ("c", 1, '~'), ("d", 1, ',')].map(room).concat());
    let level = Dungeon::default().areas(300).templates(set.clone()).generate(1).unwrap();
    let (tiled, mut counts) = (Tiled::new(&level), BTreeMap::new());
    let name = |&cell: &Place| tiled.template_of(cell, &set).name();
    tiled.area_of.keys().for_each(|cell| *counts.entry(name(cell)).or_insert(0.0f64) += 1.0);
    assert!(
        ["b", "c", "d"].iter().all(|it| (counts["a"] / counts[it] - 3.0).abs() < 0.2),
        "{counts:?}"
    );
    let ways = &tiled.atlas.connections;
    let repeats = ways.iter().filter(|way| name(&way.rooms[0]) == name(&way.rooms[1])).count();
    // By chance alone it would be one in three.
    assert!(5 * repeats < ways.len(), "{repeats} of {}", ways.len());
}

#[test]
fn a_missing_room_shape_is_named() {
    let cross = "room cross\n##+##\n#...#\n+...+\n#...#\n##+##\n";
    let cases = [
        (
            format!("{cross}room lair: boss, no-turn\n#+###\n+...#\n#...#\n#...#\n#####"),
            "no `boss` template has doors to the ",
        ),
        (
            format!("{cross}room gate: start\n#+###\n#...#\n#...#\n#...#\n#####"),
            "no `start` template has ",
        ),
        (cross.replace("cross", "cross: boss, start, exit"), "every template is kept for a tag"),
    ];
    for (text, words) in cases {
        let error =
            small().areas(5).treasure(0.0).templates(templates(&text)).generate(1).unwrap_err();
        assert!(error.message().contains(words), "{error}");
        assert_eq!((error.kind(), error.param()), (ErrorKind::Budget, Some("templates")));
    }
}

#[test]
fn things_share_tiles_in_a_room_that_is_too_small_for_them() {
    let set = templates("room cell\n#+##\n+..+\n#..#\n#+##");
    let dungeon = Dungeon::default().areas(4).rooms(1).fragments(12).templates(set);
    let level = dungeon.generate(1).unwrap_or_else(|error| panic!("{error}"));
    let tiled = Tiled::new(&level);
    assert!(tiled.things().all(|thing| tiled.is_walkable(thing.place())));
    assert!(
        tiled.things().map(Entity::place).collect::<HashSet<_>>().len() < tiled.things().count()
    );
}
