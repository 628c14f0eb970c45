//! Places the rooms of a graph so that their distances on paper are near those along its edges.
//!
//! Each pair of rooms is a spring, and one at a time is eased, by less in each round.

use std::collections::VecDeque;

use levelsmith_core::Seed;

use super::pen::{Xy, bearing, moved};

const ROUNDS: u32 = 40;

/// No two rooms end up much nearer than this, in edges.
const ELBOW_ROOM: f32 = 0.85;

struct Spring {
    ends: [usize; 2],
    length: f32,
}

/// A place for each room, in lengths of an edge from the top left.
pub(super) fn place(rooms: usize, edges: impl Iterator<Item = [u32; 2]>) -> Vec<Xy> {
    let mut springs = springs(rooms, edges);
    // A small graph can afford several tries, of which some would stay twisted.
    let tries = (400_000 / (1 + springs.len() as u64 * u64::from(ROUNDS))).clamp(1, 8);
    let eased = (0..tries).map(|seed| ease(rooms, &mut springs, Seed(seed)));
    let (_, mut places) = eased.min_by(|a, b| a.0.total_cmp(&b.0)).expect("there is a try");
    for _ in 0..ROUNDS {
        for &Spring { ends, .. } in &springs {
            if bearing(places[ends[0]], places[ends[1]]).1 < ELBOW_ROOM {
                pull(&mut places, ends, ELBOW_ROOM, 1.0);
            }
        }
    }
    lay_flat(&places)
}

fn springs(rooms: usize, edges: impl Iterator<Item = [u32; 2]>) -> Vec<Spring> {
    let mut neighbours = vec![Vec::new(); rooms];
    for [from, to] in edges.map(|ends| ends.map(|end| end as usize)) {
        neighbours[from].push(to);
        neighbours[to].push(from);
    }
    let mut springs = Vec::new();
    for from in 0..rooms {
        let (mut steps, mut queue) = (vec![None; rooms], VecDeque::from([(from, 0u16)]));
        steps[from] = Some(0);
        while let Some((room, distance)) = queue.pop_front() {
            for &next in &neighbours[room] {
                if steps[next].is_none() {
                    steps[next] = Some(distance + 1);
                    queue.push_back((next, distance + 1));
                }
            }
        }
        // Rooms with no way between them lie about as far apart as the picture is wide.
        let length = |to: usize| steps[to].map_or((rooms as f32).sqrt(), f32::from);
        springs.extend((0..from).map(|to| Spring { ends: [from, to], length: length(to) }));
    }
    springs
}

/// The strain that is left, and the places.
fn ease(rooms: usize, springs: &mut [Spring], seed: Seed) -> (f32, Vec<Xy>) {
    let mut stream = seed.stream("springs");
    let mut places: Vec<Xy> = (0..rooms).map(|_| [(); 2].map(|()| stream.share() as f32)).collect();
    let longest = springs.iter().map(|spring| spring.length).fold(1.0, f32::max);
    let mut pace = longest * longest;
    while pace > 0.02 {
        stream.shuffle(springs);
        for &Spring { ends, length } in &*springs {
            pull(&mut places, ends, length, (pace / (length * length)).min(1.0));
        }
        pace *= 0.8;
    }
    let strain = |&Spring { ends, length }: &Spring| {
        let error = bearing(places[ends[0]], places[ends[1]]).1 / length - 1.0;
        error * error
    };
    (springs.iter().map(strain).sum(), places)
}

/// Moves two rooms the share `part` of the way to being `length` apart.
fn pull(places: &mut [Xy], [from, to]: [usize; 2], length: f32, part: f32) {
    let (way, distance) = bearing(places[from], places[to]);
    let step = part * (distance - length) / 2.0;
    (places[from], places[to]) = (moved(places[from], way, step), moved(places[to], way, -step));
}

/// Turns the places so that they are wider than high, and moves them to the corner.
fn lay_flat(places: &[Xy]) -> Vec<Xy> {
    let turned = |[east, south]: Xy| {
        let places: Vec<Xy> =
            places.iter().map(|[x, y]| [x * east + y * south, y * east - x * south]).collect();
        let corner = [0, 1].map(|axis| places.iter().map(|at| at[axis]).fold(f32::MAX, f32::min));
        places.iter().map(|&at| moved(at, corner, -1.0)).collect::<Vec<_>>()
    };
    let bulk = |places: &Vec<Xy>| places.iter().map(|[x, y]| x.max(1.4 * y)).fold(0.0, f32::max);
    let ways = (-6..6).flat_map(|slope| [[6.0, slope as f32], [-slope as f32, 6.0]]);
    let choices = ways.map(|way| turned(bearing([0.0; 2], way).0));
    choices.min_by(|a, b| bulk(a).total_cmp(&bulk(b))).expect("there are ways")
}
