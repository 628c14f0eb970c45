//! The faces that the studio draws.

use levelsmith::city::Skyline;
use levelsmith::formats::Scenery;
use levelsmith::prelude::*;
use levelsmith::{Direction, Point};

const WALL: u8 = 4;

fn faces(scenery: &Scenery) -> impl Iterator<Item = (&[[f32; 3]], u8)> {
    scenery.places.chunks(4).zip(scenery.paints.iter().step_by(4).map(|paint| paint[3]))
}

#[test]
fn near_scenery_has_a_face_for_each_top_and_each_unit_of_wall() {
    let level = City::default().size((24, 24)).guards(0).generate(3).unwrap();
    let (size, skyline) = (level.size(), Skyline::of(&level).unwrap());
    let scenery = Scenery::near(&level, Point::default(), size).unwrap();
    let count = |kinds: &[u8]| faces(&scenery).filter(|face| kinds.contains(&face.1)).count();
    // The slab on which the city stands adds a unit all round.
    let units = |at| Direction::ALL.map(|side| skyline.wall(at, side).len());
    assert_eq!(count(&[WALL]), size.points().flat_map(units).sum::<usize>() + 4 * 24);
    assert_eq!(count(&[2, 3, 5]), 24 * 24);
    assert!(count(&[0]) > count(&[1]) && count(&[1]) > 0);
    assert!(size.points().map(|at| skyline.height(at) as f32).eq(scenery.heights.iter().copied()));
    let is_small =
        |corners: &[[f32; 3]]| (0..3).all(|i| (corners[0][i] - corners[2][i]).abs() < 1.1);
    assert!(faces(&scenery).all(|face| is_small(face.0)));
}

#[test]
fn a_quarter_has_the_fixtures_that_the_whole_has_there() {
    let level = City::default().size((180, 16)).guards(0).generate(5).unwrap();
    let fixtures = |west: i32, width: u32| {
        let scenery = Scenery::near(&level, Point::new(west, 0), (width, 16).into()).unwrap();
        let there =
            faces(&scenery).filter(|face| face.1 < 2 && (122.0..134.0).contains(&face.0[0][0]));
        let mut corners: Vec<_> = there.map(|face| face.0[0].map(f32::to_bits)).collect();
        corners.sort_unstable();
        corners
    };
    let whole = fixtures(0, 180);
    assert!(whole.len() > 100);
    assert_eq!(fixtures(100, 56), whole);
}

#[test]
fn far_scenery_covers_the_map_and_bad_parts_are_refused() {
    let level = City::default().size((25, 17)).guards(0).generate(3).unwrap();
    for step in [1, 3, 40] {
        let scenery = Scenery::far(&level, step).unwrap();
        let tops = faces(&scenery).filter(|face| face.1 != WALL);
        let area =
            |(at, _): (&[[f32; 3]], u8)| ((at[0][0] - at[2][0]) * (at[0][2] - at[2][2])).abs();
        assert_eq!(tops.map(area).sum::<f32>(), 25.0 * 17.0);
    }
    assert!(Scenery::far(&level, 0).is_err());
    for (x, width) in [(-1, 4), (22, 4), (0, 0), (0, 600), (i32::MAX, 4)] {
        assert!(Scenery::near(&level, Point::new(x, 0), (width, 4).into()).is_err());
    }
}
