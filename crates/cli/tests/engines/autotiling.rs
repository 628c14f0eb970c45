use levelsmith::formats::tileset::{TileDetails, Tileset, Tiling, Turns, WangKind};
use levelsmith::formats::{self, Format, Options};
use levelsmith::{BitGrid, Cave, Generator, Level, Point, Size, registry};

use crate::{all_patterns, blob, laid, random_level, tileset, wang_set};

type Pick<'a> = &'a dyn Fn([u8; 8]) -> bool;
type Edit = fn(&mut Tileset);

/// The pattern that a laid tile shows, by turning its places as Tiled turns its pixels.
fn shown(tileset: &Tileset, cell: u32) -> [u8; 8] {
    let tiles = &tileset.wang_sets[0].tiles;
    let pattern = tiles[(cell & 0xfff_ffff) as usize - 1].pattern;
    Point::COMPASS.map(|Point { x, y }| {
        let (x, y) =
            (if cell >> 31 & 1 == 1 { -x } else { x }, if cell >> 30 & 1 == 1 { -y } else { y });
        let source = if cell >> 29 & 1 == 1 { Point::new(y, x) } else { Point::new(x, y) };
        pattern[Point::COMPASS.iter().position(|&place| place == source).unwrap()]
    })
}

/// Lays noise, and compares each tile with the cells that touch each of its places. `colours` are
/// those of wall, floor and water, and `rising` has them from the lowest up.
fn verify(tileset: &Tileset, colours: &[u8], rising: &[u8]) {
    let kind = tileset.wang_sets[0].kind;
    for seed in 0..40 {
        let level = random_level(seed, colours.len() as u32);
        let last = level.size().far_corner();
        let colour = |at: Point| {
            let at = Point::new(at.x.clamp(0, last.x), at.y.clamp(0, last.y));
            colours[usize::from(level.floors()[0].tiles.get(at).unwrap())]
        };
        let tiling = Tiling::new(&level, Some(tileset)).unwrap();
        let [cells] = &laid(&tiling)[..] else { panic!("one set is one layer") };
        assert_eq!(tiling.layers()[0].offset, [if kind == WangKind::Corner { 2 } else { 0 }; 2]);
        for (at, &cell) in level.size().points().zip(cells) {
            let expected = Point::COMPASS.map(|Point { x, y }| match (kind, x != 0 && y != 0) {
                (WangKind::Corner, true) => colour(at + Point::new(x.max(0), y.max(0))),
                (WangKind::Corner, false) | (WangKind::Edge, true) => 0,
                _ => {
                    let touching = [(0, 0), (x, 0), (0, y), (x, y)]
                        .map(|(x, y)| colour(at + Point::new(x, y)));
                    *rising.iter().find(|colour| touching.contains(colour)).unwrap()
                }
            });
            let is_empty = expected == [0; 8] && (kind == WangKind::Corner || colour(at) == 0);
            assert_eq!(
                (cell != 0).then(|| shown(tileset, cell)),
                (!is_empty).then_some(expected),
                "seed {seed} at {at}"
            );
        }
    }
}

#[test]
fn every_kind_of_set_is_laid_by_its_rule() {
    for kind in [WangKind::Corner, WangKind::Edge, WangKind::Mixed] {
        let of = |names: &[&str], colours: &[u8]| {
            tileset([wang_set(kind, names, &all_patterns(kind, colours), 0)])
        };
        verify(&of(&["wall"], &[0, 1]), &[1, 0], &[0, 1]);
        verify(&of(&["floor"], &[0, 1]), &[0, 1], &[0, 1]);
        verify(&of(&["floor", "wall"], &[1, 2]), &[2, 1], &[1, 2]);
        verify(&of(&["water", "wall", "floor"], &[1, 2, 3]), &[2, 3, 1], &[3, 1, 2]);
    }
}

#[test]
fn a_blob_shows_which_terrain_lies_on_the_other() {
    let of = |names: &[&str], upper, lower| {
        tileset([wang_set(WangKind::Mixed, names, &blob(upper, lower), 0)])
    };
    verify(&of(&["wall"], 1, 0), &[1, 0], &[0, 1]);
    verify(&of(&["wall", "floor"], 1, 2), &[1, 2], &[2, 1]);
    verify(&of(&["wall", "floor"], 2, 1), &[1, 2], &[1, 2]);
}

#[test]
fn tiles_are_turned_as_far_as_the_tileset_allows() {
    let quarter = |pattern: [u8; 8], turns: usize| {
        std::array::from_fn(|place| pattern[(place + 2 * turns) % 8])
    };
    let mirror = |pattern: [u8; 8]| std::array::from_fn(|place| pattern[(8 - place) % 8]);
    let (rotate, flip_across) = (
        Turns { rotate: true, ..Turns::default() },
        Turns { flip_across: true, ..Turns::default() },
    );
    let cases: [(Turns, u32, Pick); 3] = [
        (rotate, 0b0110_1001, &|pattern| (1..4).all(|turns| pattern <= quarter(pattern, turns))),
        (flip_across, 0b1_0001, &|pattern| pattern <= mirror(pattern)),
        (Turns { as_last_resort: true, ..rotate }, 1, &|_| true),
    ];
    for (turns, expected, is_drawn) in cases {
        let patterns: Vec<_> =
            blob(1, 2).into_iter().filter(|&pattern| is_drawn(pattern)).collect();
        let mut tileset = tileset([wang_set(WangKind::Mixed, &["wall", "floor"], &patterns, 0)]);
        tileset.turns = turns;
        verify(&tileset, &[1, 2], &[2, 1]);
        let cells = laid(&Tiling::new(&random_level(1, 2), Some(&tileset)).unwrap()).concat();
        assert_eq!(
            cells.iter().fold(0, |used, cell| used | 1 << (cell >> 29)),
            expected,
            "{turns:?}"
        );
    }
}

#[test]
fn variants_follow_their_weights_and_only_the_seed_and_the_place() {
    let mut tileset = tileset([]);
    for (tile, probability) in [1.0, 0.0, 3.0, 0.5].into_iter().enumerate() {
        let details = tileset.tiles.entry(tile as u32).or_insert_with(TileDetails::default);
        (details.class, details.probability) = ("floor".into(), probability);
    }
    let cells = |size: Size, is_floor: fn(Point) -> bool, seed: u64| {
        let mut level = Level::two_kind("map", BitGrid::from_fn(size, is_floor));
        level.recipe = Cave::default().generate(seed).unwrap().recipe;
        laid(&Tiling::new(&level, Some(&tileset)).unwrap()).remove(0)
    };
    let (large, small) = (Size::new(300, 300), Size::new(40, 30));
    let open = cells(large, |_| true, 1);
    let shares = [1, 2, 3, 4]
        .map(|cell| open.iter().filter(|&&other| other == cell).count() as f64 / 20_000.0);
    assert!(
        shares[1] == 0.0
            && shares
                .iter()
                .zip([1.0, 0.0, 3.0, 0.5])
                .all(|(share, weight)| (share - weight).abs() < 0.03),
        "{shares:?}"
    );
    for (at, cell) in small.points().zip(cells(small, |at| at.x % 3 != 0, 1)) {
        assert_eq!(cell, if at.x % 3 == 0 { 0 } else { open[(at.y * 300 + at.x) as usize] });
    }
    assert_ne!(open, cells(large, |_| true, 2));
}

#[test]
fn a_missing_tile_is_drawn_with_a_place_that_needs_it() {
    let level = formats::read(b".....\n.##..\n.##..\n.....").unwrap();
    let mut patterns = blob(1, 0);
    patterns.retain(|pattern| {
        ![[0, 0, 0, 0, 1, 1, 1, 0], [1, 1, 1, 0, 0, 0, 0, 0], [1; 8]].contains(pattern)
    });
    let tileset = tileset([wang_set(WangKind::Mixed, &["wall"], &patterns, 0)]);
    for format in Format::TILED {
        let error = format.encode(&level, Options::default().with_tileset(&tileset)).unwrap_err();
        assert!(
            error.message().contains(
                "[. . . / 1 _ . / 1 1 .] (wangid 0,0,0,0,1,1,1,0), which is needed at 2,1"
            ),
            "{error}"
        );
        assert!(
            error.help().unwrap().ends_with("1 more pattern: [. 1 1 / . _ 1 / . . .]"),
            "{error:?}"
        );
    }
}

#[test]
fn a_wall_that_stands_alone_takes_the_tile_of_its_class() {
    let level = formats::read(b"...\n.#.\n...").unwrap();
    let mut tileset = tileset([wang_set(WangKind::Mixed, &["Wall"], &blob(1, 0)[1..], 0)]);
    let outcome = |tileset: &Tileset| {
        let remarks =
            Format::Tmx.omissions(&level, Options::default().with_tileset(tileset)).unwrap();
        (
            laid(&Tiling::new(&level, Some(tileset)).unwrap())[0][4],
            remarks.concat().contains("on its own"),
        )
    };
    assert_eq!(outcome(&tileset), (46, true));
    tileset.tiles.entry(60).or_default().class = "wall".into();
    assert_eq!(outcome(&tileset), (61, false));
}

#[test]
fn built_in_tiles_show_every_cell_and_collide_just_where_it_blocks() {
    for entry in registry::GENERATORS {
        for preset in entry.presets() {
            let level =
                entry.plan(Some(preset.name), &Default::default()).unwrap().generate(3).unwrap();
            let tiling = Tiling::new(&level, None).unwrap();
            let (layers, tiles) = (laid(&tiling), &tiling.tileset().tiles);
            for (index, at) in level.size().points().enumerate() {
                let stack: Vec<_> = layers
                    .iter()
                    .filter_map(|cells| tiles.get(&cells[index].checked_sub(1)?))
                    .collect();
                let (top, is_walkable) = (stack.last().unwrap(), level.is_walkable(at));
                assert_eq!(
                    stack.iter().all(|tile| tile.collision.is_empty()),
                    is_walkable,
                    "{} at {at}",
                    preset.name
                );
                let look = level.floors()[0]
                    .looks(at.y as u32)
                    .and_then(|row| levelsmith::level::Look::of_symbol(row[at.x as usize]));
                assert!(
                    look.is_none_or(|look| look.name() == top.class),
                    "{} at {at}",
                    preset.name
                );
                let height = level.floors()[0].heights.as_ref().map_or(0, |heights| heights[index]);
                assert!(
                    height == 0 || !is_walkable || top.properties["height"] == height,
                    "{} at {at}",
                    preset.name
                );
            }
            let fallback =
                tiles.iter().find(|(_, tile)| tile.class == "entity").map(|(tile, _)| tile + 1);
            let generated =
                ["start", "goal", "item", "door", "link", "switch", "treasure", "light", "guard"];
            let mut known =
                level.entities.iter().filter(|entity| generated.contains(&entity.kind.name()));
            assert!(
                known
                    .all(|entity| tiling.sprite(entity).is_some_and(|cell| Some(cell) != fallback))
            );
        }
    }
}

#[test]
fn an_unsound_tileset_is_refused() {
    let breakages: [(Edit, &str); 6] = [
        (|tileset| tileset.tile_size.width = 0, "1 to 4096 pixels"),
        (|tileset| tileset.margin = 400, "holds 1 to"),
        (|tileset| tileset.wang_sets[0].tiles[3].tile = 10_000, "tile 10000 lies outside"),
        (|tileset| tileset.wang_sets[0].tiles[3].pattern[0] = 2, "colour 2"),
        (
            |tileset| tileset.tiles.entry(3).or_default().probability = f64::NAN,
            "probability of tile 3",
        ),
        (|tileset| tileset.wang_sets.clear(), "no terrain for any tile"),
    ];
    for (spoil, message) in breakages {
        let mut tileset = tileset([wang_set(WangKind::Mixed, &["wall"], &blob(1, 0), 0)]);
        spoil(&mut tileset);
        let error = Tiling::new(&random_level(1, 2), Some(&tileset)).err().unwrap();
        assert!(error.message().contains(message), "{error}");
    }
}
