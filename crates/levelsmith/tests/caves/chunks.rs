use std::collections::HashMap;

use levelsmith::cave::{Connect, Method};
use levelsmith::prelude::*;

use crate::{Map, refusal};

fn endless() -> impl Iterator<Item = Cave> {
    let smoothed = |method| Cave::default().method(method).generations(3);
    [
        Cave::default(),
        Cave::default().method(Method::Noise),
        Cave::default().method(Method::Voronoi),
        smoothed(Method::Noise),
        smoothed(Method::Voronoi),
    ]
    .into_iter()
}

/// `count` by `count` chunks from `first` on, made in an order that `seed` shuffles, side by side.
fn block(cave: &Cave, size: Size, first: Point, count: u32, seed: u64) -> (Map, Vec<Map>) {
    let mut order: Vec<Point> = Size::new(count, count).points().collect();
    Seed(seed).stream("order").shuffle(&mut order);
    let make = |offset: Point| {
        let level = cave.clone().size(size).chunk(first + offset).generate(seed).unwrap();
        assert_eq!((level.start(), level.goal()), (None, None));
        (offset, Map::of(&level))
    };
    let chunks: HashMap<Point, Map> = order.into_iter().map(make).collect();
    let (width, height) = (size.width as i32, size.height as i32);
    let whole = Map::new(Size::new(count * size.width, count * size.height), |at| {
        chunks[&Point::new(at.x / width, at.y / height)]
            .get(Point::new(at.x % width, at.y % height))
    });
    (whole, chunks.into_values().collect())
}

#[test]
fn raw_chunks_equal_one_larger_chunk() {
    for cave in endless().map(|cave| cave.connect(Connect::None)) {
        for size in [Size::new(8, 8), Size::new(37, 21), Size::new(64, 64)] {
            for (count, at) in
                [(2, (0, 0)), (2, (-1, -1)), (5, (-1, 0)), (5, (400_000_000, -400_000_000))]
            {
                let (pieces, _) = block(&cave, size, Point::from(at) * count as i32, count, 9);
                let whole = cave.clone().size(pieces.size).chunk(at).generate(9).unwrap();
                assert!(pieces == Map::of(&whole), "{cave:?} at {at:?}");
                assert!(size.width < 64 || (0.2..0.8).contains(&pieces.share()));
            }
        }
    }
}

#[test]
fn a_block_of_chunks_is_connected_and_so_is_each() {
    let more = [Cave::default().fill(0.0), Cave::default().loops(1).secrets(1)];
    for (cave, seed) in
        endless().chain(more).flat_map(|cave| (0..8).map(move |seed| (cave.clone(), seed)))
    {
        let sizes = if cave.secrets > 0 { &[(64, 48)][..] } else { &[(8, 8), (32, 24), (64, 64)] };
        for &size in sizes {
            let (whole, chunks) = block(&cave, size.into(), Point::new(-2, -3), 5, seed);
            assert!(chunks.iter().all(|chunk| chunk.region_areas().len() == 1));
            assert_eq!(whole.region_areas().len(), 1, "{cave:?}");
        }
    }
}

#[test]
fn connected_chunks_show_no_more_edges_at_their_seams_than_elsewhere() {
    let (whole, _) = block(&Cave::default(), Size::new(64, 64), Point::new(-2, -2), 5, 4);
    let edges_at = |offset: i32| {
        let columns = whole.size.points().filter(|at| at.x % 64 == offset && at.x >= 64);
        columns.filter(|&at| whole.get(at) != whole.get(at - Point::new(1, 0))).count()
    };
    let usual = (8..56).map(edges_at).sum::<usize>() / 48;
    assert!(edges_at(0) < 4 * usual / 3, "{} at the seams, {usual} elsewhere", edges_at(0));
}

#[test]
fn a_wide_player_can_cross_every_seam() {
    let (whole, _) =
        block(&Cave::default().passage_width(3), Size::new(40, 30), Point::new(7, 7), 4, 1);
    let places =
        Map::new(whole.size, |at| Size::new(3, 3).points().all(|part| whole.get(at + part)));
    let in_one_chunk = |at: &Point| at.x % 40 < 38 && at.y % 30 < 28;
    let mut left = places.clone();
    left.flood(places.floor().find(in_one_chunk).unwrap());
    assert_eq!(left.floor().find(in_one_chunk), None);
}

#[test]
fn chunks_that_could_not_meet_are_refused() {
    let cave = Cave::default().chunk((0, 0));
    assert!(refusal(cave.clone().connect(Connect::Largest)).contains("would not meet"));
    assert!(refusal(cave.method(Method::Diggers)).contains("does not apply"));
}
