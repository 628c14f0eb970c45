use levelsmith::level::{Door, Entity, EntityKind};
use levelsmith::prelude::*;
use levelsmith::{BitGrid, Direction, Witness};

use crate::Map;

#[test]
fn the_checker_agrees_with_a_flood_fill_on_damaged_caves() {
    let mut verdicts = [0, 0];
    for seed in 0..1500 {
        let cave = Cave::default().size((70, 20)).generate(seed).unwrap();
        let (mut floor, mut stream) = (BitGrid::from(&cave), Seed(seed).stream("damage"));
        for _ in 0..stream.below(12) {
            floor.set(stream.point(cave.size()), stream.chance(0.3));
        }
        let mut level = Level::two_kind("cave", floor);
        level.entities = cave.entities;

        let (report, mut map) = (check(&level), Map::of(&level));
        let areas = map.region_areas();
        assert_eq!(
            (report.regions as usize, report.walkable as usize),
            (areas.len(), areas.iter().sum())
        );
        let is_playable =
            areas.len() == 1 && level.entities.iter().all(|entity| map.get(entity.at));
        assert_eq!(
            report.verdict,
            if is_playable { Verdict::Proved } else { Verdict::Disconnected }
        );
        match report.witness {
            Some(Witness::Apart([from, to])) => assert!(map.flood(from) > 0 && map.get(to)),
            Some(Witness::Walled(at)) => assert!(!map.get(at)),
            _ => assert!(is_playable),
        }
        verdicts[usize::from(is_playable)] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 200), "{verdicts:?}");
}

#[test]
fn with_doors_only_the_goal_must_be_in_reach() {
    let judge = |row: &str, door: Door| {
        let mut level = levelsmith::formats::read(row.as_bytes()).unwrap();
        level.entities.push(Entity::new(EntityKind::Door(door), Point::new(1, 0)));
        check(&level).verdict
    };
    assert_eq!(judge("S.G#.", Door::default()), Verdict::Proved);
    assert_eq!(judge("S..#G", Door::default()), Verdict::Unbeatable);
    assert_eq!(judge("S.G#S", Door::default()), Verdict::Unbeatable);
    assert_eq!(
        judge("S.G", Door { only: Some(Direction::West), ..Door::default() }),
        Verdict::Unbeatable
    );
}

#[test]
fn solid_rock_is_not_proved() {
    assert_eq!(
        check(&Level::two_kind("map", BitGrid::new(Size::new(9, 9)))).verdict,
        Verdict::Disconnected
    );
}
