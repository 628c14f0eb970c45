//! Regions, tunnels, waves and morphology, beside plain versions that go cell by cell.

use std::collections::{HashMap, VecDeque};

use levelsmith_core::{
    BitGrid, Point, Regions, Search, Seed, Size, Stream, Wave, morphology, tunnels,
};

/// Steps from `sources` to every cell that can be reached over `ground`.
fn distances(sources: &[Point], ground: &BitGrid) -> HashMap<Point, u32> {
    let mut steps: HashMap<_, _> = sources.iter().map(|&at| (at, 0)).collect();
    let mut queue = VecDeque::from(sources.to_vec());
    while let Some(at) = queue.pop_front() {
        for side in at.sides() {
            if ground.get(side) && !steps.contains_key(&side) {
                steps.insert(side, steps[&at] + 1);
                queue.push_back(side);
            }
        }
    }
    steps
}

/// Each region's cells in reading order, and the regions in the order of their first cells.
fn flood_regions(grid: &BitGrid) -> Vec<Vec<Point>> {
    let mut left = grid.clone();
    let mut regions = Vec::new();
    for at in grid.size().points() {
        if left.get(at) {
            let cells = sorted(distances(&[at], grid).into_keys().collect());
            cells.iter().for_each(|&cell| left.set(cell, false));
            regions.push(cells);
        }
    }
    regions
}

fn sorted(mut points: Vec<Point>) -> Vec<Point> {
    points.sort_by_key(|at| (at.y, at.x));
    points
}

fn random_grid(size: Size, stream: &mut Stream) -> BitGrid {
    let (share, grain) = (stream.share(), [1, 1, 2, 5, 70][stream.below(5) as usize]);
    let seed = Seed(stream.bits());
    BitGrid::from_fn(size, |at| {
        seed.at((at.y / 2).into()).at((at.x / grain).into()).stream("").chance(share)
    })
}

fn grids() -> Vec<BitGrid> {
    let mut stream = Seed(1).stream("grids");
    let mut grids = Vec::new();
    for width in [1, 2, 5, 63, 64, 65, 127, 128, 200] {
        for height in [1, 2, 9, 40] {
            grids.extend((0..4).map(|_| random_grid(Size::new(width, height), &mut stream)));
        }
    }
    // Each of these is several bands high.
    for size in [Size::new(4100, 140), Size::new(20, 9000)] {
        grids.push(BitGrid::from_fn(size, |_| stream.chance(0.58)));
    }
    let size = Size::new(128, 30);
    grids.extend([
        BitGrid::new(size),
        BitGrid::inset(size, 0),
        BitGrid::from_fn(size, |at| (at.x + at.y) % 2 == 0),
    ]);
    // A comb whose teeth meet only in the last row, and in another band.
    grids.push(BitGrid::from_fn(Size::new(40, 4200), |at| at.x % 2 == 0 || at.y == 4199));
    grids
}

#[test]
fn regions_equal_a_flood_fill() {
    for grid in grids() {
        let (regions, expected) = (Regions::of(&grid), flood_regions(&grid));
        assert_eq!(
            regions.areas(),
            expected.iter().map(|cells| cells.len() as u32).collect::<Vec<_>>()
        );
        for (region, cells) in (0..).zip(&expected) {
            assert!(cells.iter().all(|&at| regions.at(at) == Some(region)));
            assert_eq!(regions.first_point(region), cells[0]);
            assert!(sorted(regions.points(region)) == *cells);
        }
        let kept: Vec<_> = expected.iter().step_by(3).flatten().copied().collect();
        assert!(regions.only(|region| region % 3 == 0).ones().eq(sorted(kept)));
    }
}

#[test]
fn tunnels_join_what_is_kept_and_nothing_is_lost() {
    for grid in grids() {
        let ground = BitGrid::inset(grid.size(), 0);
        for regions in [Regions::of(&grid), Regions::for_tunnels(&grid, &ground, 3)] {
            let keep = |region| regions.areas()[region as usize] >= 3;
            let joined = tunnels::join(&regions, keep, &ground, Seed(2)).unwrap();
            let kept = regions.only(keep);
            assert!(kept.ones().all(|at| joined.get(at)));
            assert_eq!(flood_regions(&joined).len(), usize::from(kept.count() > 0));
        }
    }
}

#[test]
fn tunnels_go_round_forbidden_rock_or_say_that_they_cannot() {
    let size = Size::new(90, 60);
    let floor = BitGrid::from_fn(size, |at| at.y == 5 && [42, 44].contains(&at.x));
    for (gap, is_possible) in [(55, true), (60, false)] {
        let ground = BitGrid::from_fn(size, |at| at.x != 43 || at.y == gap);
        let joined =
            tunnels::join(&Regions::for_tunnels(&floor, &ground, 1), |_| true, &ground, Seed(3));
        assert_eq!(joined.is_ok(), is_possible);
        if let Ok(joined) = joined {
            assert!(joined.ones().all(|at| ground.get(at)));
            assert_eq!(flood_regions(&joined).len(), 1);
        }
    }
}

#[test]
fn a_wave_finds_a_shortest_way() {
    let mut stream = Seed(4).stream("waves");
    let size = Size::new(150, 30);
    let mut wave = Wave::new(&BitGrid::new(size));
    let mut found = 0;
    for _ in 0..300 {
        let ground = BitGrid::from_fn(size, |_| stream.chance(0.7));
        let (sources, goal) = ([stream.point(size), stream.point(size)], stream.point(size));
        if sources.contains(&goal) {
            continue;
        }
        let (shore, reach) = (BitGrid::from_fn(size, |at| at == goal), stream.below(150));
        let search = Search {
            ground: &ground,
            shore: |word: usize| shore.words()[word],
            accept: |_| true,
            reach,
        };
        let path = wave.find(sources.map(|at| ground.cell(at)..ground.cell(at) + 1), &search);
        let expected =
            distances(&sources, &ground).get(&goal).copied().filter(|&steps| steps <= reach);
        assert_eq!(path.map(|path| path.len() as u32 - 1), expected);
        if let Some(path) = path {
            assert!(path[0] == goal && sources.contains(&path[path.len() - 1]));
            assert!(
                path.windows(2).all(|pair| ground.get(pair[0]) && pair[0].steps_to(pair[1]) == 1)
            );
            found += 1;
        }
    }
    assert!(found > 50);
}

#[test]
fn morphology_equals_its_definition() {
    for grid in grids().into_iter().filter(|grid| grid.size().area() < 3000) {
        for side in [1, 2, 3, 7] {
            let body = || Size::new(side, side).points();
            let cells = |test: &dyn Fn(Point) -> bool| BitGrid::from_fn(grid.size(), test);
            assert_eq!(
                morphology::places(&grid, side),
                cells(&|at| body().all(|part| grid.get(at + part)))
            );
            assert_eq!(
                morphology::touching(&grid, side),
                cells(&|at| body().any(|part| grid.get(at + part)))
            );
            assert_eq!(
                morphology::covered(&grid, side),
                cells(&|at| body().any(|part| grid.get(at - part)))
            );
        }
    }
}

#[test]
fn packing_cropping_and_counting_agree_with_single_cells() {
    let mut stream = Seed(5).stream("crops");
    for grid in grids() {
        let size = grid.size();
        assert_eq!(grid.count(), size.points().filter(|&at| grid.get(at)).count() as u64);
        let (corner, mut row) = (stream.point(size), vec![0; size.width as usize]);
        grid.unpack(corner.y as u32, *b"#.", &mut row);
        assert!(
            (0..).zip(row).all(|(x, symbol)| (symbol == b'.') == grid.get(Point::new(x, corner.y)))
        );
        let part = Size::new(
            1 + stream.below(size.width - corner.x as u32),
            size.height - corner.y as u32,
        );
        assert!(grid.crop(corner, part) == BitGrid::from_fn(part, |at| grid.get(corner + at)));
    }
}

#[test]
fn a_whole_grid_unpacks_to_its_cells() {
    let mut stream = Seed(1).stream("cells");
    for size in [(1, 1), (3, 40), (63, 5), (64, 3), (65, 3), (200, 7)].map(Size::from) {
        let grid = BitGrid::from_fn(size, |_| stream.chance(0.5));
        let mut expected: Vec<_> =
            size.points().map(|at| [7, 9][usize::from(grid.get(at))]).collect();
        expected.extend([1; 64]);
        let mut bytes = vec![1; expected.len()];
        grid.unpack_all([7, 9], &mut bytes);
        assert_eq!(bytes, expected, "{size}");
    }
}
