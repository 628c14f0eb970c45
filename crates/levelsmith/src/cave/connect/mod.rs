//! From a raw cave to a playable one.
//!
//! Regions, tunnels and loops are all worked out on the *places* where the player's body fits.
//! For a body of one cell, those are the floor itself.

mod endpoints;
mod loops;
mod secrets;
mod space;

use levelsmith_core::{Mask, Region, Regions, morphology, tunnels};

use self::space::Space;
use super::{Cave, Connect, Method, chunk};
use crate::level::Entity;
use crate::{Attempt, BitGrid, Generator, Level, Point, Rejection, Result, Size};

pub(super) struct Connector {
    space: Space,
    connect: Connect,
    loops: u32,
    secrets: u32,
    chunk: Option<Point>,
    /// Less floor than this is no cave.
    least_floor: u64,
}

impl Connector {
    pub fn new(cave: &Cave, size: Size, mask: Option<&Mask>) -> Result<Option<Self>> {
        if cave.connect == Connect::None {
            return Ok(None);
        }
        let space = Space::new(cave, size, mask)?;
        // Where chance decides how much floor there is, a small map can come out nearly solid.
        let is_by_chance =
            cave.from.is_none() && matches!(cave.method, Method::Automaton | Method::Voronoi);
        let least_floor = match cave.chunk {
            Some(_) => 1,
            None if is_by_chance && size.area() < 4096 => {
                // Without tunnels, a cave in a thin strip is no longer than it is wide.
                let reach = if cave.connect == Connect::Tunnel {
                    u64::MAX
                } else {
                    u64::from(size.short_side() - 2).pow(2)
                };
                (space.open().count().min(reach) / 3).clamp(2, 48)
            }
            None => 2,
        };
        let Cave { connect, loops, secrets, chunk, .. } = *cave;
        Ok(Some(Self { space, connect, loops, secrets, chunk, least_floor }))
    }

    pub fn connect(
        &self,
        raw: BitGrid,
        Attempt { seed, origin }: Attempt,
    ) -> Result<Level, Rejection> {
        let (size, side) = (raw.size(), self.space.side);
        let gates = self.chunk.map(|chunk| chunk::gates(chunk, size, side, origin));
        let mut places = self.space.places_in(raw);
        gates.iter().flatten().for_each(|&gate| places.set(gate, true));
        let regions = if self.connect == Connect::Tunnel {
            Regions::for_tunnels(&places, &self.space.places, self.space.min_region)
        } else {
            Regions::of(&places)
        };

        let anchors = self.space.anchors().chain(gates.into_iter().flatten());
        let crossing =
            self.chunk.iter().flat_map(|_| chunk::crossing_regions(&regions, size, side));
        let mut fates =
            self.fates(&regions, anchors.filter_map(|at| regions.at(at)).chain(crossing))?;
        let pockets =
            secrets::set_aside(&regions, &mut fates, self.secrets, seed.stream("pockets"));
        let is_kept = |region: Region| fates[region as usize] != Fate::Filled;
        let mut floor = tunnels::join(&regions, is_kept, &self.space.places, seed.fork("tunnels"))
            .expect("the space is one region");
        loops::dig(&mut floor, &self.space.places, self.loops, seed.stream("loops"))?;
        if side > 1 {
            floor = morphology::covered(&floor, side);
        }

        if floor.ones().take(self.least_floor as usize).count() < self.least_floor as usize {
            return Err(no_floor());
        }
        let mut entities = Vec::new();
        if self.chunk.is_none() {
            let [start, goal] = endpoints::far_apart(&floor, seed.stream("endpoints"));
            entities.extend([Entity::start(start), Entity::goal(goal)]);
        }
        let pockets = pockets.iter().map(|&pocket| regions.points(pocket));
        let doors = secrets::hide(
            &mut floor,
            self.space.open(),
            pockets,
            self.secrets,
            seed.stream("secrets"),
        )?;
        entities.extend(doors.into_iter().map(Entity::secret_door));

        let mut level = Level::two_kind(Cave::NAME, floor);
        level.entities = entities;
        Ok(level)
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
        let largest = regions.largest().ok_or_else(no_floor)?;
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

fn no_floor() -> Rejection {
    Rejection {
        cause: "too little floor was left".into(),
        help: "use a higher --fill or a larger --size, or fewer --generations or a smaller --passage-width",
        param: "fill",
    }
}
