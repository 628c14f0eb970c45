//! Stealth by its definition: cubes, lines and single milliseconds. It reads only the level's own data.

use std::collections::{BTreeMap, HashSet};

use levelsmith::stealth::Foothold;
use levelsmith::{Direction, Level, Point};

type Vector = [i32; 3];

/// A cube of air, and the step from it into the cube that bears the foothold.
type Face = (Vector, Vector);

const DOWN: Vector = [0, 0, -1];
const WAYS: [Vector; 6] = [[0, -1, 0], [1, 0, 0], [0, 1, 0], [-1, 0, 0], [0, 0, 1], DOWN];

fn add(a: Vector, b: Vector) -> Vector {
    [a[0] + b[0], a[1] + b[1], a[2] + b[2]]
}

fn back(way: Vector) -> Vector {
    way.map(|part| -part)
}

fn face(Foothold { x, y, z, wall }: Foothold) -> Face {
    wall.map_or(([x, y, z], DOWN), |wall| {
        (add([x, y, z], WAYS[wall as usize]), back(WAYS[wall as usize]))
    })
}

fn foothold((air, inward): Face) -> Foothold {
    let [x, y, _] = add(air, inward);
    Foothold {
        x,
        y,
        z: air[2],
        wall: Direction::ALL.into_iter().find(|&wall| WAYS[wall as usize] == back(inward)),
    }
}

pub struct Plain<'a> {
    level: &'a Level,
    routes: Vec<Vec<Point>>,
    /// Those of walking, climbing and dropping.
    times: [u64; 3],
    sight: i32,
    beam: f64,
    pub stroll: u64,
}

impl<'a> Plain<'a> {
    pub fn of(level: &'a Level) -> Self {
        let number = |path: &str| level.blocks["stealth"].pointer(path).unwrap().as_u64().unwrap();
        let routes = level.entities.iter().filter_map(|entity| entity.properties.get("route"));
        let routes =
            routes.map(|route| serde_json::from_value::<Vec<(i32, i32)>>(route.clone()).unwrap());
        Self {
            level,
            routes: routes.map(|route| route.into_iter().map(Point::from).collect()).collect(),
            times: ["/intruder/walk", "/intruder/climb", "/intruder/drop"].map(number),
            sight: number("/sight") as i32,
            beam: number("/beam") as f64,
            stroll: number("/stroll"),
        }
    }

    fn height(&self, x: i32, y: i32) -> Option<i32> {
        let index = (y * self.level.size().width as i32 + x) as usize;
        self.level
            .is_walkable((x, y))
            .then(|| self.level.floors()[0].heights.as_ref().unwrap()[index])
    }

    /// Nothing is known of rock, water and the outside.
    fn is_solid(&self, [x, y, z]: Vector) -> Option<bool> {
        self.height(x, y).map(|height| z < height)
    }

    pub fn top(&self, Point { x, y }: Point) -> Option<Foothold> {
        self.height(x, y).map(|z| Foothold { x, y, z, wall: None })
    }

    pub fn footholds(&self) -> Vec<Foothold> {
        let cubes = self.level.size().points().flat_map(|at| (0..12).map(move |z| [at.x, at.y, z]));
        let faces = cubes.flat_map(|air| WAYS.map(|inward| (air, inward)));
        faces
            .filter(|&(air, inward)| {
                self.is_solid(air) == Some(false) && self.is_solid(add(air, inward)) == Some(true)
            })
            .map(foothold)
            .collect()
    }

    /// As an ant goes over cubes: up what is in the way, straight on, or round the edge.
    pub fn moves(&self, from: Foothold) -> Vec<(Foothold, u64)> {
        let (air, inward) = face(from);
        let step = |way: Vector| {
            let (ahead, [walk, climb, drop]) = (add(air, way), self.times);
            let to = match self.is_solid(ahead)? {
                true => (air, way),
                false if self.is_solid(add(ahead, inward))? => (ahead, inward),
                false => (add(ahead, inward), back(way)),
            };
            let level = |(air, inward): Face| 2 * air[2] + inward[2];
            let is_walk = inward == DOWN && to.1 == DOWN;
            Some((
                foothold(to),
                if is_walk {
                    walk
                } else if level(to) < level((air, inward)) {
                    drop
                } else {
                    climb
                },
            ))
        };
        WAYS.into_iter()
            .filter(|&way| way != inward && way != back(inward))
            .filter_map(step)
            .collect()
    }

    pub fn sees(&self, eye: Foothold, facing: Direction, target: Foothold) -> bool {
        let (from, to) = (face(eye).0, face(target).0);
        let [east, south, up] = add(to, back(from));
        if east * east + south * south > self.sight * self.sight {
            return false;
        }
        let ahead = facing.step();
        let angle = f64::from(east * ahead.y - south * ahead.x)
            .atan2((east * ahead.x + south * ahead.y).into());
        // In these parts of the line, it meets every edge at a whole number.
        let whole = 2 * east.abs().max(1) * south.abs().max(1);
        let span = |offset: i32, run: i32| match run.abs() {
            0 => [0, whole],
            run => [2 * offset - 1, 2 * offset + 1]
                .map(|edge| (edge * whole / (2 * run)).clamp(0, whole)),
        };
        let hides = |(across, down): (i32, i32)| {
            let ([a, b], [c, d]) = (span(across, east), span(down, south));
            let (x, y) = (from[0] + across * east.signum(), from[1] + down * south.signum());
            let is_water = self.level.tile((x, y)).is_some_and(|tile| tile.is_liquid());
            let top = self.height(x, y).unwrap_or(if is_water { 0 } else { 1000 });
            let is_below =
                |along: i32| (2 * from[2] + 1) * whole + 2 * up * along < 2 * top * whole;
            a.max(c) <= b.min(d) && (is_below(a.max(c)) || is_below(b.min(d)))
        };
        angle.abs().to_degrees() <= self.beam / 2.0 + 1e-6
            && !(0..=east.abs())
                .flat_map(|across| (0..=south.abs()).map(move |down| (across, down)))
                .any(hides)
    }

    pub fn is_watched(&self, target: Foothold, time: u64) -> bool {
        self.routes.iter().any(|route| {
            let at = |ago: usize| {
                route[((time / self.stroll) as usize + route.len() - ago) % route.len()]
            };
            let came =
                (1..route.len()).map(|ago| at(0) - at(ago)).find(|&step| step != Point::default());
            let facing = Direction::ALL.into_iter().find(|way| Some(way.step()) == came);
            self.sees(self.top(at(0)).unwrap(), facing.unwrap_or(Direction::South), target)
        })
    }

    /// The earliest arrival at the goal, with or without regard to guards whose routes have `steps`.
    pub fn earliest(&self, steps: Option<u64>) -> Option<u64> {
        let period = steps.map_or(1, |steps| steps * self.stroll);
        let is_safe = |at, time| steps.is_none() || !self.is_watched(at, time);
        let (start, goal) = (self.top(self.level.start()?)?, self.top(self.level.goal()?)?);
        let (mut agenda, mut known) = (BTreeMap::from([(0, vec![start])]), HashSet::new());
        while let Some((time, places)) = agenda.pop_first() {
            for at in places
                .into_iter()
                .filter(|&at| known.insert((at, time % period)) && is_safe(at, time))
            {
                if at == goal {
                    return Some(time);
                }
                for (next, takes) in self.moves(at).into_iter().chain([(at, 1)]) {
                    if (time + 1..time + takes).all(|time| is_safe(at, time)) {
                        agenda.entry(time + takes).or_default().push(next);
                    }
                }
            }
        }
        None
    }

    /// Whether a route leads from the start at time 0 to the goal, by moves that can be made, unseen.
    pub fn replays(&self, route: &[(Foothold, u64)]) -> bool {
        let is_legal = |pair: &[(Foothold, u64)]| {
            let [(from, arrived), (to, arrives)] = *pair else { unreachable!() };
            self.moves(from).iter().any(|&(next, takes)| next == to && arrived + takes <= arrives)
                && (arrived / self.stroll..=(arrives - 1) / self.stroll)
                    .all(|step| !self.is_watched(from, step * self.stroll))
        };
        let (last, time) = route[route.len() - 1];
        route[0] == (self.top(self.level.start().unwrap()).unwrap(), 0)
            && Some(last) == self.top(self.level.goal().unwrap())
            && !self.is_watched(last, time)
            && route.windows(2).all(is_legal)
    }
}
