//! Deals the areas out to floors, so that what is on each can lie flat.
//!
//! An area is one wing on its own floor. To reach a door on another floor, it has a landing there,
//! with stairs between the two.

use std::collections::BTreeMap;

use levelsmith_core::Stream;

use super::Brief;
use super::flat::{Link, NONE, Net, is_planar};
use super::mission::Mission;

/// The rooms of one area that hang together on one floor.
#[derive(Clone, Copy)]
pub struct Wing {
    pub area: u32,
    pub floor: u32,
}

pub struct Storeys {
    /// First each area's own wing, in the order of the areas; then the landings.
    pub wings: Vec<Wing>,
    /// For each link of the mission, the wings that meet. On different floors, they meet by stairs.
    pub meetings: Vec<[u32; 2]>,
}

impl Storeys {
    pub fn deal(brief: &Brief, stream: &mut Stream) -> Self {
        let mission = &brief.mission;
        let homes = homes(mission, if brief.is_spread { brief.floors } else { 1 }, stream);
        let wings = (0..).zip(homes).map(|(area, floor)| Wing { area, floor }).collect();
        let mut storeys =
            Self { wings, meetings: mission.net.links.iter().map(|link| link.ends).collect() };
        storeys.bridge_floors(mission, brief.limits.most == 1);
        storeys.go_under(mission, brief.floors, stream);
        storeys
    }

    pub fn floors_of(&self, wings: [u32; 2]) -> [u32; 2] {
        wings.map(|wing| self.wings[wing as usize].floor)
    }

    /// The two wings of each staircase: first those between areas, then those to landings.
    pub fn stairs(&self) -> impl Iterator<Item = [u32; 2]> {
        let landings = (0..).zip(&self.wings).map(|(number, wing)| [wing.area, number]);
        self.meetings
            .iter()
            .copied()
            .chain(landings)
            .filter(|&wings| matches!(self.floors_of(wings), [a, b] if a != b))
    }

    fn add_landing(&mut self, area: u32, floor: u32) -> u32 {
        self.wings.push(Wing { area, floor });
        self.wings.len() as u32 - 1
    }

    /// Of two neighbours on different floors, the first floor's gets a landing on the other's.
    /// Where no area may have a second room, an open way is the staircase itself.
    fn bridge_floors(&mut self, mission: &Mission, is_tight: bool) {
        let mut landings = BTreeMap::new();
        for link in 0..self.meetings.len() {
            let floors = self.floors_of(self.meetings[link]);
            if floors[0] != floors[1] && !(is_tight && is_open(mission, link)) {
                let side = usize::from(floors[1] < floors[0]);
                let (area, floor) = (self.meetings[link][side], floors[1 - side]);
                self.meetings[link][side] =
                    *landings.entry((area, floor)).or_insert_with(|| self.add_landing(area, floor));
            }
        }
    }

    /// Moves each link that would cross another to two landings on the next floor.
    fn go_under(&mut self, mission: &Mission, floors: u32, stream: &mut Stream) {
        let mut links: Vec<usize> = (0..self.meetings.len()).collect();
        links.retain(|&link| matches!(self.floors_of(self.meetings[link]), [a, b] if a == b));
        stream.shuffle(&mut links);
        // A link on no short ring is the likeliest to be the odd one out, so it comes last.
        links.sort_by_cached_key(|&link| {
            !is_on_short_ring(&mission.net, mission.net.links[link].ends)
        });
        let mut sifter =
            Sifter { storeys: self, flat: Vec::new(), crossing: Vec::new(), work: 1 << 22 };
        sifter.sift(&links);

        // Landings form stars, which lie flat whatever else is on their floor.
        let mut hubs: BTreeMap<[u32; 2], (u32, u32)> = BTreeMap::new();
        for link in sifter.crossing {
            let (ends, [floor, _]) =
                (mission.net.links[link].ends, self.floors_of(self.meetings[link]));
            let homes = self.floors_of(ends);
            let next = [floor + 1, floor.wrapping_sub(1)]
                .into_iter()
                .find(|&next| next < floors && !homes.contains(&next));
            let floor = next.unwrap_or(if floor + 1 < floors { floor + 1 } else { floor - 1 });
            let hub = hubs.entry([ends[0], floor]).or_insert((NONE, 0));
            if hub.1.is_multiple_of(3) {
                hub.0 = self.add_landing(ends[0], floor);
            }
            hub.1 += 1;
            self.meetings[link] = [hub.0, self.add_landing(ends[1], floor)];
        }
    }
}

/// Sorts links into as many as lie flat together, and the rest.
struct Sifter<'a> {
    storeys: &'a Storeys,
    flat: Vec<Link>,
    crossing: Vec<usize>,
    /// The links that may still be tested. When they run out, what is left goes under.
    work: usize,
}

impl Sifter<'_> {
    fn sift(&mut self, links: &[usize]) {
        let known = self.flat.len();
        if self.work > 0 {
            self.flat.extend(
                links.iter().map(|&link| Link { ends: self.storeys.meetings[link], doors: 1 }),
            );
            self.work = self.work.saturating_sub(self.flat.len() + self.storeys.wings.len());
            if is_planar(&Net::new(self.storeys.wings.len() as u32, self.flat.clone())) {
                return;
            }
            self.flat.truncate(known);
        }
        match links.split_at(links.len() / 2) {
            ([], last) => self.crossing.extend(last),
            (first, second) => [first, second].into_iter().for_each(|half| self.sift(half)),
        }
    }
}

fn is_open(mission: &Mission, link: usize) -> bool {
    matches!(&mission.passages[link][..], [passage] if passage.is_open())
}

/// Whether a link is on a ring of three or four.
fn is_on_short_ring(net: &Net, [a, b]: [u32; 2]) -> bool {
    let near = |node, but| net.neighbours(node).filter(move |&other| other != but).take(8);
    near(a, b).any(|c| near(b, a).any(|d| c == d || net.link_between(c, d).is_some()))
}

/// Each area's floor. The floors take equal runs of a walk from the start, which cuts few links.
fn homes(mission: &Mission, floors: u32, stream: &mut Stream) -> Vec<u32> {
    let net = &mission.net;
    let start =
        mission.areas.iter().position(|area| area.is_start).expect("there is a start") as u32;
    let walk = |_| {
        let mut homes = vec![NONE; net.nodes as usize];
        let (mut pending, mut passed): (Vec<u32>, _) = ((0..net.nodes).chain([start]).collect(), 0);
        while let Some(area) = pending.pop() {
            if homes[area as usize] == NONE {
                (homes[area as usize], passed) = (passed * floors / net.nodes, passed + 1);
                let first = pending.len();
                pending.extend(net.neighbours(area));
                stream.shuffle(&mut pending[first..]);
            }
        }
        homes
    };
    let cost = |homes: &Vec<u32>| -> u32 {
        let climbs = net
            .links
            .iter()
            .map(|link| homes[link.ends[0] as usize].abs_diff(homes[link.ends[1] as usize]));
        climbs
            .enumerate()
            .map(|(link, climb)| climb * climb * if is_open(mission, link) { 2 } else { 3 })
            .sum()
    };
    (0..if floors == 1 { 1 } else { 12 }).map(walk).min_by_key(cost).expect("there was a walk")
}
