//! The file's shapes are drawn again by a rasteriser that knows nothing of how they were found.

use std::collections::HashSet;

use levelsmith::BitGrid;
use levelsmith::formats::{self, Format, colliders};
use levelsmith::level::{Floor, Legend, Tiles};
use levelsmith::prelude::*;
use serde_json::{Value, json};

use crate::{encode, list, random_grid, trials, two_floors};

fn floors_of(level: &Level) -> Vec<Value> {
    let bytes = encode(level, Format::Colliders);
    let file: Value = serde_json::from_slice(&bytes).unwrap();
    assert_eq!([&file["width"], &file["height"]], [level.size().width, level.size().height]);
    list(&file["floors"]).into()
}

/// The tiles of a rectangle, by their places row by row.
fn tiles_of(rectangle: &Value, size: Size) -> Vec<usize> {
    let [x, y, width, height] =
        ["x", "y", "width", "height"].map(|name| rectangle[name].as_u64().unwrap() as u32);
    assert!(width > 0 && height > 0 && x + width <= size.width);
    let row = |y: u32| (x..x + width).map(move |x| (y * size.width + x) as usize);
    (y..y + height).flat_map(row).collect()
}

/// Adds 1 to each tile that a clockwise ring goes round, and takes 1 for the other way.
fn wind(ring: &Value, size: Size, windings: &mut [i32]) {
    let corners: Vec<[i32; 2]> = serde_json::from_value(ring.clone()).unwrap();
    let mut passed = HashSet::new();
    for (index, &[x, y]) in corners.iter().enumerate() {
        let [[to_x, to_y], after] = [1, 2].map(|ahead| corners[(index + ahead) % corners.len()]);
        assert!((x == to_x) != (y == to_y), "an edge runs along one axis");
        assert!(x != after[0] && y != after[1], "every corner turns");
        for step in 0..(to_x - x).abs() + (to_y - y).abs() {
            let point = (x + step * (to_x - x).signum(), y + step * (to_y - y).signum());
            assert!(passed.insert(point), "the ring touches itself at {point:?}");
        }
        for row in y.min(to_y)..y.max(to_y) {
            let left = &mut windings[(row as u32 * size.width) as usize..][..x as usize];
            left.iter_mut().for_each(|winding| *winding += (to_y - y).signum());
        }
    }
}

fn assert_covers(shapes: &Value, size: Size, is_solid: impl Fn(Point) -> bool) {
    let expected: Vec<i32> = size.points().map(|at| is_solid(at).into()).collect();
    let mut covered = vec![0; expected.len()];
    for rectangle in list(&shapes["rectangles"]) {
        tiles_of(rectangle, size).into_iter().for_each(|tile| covered[tile] += 1);
    }
    assert_eq!(covered, expected, "rectangles");

    covered.fill(0);
    for polygon in list(&shapes["polygons"]) {
        wind(&polygon["outline"], size, &mut covered);
        list(&polygon["holes"]).iter().for_each(|hole| wind(hole, size, &mut covered));
        // A hole that was given to another polygon would show here, though the sum came out.
        let is_sound =
            covered.iter().zip(&expected).all(|(count, most)| (0..=*most).contains(count));
        assert!(list(&polygon["holes"]).is_empty() || is_sound);
    }
    assert_eq!(covered, expected, "polygons");
}

#[test]
fn shapes_cover_exactly_the_blocking_tiles_of_noise() {
    for seed in 0..trials(400) {
        let upper = random_grid(seed);
        let lower = BitGrid::from_fn(upper.size(), |at| !upper.get(at));
        let floors = floors_of(&two_floors(upper.clone(), lower.clone()));
        assert_eq!(floors.len(), 2);
        for (shapes, walkable) in floors.iter().zip([upper, lower]) {
            assert_covers(shapes, walkable.size(), |at| !walkable.get(at));
        }
    }
}

#[test]
fn water_blocks_and_doors_are_listed_apart() {
    let level = Dungeon::preset("tower").unwrap().generate(3).unwrap();
    let floors = floors_of(&level);
    for (shapes, floor) in floors.iter().zip(level.floors()) {
        let blocks = |at| !level.legend()[usize::from(floor.tiles.get(at).unwrap())].walkable;
        assert_covers(shapes, level.size(), blocks);
    }
    let doors = level.entities.iter().filter(|entity| entity.kind.name() == "door").count();
    assert!(doors > 0);
    assert_eq!(floors.iter().map(|floor| list(&floor["doors"]).len()).sum::<usize>(), doors);
}

#[test]
fn columns_give_each_walkable_tile_its_height() {
    for seed in 0..trials(100) {
        let (walkable, mut stream) = (random_grid(seed), Seed(seed).stream("heights"));
        let size = walkable.size();
        let heights: Vec<i32> = size.points().map(|at| at.x / 5 - stream.below(2) as i32).collect();
        let expected: Vec<_> =
            size.points().zip(&heights).map(|(at, &top)| walkable.get(at).then_some(top)).collect();
        let floor = Floor { heights: Some(heights), ..Floor::flat(Tiles::Bits(walkable)) };
        let shapes = &floors_of(&Level::new("map", Legend::two_kind(), vec![floor]).unwrap())[0];
        let mut tops = vec![None; expected.len()];
        for column in list(&shapes["columns"]) {
            for tile in tiles_of(column, size) {
                assert_eq!(tops[tile].replace(column["top"].as_i64().unwrap() as i32), None);
            }
        }
        assert_eq!(tops, expected);
        let lowest = expected.iter().flatten().min().copied();
        let is_raised = |at: Point| expected[(at.y * size.width as i32 + at.x) as usize] > lowest;
        assert_covers(&shapes["raised"], size, is_raised);
    }
}

#[test]
fn a_room_takes_few_shapes() {
    let level = formats::read(b"######\n######\n#....#\n#.##.#\n#....#\n######").unwrap();
    assert_eq!(colliders::rectangles(&colliders::blocking(&level, 0)).count(), 5);
    assert_eq!(
        floors_of(&level)[0]["polygons"],
        json!([
            {"outline": [[0, 0], [6, 0], [6, 6], [0, 6]], "holes": [[[1, 5], [5, 5], [5, 2], [1, 2]]]},
            {"outline": [[2, 3], [4, 3], [4, 4], [2, 4]], "holes": []},
        ])
    );
}
