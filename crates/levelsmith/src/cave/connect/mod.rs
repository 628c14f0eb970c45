//! From a raw cave to a playable one.
//!
//! Regions, tunnels and loops are all worked out on the *places* where the player's body fits.
//! For a body of one cell, those are the floor itself.

mod endpoints;
mod floor_sample;
mod loops;
mod secrets;
mod space;

use levelsmith_core::{Mask, Region, Regions, morphology, tunnels};

use self::secrets::Pockets;
use self::space::Space;
use super::stages::{Pass, Watcher};
use super::{Cave, Connect, Method, chunk};
use crate::level::Entity;
use crate::{Attempt, BitGrid, Error, Generator, Level, Point, Rejection, Result, Seed, Size};

/// Less floor than this is no cave, where the map and the method allow as much.
const LEAST_FLOOR: u64 = 48;

pub(super) struct Connector {
    space: Space,
    connect: Connect,
    loops: u32,
    secrets: u32,
    chunk: Option<Point>,
    least_floor: u64,
    /// Whether chance decides how much is carved, and not the user.
    is_by_chance: bool,
    is_sketch: bool,
}

impl Connector {
    pub fn new(cave: &Cave, size: Size, mask: Option<&Mask>) -> Result<Option<Self>> {
        if cave.connect == Connect::None {
            return Ok(None);
        }
        let space = Space::new(cave, size, mask)?;
        if cave.from.as_ref().is_some_and(|sketch| sketch.ones().next().is_none()) {
            return Err(Error::input("the map in `from` has no floor")
                .with_help("draw floor as `.`, or in white")
                .blaming("from"));
        }
        // Without tunnels, a cave in a thin strip is no longer than it is wide.
        let reach = if cave.connect == Connect::Largest {
            u64::from(size.short_side() - 2).pow(2)
        } else {
            u64::MAX
        };
        let least_floor = floor_up_to(space.open(), reach.min(3 * LEAST_FLOOR)) / 3;
        let is_sketch = cave.from.is_some();
        let is_by_chance = !is_sketch && matches!(cave.method, Method::Automaton | Method::Voronoi);
        let Cave { connect, loops, secrets, chunk, .. } = *cave;
        Ok(Some(Self {
            space,
            connect,
            loops,
            secrets,
            chunk,
            least_floor,
            is_by_chance,
            is_sketch,
        }))
    }

    pub fn connect(
        &self,
        raw: BitGrid,
        Attempt { seed, origin, .. }: Attempt,
        watcher: &mut impl Watcher,
    ) -> Result<Level, Rejection> {
        let (size, side) = (raw.size(), self.space.side);
        let least_floor = match self.chunk {
            Some(_) => 1,
            None if self.is_by_chance => self.least_floor.max(2),
            None if self.is_sketch => 2,
            None => self.least_floor.min(floor_up_to(&raw, 2 * LEAST_FLOOR) / 2).max(2),
        };
        let gates = self.chunk.map(|chunk| chunk::gates(chunk, size, side, origin));
        let mut places = self.space.places_in(raw);
        gates.iter().flatten().for_each(|&gate| places.set(gate, true));
        let regions = match self.connect {
            Connect::Tunnel => {
                Regions::for_tunnels(&places, &self.space.places, self.space.min_region)
            }
            _ => Regions::of(&places),
        };
        let anchors = self.space.anchors().chain(gates.into_iter().flatten());
        let crossing =
            self.chunk.iter().flat_map(|_| chunk::crossing_regions(&regions, size, side));
        let mut fates =
            self.fates(&regions, anchors.filter_map(|at| regions.at(at)).chain(crossing))?;

        let mut pockets =
            Pockets::set_aside(&regions, &mut fates, self.secrets, seed.stream("pockets"));
        loop {
            let is_kept = |region: Region| fates[region as usize] != Fate::Filled;
            watcher.fates(&places, &regions, is_kept);
            let mut floor = self.join(&regions, is_kept, least_floor, seed, watcher)?;
            let mut entities = Vec::new();
            if self.chunk.is_none() {
                let [start, goal] = endpoints::far_apart(&floor, seed.stream("endpoints"));
                entities.extend([Entity::start(start), Entity::goal(goal)]);
            }
            let doors = pockets.hide(&regions, &mut floor, &self.space, seed.stream("secrets"))?;
            if !pockets.give_back_unused(&mut fates) {
                entities.extend(doors.into_iter().map(Entity::secret_door));
                let mut level = Level::two_kind(Cave::NAME, floor);
                level.entities = entities;
                return Ok(level);
            }
        }
    }

    /// The floor with its tunnels and loops.
    fn join(
        &self,
        regions: &Regions<'_>,
        is_kept: impl Fn(Region) -> bool + Sync,
        least_floor: u64,
        seed: Seed,
        watcher: &mut impl Watcher,
    ) -> Result<BitGrid, Rejection> {
        let Space { side, places: ground, .. } = &self.space;
        let mut places = tunnels::join(regions, is_kept, ground, seed.fork("tunnels"))
            .expect("the space is one region");
        watcher.dug(Pass::Tunnels, &places);
        let loops = loops::dig(&mut places, ground, self.loops, seed.stream("loops"));
        watcher.dug(Pass::Loops, &places);
        let floor = if *side > 1 { morphology::covered(&places, *side) } else { places };
        // A cave that is hardly there has no loops either, but that is not its fault.
        if floor_up_to(&floor, least_floor) < least_floor {
            Err(self.no_floor())
        } else {
            loops.map(|()| floor)
        }
    }

    fn no_floor(&self) -> Rejection {
        let (help, param) = match self.is_sketch {
            true => (
                "draw wider floor, or use fewer --generations or a smaller --passage-width",
                "from",
            ),
            false => (
                "use a higher --fill or a larger --size, or fewer --generations or a smaller --passage-width",
                "fill",
            ),
        };
        Rejection { cause: "too little floor was left".into(), help, param }
    }

    fn fates(
        &self,
        regions: &Regions<'_>,
        anchored: impl Iterator<Item = Region>,
    ) -> Result<Vec<Fate>, Rejection> {
        let is_worth_a_tunnel =
            |area: u32| self.connect == Connect::Tunnel && area >= self.space.min_region;
        let mut fates: Vec<_> = regions
            .areas()
            .iter()
            .map(|&area| if is_worth_a_tunnel(area) { Fate::Joined } else { Fate::Filled })
            .collect();
        let largest = regions.largest().ok_or_else(|| self.no_floor())?;
        fates[largest as usize] = Fate::Needed;
        for region in anchored {
            if self.connect == Connect::Largest && region != largest {
                return Err(Rejection {
                    cause: "floor that the mask asks for lay outside the largest region".into(),
                    help: "use --connect tunnel",
                    param: "connect",
                });
            }
            fates[region as usize] = Fate::Needed;
        }
        Ok(fates)
    }
}

/// What becomes of a region of the raw cave.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Filled,
    Joined,
    /// Joined, and never taken for a secret room.
    Needed,
}

/// The cells of `floor`, counted no further than `most`.
fn floor_up_to(floor: &BitGrid, most: u64) -> u64 {
    let mut count = 0;
    for word in floor.words() {
        count += u64::from(word.count_ones());
        if count >= most {
            return most;
        }
    }
    count
}
