//! Floors of rooms, judged from their tiles by code that shares nothing with the generator.

use std::collections::{BTreeSet, HashSet, VecDeque};

use levelsmith::level::{EntityKind, Tiles};
use levelsmith::prelude::*;
use levelsmith::rooms::{Method, Shapes};
use levelsmith::template::{Ground, Tag, Templates};
use levelsmith::{Direction, ErrorKind};
use levelsmith_core::Stream;

const METHODS: [Method; 2] = [Method::Bsp, Method::Accretion];

fn example(name: &str) -> Templates {
    let path = format!("{}/../../examples/{name}.txt", env!("CARGO_MANIFEST_DIR"));
    std::fs::read_to_string(path).unwrap().parse().unwrap()
}

fn listed(method: Method) -> Rooms {
    Rooms::default().method(method).list_rooms(true)
}

struct Room {
    corner: Point,
    size: Size,
    template: Option<String>,
}

impl Room {
    fn tiles(&self) -> impl Iterator<Item = Point> {
        self.size.points().map(|tile| tile + self.corner)
    }
}

/// A level, with the room that each tile belongs to.
struct Survey<'a> {
    level: &'a Level,
    rooms: Vec<Room>,
    owners: Vec<Option<usize>>,
}

impl<'a> Survey<'a> {
    fn of(level: &'a Level) -> Self {
        let room = |room: &serde_json::Value| {
            let [x, y, width, height] =
                ["x", "y", "width", "height"].map(|key| room[key].as_u64().unwrap() as u32);
            let template = room["template"].as_str().map(String::from);
            Room { corner: Point::new(x as i32, y as i32), size: (width, height).into(), template }
        };
        let rooms = level.blocks["rooms"].as_array().unwrap().iter().map(room).collect();
        let mut survey = Self { level, rooms, owners: vec![None; level.size().area() as usize] };
        for (number, room) in survey.rooms.iter().enumerate() {
            for tile in room.tiles() {
                let index = survey.index(tile);
                assert_eq!(survey.owners[index].replace(number), None, "rooms overlap at {tile}");
            }
        }
        survey
    }

    fn index(&self, tile: Point) -> usize {
        assert!(self.level.size().contains(tile), "the outer wall is open beside {tile}");
        (tile.y * self.level.size().width as i32 + tile.x) as usize
    }

    fn owner(&self, tile: Point) -> Option<usize> {
        self.owners[self.index(tile)]
    }

    fn is_corridor(&self, tile: Point) -> bool {
        self.level.is_walkable(tile) && self.owner(tile).is_none()
    }

    fn corridors(&self) -> impl Iterator<Item = Point> {
        self.level.size().points().filter(|&tile| self.is_corridor(tile))
    }

    fn entities(&self, name: &str) -> Vec<Point> {
        let all = self.level.entities.iter();
        all.filter(|entity| entity.kind.name() == name).map(|entity| entity.at).collect()
    }

    fn steps_from(&self, from: Point) -> Vec<Option<u32>> {
        let (mut steps, mut queue) = (vec![None; self.owners.len()], VecDeque::from([(from, 0)]));
        while let Some((tile, count)) = queue.pop_front() {
            let index = self.index(tile);
            if self.level.is_walkable(tile) && steps[index].is_none() {
                steps[index] = Some(count);
                queue.extend(tile.sides().map(|next| (next, count + 1)));
            }
        }
        steps
    }

    /// Edges less nodes plus one, with each room and each tile of a corridor as a node.
    fn cycles(&self) -> usize {
        let half_edges = |tile: Point| {
            let open = tile.sides().into_iter().filter(|&next| self.level.is_walkable(next));
            open.map(|next| if self.is_corridor(next) { 1 } else { 2 }).sum::<usize>()
        };
        self.corridors().map(half_edges).sum::<usize>() / 2 + 1
            - self.corridors().count()
            - self.rooms.len()
    }

    fn assert_connected(&self) {
        let (start, goal) = (self.level.start().unwrap(), self.level.goal().unwrap());
        let steps = self.steps_from(start);
        for tile in self.level.size().points() {
            assert_eq!(self.level.is_walkable(tile), steps[self.index(tile)].is_some(), "{tile}");
        }
        let tiles: HashSet<_> = self.level.entities.iter().map(|entity| entity.at).collect();
        assert_eq!(tiles.len(), self.level.entities.len(), "entities share a tile");
        assert!(tiles.iter().all(|&tile| self.level.is_walkable(tile)));
        assert!(self.rooms.len() == 1 || self.owner(start) != self.owner(goal));
    }

    fn assert_tidy(&self) {
        let is_open = |tile| self.level.is_walkable(tile);
        let is_doorway = |tile: Point| {
            let [north, east, south, west] = tile.sides().map(is_open);
            let is_by_a_room = tile.sides().iter().any(|&next| self.owner(next).is_some());
            north == south && east == west && north != east && is_by_a_room
        };
        for (number, room) in self.rooms.iter().enumerate() {
            let mut around = room.tiles().flat_map(Point::around);
            assert!(around.all(|tile| self.owner(tile).is_none_or(|other| other == number)));
        }
        for tile in self.corridors() {
            assert!(tile.sides().into_iter().filter(|&next| is_open(next)).count() > 1, "stub");
            let is_by_a_room = tile.around().iter().any(|&next| self.owner(next).is_some());
            assert!(!is_by_a_room || is_doorway(tile), "a corridor grazes a room at {tile}");
            for step in Direction::ALL.map(Direction::step) {
                let [ahead, aside, across] = [step, step.turned(), step + step.turned()];
                let ways = [ahead, aside].into_iter().filter(|&way| is_open(tile + way)).count();
                assert!(!self.is_corridor(tile + across) || ways == 1, "corridors touch at {tile}");
            }
        }
        let doors = self.entities("door");
        for &door in &doors {
            assert!(self.is_corridor(door) && is_doorway(door), "{door} is no doorway");
            assert!(!door.around().iter().any(|next| doors.contains(next)), "doors at {door}");
        }
    }

    fn assert_no_corridor_is_doubled(&self) {
        for (tile, ahead) in self.corridors().flat_map(|at| [(1, 0), (0, 1)].map(|way| (at, way))) {
            let (ahead, aside) = (Point::from(ahead), Point::from(ahead).turned());
            let has_twin = |at: Point| {
                self.is_corridor(at)
                    && !self.level.is_walkable(at + aside)
                    && self.is_corridor(at + aside * 2)
            };
            assert!(!(0..3).all(|steps| has_twin(tile + ahead * steps)), "doubled at {tile}");
        }
    }

    /// Each drawn room is one of its template's variants, entered only at marks.
    fn assert_true_to(&self, templates: &Templates) {
        for room in &self.rooms {
            let Some(name) = &room.template else { continue };
            let template = templates.iter().find(|template| template.name() == name).unwrap();
            let is_built = template.variants().iter().any(|variant| {
                let marks = Direction::ALL.into_iter().flat_map(|side| {
                    variant.doors(side).iter().map(move |&along| variant.door_tile(side, along))
                });
                let marks: Vec<_> = marks.collect();
                variant.size() == Size::new(room.size.width + 2, room.size.height + 2)
                    && variant.size().points().all(|tile| {
                        let found = self.level.tile(room.corner + tile - Point::new(1, 1)).unwrap();
                        let drawn = match variant.ground(tile) {
                            Ground::Wall => '#',
                            Ground::Floor => '.',
                            Ground::Water => '~',
                            Ground::Slow => ',',
                        };
                        found.symbol == drawn || marks.contains(&tile) && found.symbol == '.'
                    })
            });
            assert!(is_built, "`{name}` at {}", room.corner);
        }
    }
}

fn random_settings(random: &mut Stream, sets: &[Templates]) -> Rooms {
    let method = METHODS[random.below(2) as usize];
    let mut rooms = listed(method).size((5 + random.below(130), 5 + random.below(60)));
    let span = |random: &mut Stream, least: u32| {
        let least = least + random.below(6);
        least..=least + random.below(14)
    };
    rooms.rooms = random.chance(0.3).then(|| 1 + random.below(25));
    rooms.room_size = random.chance(0.4).then(|| span(random, 3).into());
    rooms.shapes = random.chance(0.6).then(|| Shapes::ALL[random.below(7) as usize]);
    rooms.loops = if random.chance(0.3) { random.below(5) } else { 0 };
    rooms.doors = if random.chance(0.2) { random.share() } else { 1.0 };
    if method == Method::Bsp {
        rooms = rooms.min_cut(0.05 + 0.45 * random.share()).aspect(1.0 + 3.0 * random.share());
        rooms.cell_fill = random.share();
    } else {
        rooms.corridors = random.chance(0.6).then(|| random.share());
        rooms.corridor_length = random.chance(0.5).then(|| span(random, 2).into());
        rooms.bends = random.share();
    }
    if random.chance(0.25) {
        rooms.templates = Some(sets[random.below(sets.len() as u32) as usize].clone());
        rooms.template_share = random.chance(0.3).then_some(1.0);
    }
    rooms
}

#[test]
fn random_settings_give_a_connected_tidy_floor_or_a_reason() {
    let odd = "room a\n#+#\n+.+\n#+#\nroom b\n##+##\n#,..#\n#...#\n#####";
    let sets = [example("vaults"), example("rooms"), odd.parse().unwrap()];
    let (mut random, mut levels) = (Seed(1).stream("settings"), 0);
    for seed in 0..4000 {
        let rooms = random_settings(&mut random, &sets);
        let level = match rooms.generate(seed) {
            Ok(level) => level,
            Err(error) => {
                assert!(error.param().is_some() && error.help().is_some(), "{error}");
                continue;
            }
        };
        let judge = || {
            let survey = Survey::of(&level);
            survey.assert_connected();
            survey.assert_tidy();
            // A mark beside a corner may bring its corridor near another.
            if rooms.templates.as_ref() != sets.last() {
                survey.assert_no_corridor_is_doubled();
            }
            assert_eq!(survey.cycles(), rooms.loops as usize);
            assert!(rooms.rooms.is_none_or(|count| count as usize == survey.rooms.len()));
            rooms.templates.iter().for_each(|templates| survey.assert_true_to(templates));
            for room in survey.rooms.iter().filter(|room| room.template.is_none()) {
                let is_allowed = |side| rooms.room_size.is_none_or(|span| span.contains(side));
                assert!(is_allowed(room.size.width) && is_allowed(room.size.height));
                assert_ne!(rooms.template_share, Some(1.0));
            }
        };
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(judge));
        assert!(outcome.is_ok(), "{:?}\n{:?}", level.walkable(0), level.recipe);
        levels += 1;
    }
    assert!(levels > 3000, "{levels}");
}

#[test]
fn any_size_works_alone() {
    let small = (5..28).flat_map(|width| (5..28).map(move |height| (width, height)));
    for size in small.chain([(800, 240), (5, 3000), (3000, 6), (2000, 9), (63, 64), (129, 128)]) {
        for method in METHODS {
            let level = listed(method).size(size).generate(u64::from(size.0 * size.1)).unwrap();
            let survey = Survey::of(&level);
            survey.assert_connected();
            assert!(survey.rooms.len() > 1 || size.0.max(size.1) < 11, "{method:?} {size:?}");
            assert!(matches!(level.floors()[0].tiles, Tiles::Bits(_)));
        }
    }
    for method in METHODS {
        let error = listed(method).size((4, 50)).plan().unwrap_err();
        assert!(error.to_string().contains("at least 5x5"), "{error}");
    }
}

#[test]
fn a_number_of_rooms_is_delivered_or_refused() {
    let count = |rooms: &Rooms, seed| Survey::of(&rooms.generate(seed).unwrap()).rooms.len() as u32;
    // 13 columns and 8 rows of the least cells fit.
    (1..=104).for_each(|n| assert_eq!(count(&listed(Method::Bsp).rooms(n), u64::from(n)), n));
    (1..=120).for_each(|n| assert_eq!(count(&listed(Method::Accretion).rooms(n), n.into()), n));
    for (method, n) in METHODS.into_iter().flat_map(|m| [2, 7, 300, 8000].map(|n| (m, n))) {
        assert_eq!(count(&listed(method).size((600, 600)).rooms(n), 1), n);
    }
    let error = listed(Method::Bsp).rooms(105).plan().unwrap_err();
    assert_eq!(error.message(), "80x48 holds at most 104 rooms of 3x3 tiles, not 105");
    let error = listed(Method::Accretion).room_size(9..=12).rooms(28).generate(1).unwrap_err();
    assert_eq!((error.kind(), error.param()), (ErrorKind::Budget, Some("rooms")));
}

#[test]
fn each_loop_is_a_short_cut() {
    for (method, seed) in METHODS.into_iter().flat_map(|m| (0..25u64).map(move |seed| (m, seed))) {
        let rooms = listed(method).size((120, 70));
        let levels =
            [0, 1, 2, 3, 4].map(|loops| rooms.clone().loops(loops).generate(seed).unwrap());
        for [before, after] in levels.windows(2).map(|pair| [&pair[0], &pair[1]].map(Survey::of)) {
            let dug: Vec<_> = after.corridors().filter(|&tile| !before.is_corridor(tile)).collect();
            let beside = dug.iter().flat_map(|tile| tile.sides());
            let ends: Vec<_> = beside.filter(|&tile| before.level.is_walkable(tile)).collect();
            assert_eq!(ends.len(), 2);
            let old_way = before.steps_from(ends[0])[before.index(ends[1])].unwrap();
            assert!(old_way as usize >= dug.len() + 1 + 12, "{method:?} {seed}");
        }
    }
    let error = Rooms::default().rooms(2).loops(1).generate(1).unwrap_err();
    assert_eq!((error.kind(), error.param()), (ErrorKind::Budget, Some("loops")));
}

#[test]
fn the_start_and_the_goal_are_far_apart() {
    for method in METHODS {
        for rooms in [listed(method), listed(method).templates(example("vaults"))] {
            let plan = rooms.plan().unwrap();
            for level in (0..200).map(|seed| plan.generate(seed).unwrap()) {
                let steps = level.start().unwrap().steps_to(level.goal().unwrap());
                assert!(steps > (80 + 48) / 2, "{steps} {:?}", level.recipe);
            }
        }
    }
}

#[test]
fn tags_decide_where_things_stand() {
    let templates = example("vaults");
    for method in METHODS {
        let mut used = BTreeSet::new();
        for seed in 0..40 {
            let level = listed(method).templates(templates.clone()).generate(seed).unwrap();
            let survey = Survey::of(&level);
            let names = || survey.rooms.iter().filter_map(|room| room.template.as_deref());
            for (entity, name) in
                [("start", "stairhead"), ("goal", "shrine"), ("treasure", "hoard")]
            {
                let tiles = survey.entities(entity);
                assert_eq!(tiles.len(), names().filter(|&found| found == name).count());
                for room in tiles.iter().map(|&tile| &survey.rooms[survey.owner(tile).unwrap()]) {
                    assert_eq!(room.template.as_deref(), Some(name));
                }
            }
            used.extend(names().map(String::from));
            let marked = |kind: usize, key| level.legend()[kind].properties[key] == true;
            assert!(marked(2, "liquid") && marked(3, "slow"));
        }
        assert_eq!(used.len(), templates.len());
    }
}

#[test]
fn weights_decide_how_often_a_template_comes() {
    let room = "\n##+##\n#...#\n+...+\n#...#\n##+##\n";
    let templates: Templates = format!("room a weight 4{room}room b{room}").parse().unwrap();
    for method in METHODS {
        let rooms =
            listed(method).size((300, 300)).templates(templates.clone()).template_share(1.0);
        let level = rooms.generate(1).unwrap();
        let rooms = Survey::of(&level).rooms;
        let heavy = rooms.iter().filter(|room| room.template.as_deref() == Some("a")).count();
        assert!((0.76..0.84).contains(&(heavy as f64 / rooms.len() as f64)));
        assert!(matches!(level.floors()[0].tiles, Tiles::Bits(_)));
    }
}

#[test]
fn templates_that_cannot_fit_are_refused_with_what_is_missing() {
    let tube: Templates = "room tube no-turn\n#####\n+...+\n#####".parse().unwrap();
    let error = Rooms::default().templates(tube).template_share(1.0).generate(1).unwrap_err();
    assert!(error.message().contains("had door marks to the"), "{error}");
    let error = Rooms::default().size((10, 10)).templates(example("rooms")).plan().unwrap_err();
    assert!(error.message().contains("`gatehouse` is 15x11"), "{error}");
}

#[test]
fn the_starter_set_has_every_part_for_every_mix_of_sides() {
    let templates = example("rooms");
    assert!(templates.iter().all(|template| template.size() == Size::new(15, 11)));
    for tags in [&[][..], &[Tag::Start], &[Tag::Boss], &[Tag::Treasure], &[Tag::Exit]] {
        let mut tagged = templates.iter().filter(|template| template.tags() == tags);
        assert!(tagged.any(|template| {
            let middles = Direction::ALL.into_iter().zip([7, 5, 7, 5]);
            middles.into_iter().all(|(side, at)| template.variants()[0].doors(side).contains(&at))
        }));
    }
}

#[test]
fn doors_need_nothing_and_follow_their_chance() {
    let doors = |chance| {
        let level = Rooms::default().size((300, 300)).doors(chance).generate(1).unwrap();
        let is_open = |kind: &EntityKind| matches!(kind, EntityKind::Door(door) if door.is_open());
        let count = level.entities.iter().filter(|entity| is_open(&entity.kind)).count();
        assert_eq!(count + 2, level.entities.len());
        count as f64
    };
    assert_eq!(doors(0.0), 0.0);
    assert!((0.43..0.57).contains(&(doors(0.5) / doors(1.0))));
}
