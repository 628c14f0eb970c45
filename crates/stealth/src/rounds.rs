//! Where guards are posted, and the rounds that they walk.

use levelsmith_core::stealth::Patrol;
use levelsmith_core::{Direction, Point, Size, Stream};

use crate::{Surface, Tile};

/// The steps of a round, where nothing else is asked for.
pub const USUAL_STEPS: u32 = 48;

/// The furthest that a round leads from its post.
const REACH: u32 = 40;

/// The middles of `count` districts that share a map evenly, row by row.
pub fn districts(size: Size, count: u32) -> impl Iterator<Item = Point> + Clone {
    let [width, height, count] = [size.width, size.height, count].map(u64::from);
    let rows = ((4 * count * height / width).isqrt().div_ceil(2)).clamp(1, count.max(1));
    (0..rows).flat_map(move |row| {
        let (before, after) = (count * row / rows, count * (row + 1) / rows);
        let y = (before + after) * height / (2 * count.max(1));
        (0..after - before).map(move |column| {
            Point::new(((2 * column + 1) * width / (2 * (after - before))) as i32, y as i32)
        })
    })
}

/// A column in each of `count` districts, from the sorted tiles `among`. Most are in the streets.
pub fn posts(surface: &Surface, count: u32, among: &[Tile], stream: &mut Stream) -> Vec<Point> {
    let reach = ((surface.size().area() / u64::from(count.max(1))).isqrt() / 3) as u32;
    let post = |middle: Point| {
        let near = (0..32).filter_map(|_| {
            surface.top(middle + Point::new(stream.within(reach), stream.within(reach)))
        });
        let near = near.filter(|tile| among.binary_search(tile).is_ok()).take(4);
        let lowest = near.min_by_key(|&tile| surface.storeys[tile as usize]);
        surface.place(lowest.unwrap_or_else(|| among[stream.below(among.len() as u32) as usize]))
    };
    districts(surface.size(), count).map(post).collect()
}

/// A round of `steps` that leads out from `post` on level ground, and back by another way if
/// there is one as short. The guard pauses at both ends.
pub fn through(surface: &Surface, post: Point, steps: u32, stream: &mut Stream) -> Patrol {
    let ground = Ground::around(surface, post, (steps.saturating_sub(2) / 2).min(REACH));
    let furthest = ground.reached.last().map_or(0, |&at| ground.distance(at));
    let far = &ground.reached
        [ground.reached.partition_point(|&at| 3 * ground.distance(at) < 2 * furthest)..];
    let end = far[stream.below(far.len() as u32) as usize];
    let back = ground.way_home(end, &[], stream);
    let mut out = ground.way_home(end, &back, stream);
    out.reverse();

    let walked = 2 * (back.len() - 1);
    let lap = (walked + 2..steps as usize)
        .find(|&lap| (steps as usize).is_multiple_of(lap))
        .unwrap_or(steps as usize);
    let pause = |at, steps| std::iter::repeat_n(at, steps);
    let idle = lap - walked;
    let lap = pause(post, idle / 2)
        .chain(out[1..].iter().copied())
        .chain(pause(end, idle - idle / 2))
        .chain(back[1..].iter().copied());
    let mut route: Vec<_> = lap.cycle().take(steps as usize).collect();
    route.rotate_right(1);
    Patrol::new(route)
}

/// The columns that level steps lead to from a post, nearest first.
struct Ground {
    corner: Point,
    side: i32,
    distances: Vec<u8>,
    reached: Vec<Point>,
}

const UNREACHED: u8 = u8::MAX;

impl Ground {
    fn around(surface: &Surface, post: Point, reach: u32) -> Self {
        let (margin, columns) = (reach as i32 + 1, &surface.columns);
        let (corner, side) = (post - Point::new(margin, margin), 2 * margin + 1);
        let mut ground = Self {
            corner,
            side,
            distances: vec![UNREACHED; (side * side) as usize],
            reached: Vec::with_capacity(256),
        };
        ground.reach(post, 0);
        let (height, mut done) = (columns.heights[columns.index(post)], 0);
        while let Some(&at) =
            ground.reached.get(done).filter(|&&at| u32::from(ground.distance(at)) < reach)
        {
            for next in at.sides() {
                if columns.heights[columns.index(next)] == height
                    && ground.distance(next) == UNREACHED
                {
                    ground.reach(next, ground.distance(at) + 1);
                }
            }
            done += 1;
        }
        ground
    }

    fn index(&self, at: Point) -> usize {
        ((at.y - self.corner.y) * self.side + at.x - self.corner.x) as usize
    }

    fn distance(&self, at: Point) -> u8 {
        self.distances[self.index(at)]
    }

    fn reach(&mut self, at: Point, distance: u8) {
        let index = self.index(at);
        self.distances[index] = distance;
        self.reached.push(at);
    }

    /// A shortest way from `end` to the post, with few turns, that leaves `trodden` where it can.
    fn way_home(&self, end: Point, trodden: &[Point], stream: &mut Stream) -> Vec<Point> {
        let (mut way, mut heading) = (vec![end], Direction::ALL[stream.below(4) as usize].step());
        for left in (0..self.distance(end)).rev() {
            let at = way[way.len() - 1];
            let nearer = at.sides().into_iter().filter(|&next| self.distance(next) == left);
            let next = nearer.min_by_key(|&next| {
                (way.len() == 1 && trodden.get(1) == Some(&next), next != at + heading)
            });
            let next = next.expect("the search came from a side");
            heading = next - at;
            way.push(next);
        }
        way
    }
}
