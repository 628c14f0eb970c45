//! Second ways: loops, portals and one-way doors. None of them makes a lock pointless.

use levelsmith_core::Stream;

use super::draft::{Draft, Gate, Wards, branches_between};
use super::locks::is_reusable;
use super::quota::{MOST_SECOND_WAYS, Quota};
use super::zones::Zones;
use crate::level::atlas::{Conduit, Connection, Purpose};
use crate::level::{Item, Place};
use crate::{Direction, Rejection};

/// What a second way is held to, in order, until there are enough: the fewest branches that it
/// cuts short, and the most second ways that its two areas may have already.
const STANDARDS: [(u32, u32); 4] = [(3, 0), (2, 1), (1, 1), (0, MOST_SECOND_WAYS - 1)];

/// The walls between areas that have no door yet, and what has been opened so far.
pub(super) struct Walls<'a> {
    quota: &'a Quota,
    stream: Stream,
    spare: Vec<Connection>,
    /// For each area, its second ways and the area that the last of them leads to.
    loads: Vec<(u32, u32)>,
    zones: Zones,
}

impl<'a> Walls<'a> {
    pub fn of(draft: &Draft, quota: &'a Quota, mut stream: Stream) -> Self {
        let outer = draft.outer_areas();
        let mut spare = Vec::with_capacity(draft.areas.len());
        for (late, area) in (1..outer).zip(&draft.areas[1..]) {
            for (&room, side) in
                area.rooms.iter().flat_map(|room| Direction::ALL.map(|side| (room, side)))
            {
                let rooms = [room.step(side), room];
                if let Some(early) = draft.plot.area_at(rooms[0]).filter(|&early| early < late)
                    && rooms != draft.ways[late as usize - 1].rooms
                {
                    spare.push(Connection {
                        kind: Conduit::Door,
                        purpose: Purpose::Loop,
                        areas: [early, late],
                        rooms,
                    });
                }
            }
        }
        stream.shuffle(&mut spare);
        Self {
            quota,
            stream,
            spare,
            loads: vec![(0, u32::MAX); outer as usize],
            zones: Zones::of(draft),
        }
    }

    fn meets(&self, draft: &Draft, areas: [u32; 2], (saving, load): (u32, u32)) -> bool {
        let [a, b] = areas.map(|area| self.loads[area as usize]);
        a.0.max(b.0) <= load
            && (saving == 0 || a.1 != areas[1])
            && branches_between(&draft.areas, areas, saving) == saving
    }

    fn is_level(&self, draft: &Draft, [a, b]: [u32; 2]) -> bool {
        draft.depth(a).abs_diff(draft.depth(b)) <= self.quota.params.loop_span
    }

    fn open(&mut self, draft: &mut Draft, way: Connection, lock: Option<Item>) {
        let [a, b] = way.areas;
        for (area, other) in [(a, b), (b, a)] {
            self.loads[area as usize] = (self.loads[area as usize].0 + 1, other);
        }
        let is_settled = way.kind != Conduit::Door || way.purpose != Purpose::Loop;
        draft.add_way(way, Gate { lock, barrier: None, is_settled });
    }

    /// Opens up to `count` walls, each as `fit` makes it, and says how many it could not.
    fn breach(
        &mut self,
        draft: &mut Draft,
        mut count: u32,
        standards: &[(u32, u32)],
        fit: impl Fn(&Self, &mut Draft, Connection) -> Option<(Connection, Option<Item>)>,
    ) -> u32 {
        for &standard in standards {
            let mut index = 0;
            while let Some(&wall) = self.spare.get(index).filter(|_| count > 0) {
                match self
                    .meets(draft, wall.areas, standard)
                    .then(|| fit(self, draft, wall))
                    .flatten()
                {
                    Some((way, lock)) => {
                        self.spare.swap_remove(index);
                        self.open(draft, way, lock);
                        count -= 1;
                    }
                    None => index += 1,
                }
            }
        }
        count
    }

    pub fn open_portals(&mut self, draft: &mut Draft) -> Result<(), Rejection> {
        const SAMPLES: u32 = 60;
        const REACH: u32 = 24;
        let outer = self.loads.len() as u32;
        for _ in 0..self.quota.params.portals {
            let mut best = None;
            for _ in 0..SAMPLES {
                let a = self.stream.below(outer);
                let areas = [a, a + self.stream.below((outer - a).min(REACH))];
                let rooms: [Place; 2] = areas.map(|area| {
                    let rooms = &draft.areas[area as usize].rooms;
                    rooms[self.stream.below(rooms.len() as u32) as usize]
                });
                let is_fair = self.zones.are_one(areas)
                    || self.zones.can_join(areas) && self.is_level(draft, areas);
                let is_new =
                    |way: &Connection| way.rooms != rooms && way.rooms != [rooms[1], rooms[0]];
                let standard =
                    STANDARDS.iter().position(|&standard| self.meets(draft, areas, standard));
                let worth = standard.map(|standard| {
                    (STANDARDS.len() - standard, rooms[0].point().steps_to(rooms[1].point()))
                });
                if is_fair
                    && rooms[0].floor == rooms[1].floor
                    && rooms[0] != rooms[1]
                    && worth > best.map(|(worth, _)| worth)
                    && draft.ways[draft.areas.len() - 1..]
                        .iter()
                        .rev()
                        .take(REACH as usize)
                        .all(is_new)
                {
                    best = worth.map(|worth| {
                        (
                            worth,
                            Connection {
                                kind: Conduit::Portal,
                                purpose: Purpose::Loop,
                                areas,
                                rooms,
                            },
                        )
                    });
                }
            }
            let (_, way) = best.ok_or(Rejection {
                cause: "no two rooms of one floor could take a portal without getting round a lock"
                    .into(),
                help: "use fewer --portals or locks, or more --areas or --rooms",
                param: "portals",
            })?;
            self.zones.join(way.areas);
            self.open(draft, way, None);
        }
        Ok(())
    }

    /// A loop between two zones is locked: by one of `spare_locks`, by the same key as its far end, or by
    /// the enemies at its far end, which makes it a short cut that opens from behind.
    pub fn open_loops(
        &mut self,
        draft: &mut Draft,
        mut spare_locks: Vec<Item>,
    ) -> Result<(), Rejection> {
        let (asked, first) = (self.quota.params.loops, draft.ways.len());
        let wish = (draft.areas.len() as u32 / 6)
            .min((self.spare.len() as u32 / 2).saturating_sub(self.quota.params.one_way));
        let standards = &STANDARDS[..if asked.is_some() { STANDARDS.len() } else { 2 }];
        let fit = |walls: &Self, draft: &mut Draft, wall: Connection| {
            walls.is_level(draft, wall.areas).then_some((wall, None))
        };
        if self.breach(draft, asked.unwrap_or(wish), standards, fit) > 0 && asked.is_some() {
            return Err(Rejection {
                cause: "too few areas of similar depth shared a wall for the loops".into(),
                help: "use fewer --loops, a larger --loop-span, or more --areas or --rooms",
                param: "loops",
            });
        }
        for way in &draft.ways[first..] {
            let [a, b] = self.zones.at(way.areas).map(|zone| self.zones.parents[zone]);
            if spare_locks.is_empty()
                && a == b
                && self.zones.can_join(way.areas)
                && self.stream.chance(0.6)
            {
                self.zones.join(way.areas);
            }
        }
        for index in first..draft.ways.len() {
            let areas = draft.ways[index].areas;
            if !self.zones.are_one(areas) {
                // Any other key could let the player skip the lock that the far end is behind.
                let before = self.zones.locks[self.zones.at(areas)[1]];
                let is_next = self.zones.parents[self.zones.at(areas)[1]]
                    == self.zones.of_area[areas[0] as usize];
                let lock =
                    spare_locks.pop().or(before.filter(|&item| is_next && is_reusable(item)));
                draft.gates[index].lock = Some(lock.unwrap_or_else(|| draft.next_fight()));
            }
        }
        match spare_locks.is_empty() {
            true => Ok(()),
            false => Err(Rejection {
                cause: "there were too few doors for the locks".into(),
                help: "use more --areas, or fewer locks or --entrances",
                param: "areas",
            }),
        }
    }

    /// A one-way door leads to where the player must have been, so the way back is the way that
    /// they came. Where it crosses a lock, the enemies before it hold it shut.
    pub fn open_one_way_doors(
        &mut self,
        draft: &mut Draft,
        wards: &Wards,
    ) -> Result<(), Rejection> {
        let fit = |walls: &Self, draft: &mut Draft, wall: Connection| {
            let [early, late] = wall.areas.map(|area| wards.of_area[area as usize]);
            let leads_on =
                wards.dominators.dominates(late, early) && walls.is_level(draft, wall.areas);
            let mut way = Connection { purpose: Purpose::OneWay, ..wall };
            // Within a ward either direction will do; the cell's colour on a chessboard decides.
            if !leads_on || early == late && (wall.rooms[0].x + wall.rooms[0].y) % 2 == 0 {
                wards.dominators.dominates(early, late).then_some(())?;
                way.areas.reverse();
                way.rooms.reverse();
            }
            Some((way, (!walls.zones.are_one(way.areas)).then(|| draft.next_fight())))
        };
        match self.breach(draft, self.quota.params.one_way, &STANDARDS, fit) {
            0 => Ok(()),
            _ => Err(Rejection {
                cause: "too few walls could take a one-way door with a sure way back".into(),
                help: "use fewer --one-way or --loops, or more --areas or --rooms",
                param: "one_way",
            }),
        }
    }
}
