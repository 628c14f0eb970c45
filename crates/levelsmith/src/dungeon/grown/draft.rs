//! A layout while it is being locked.

use levelsmith_core::UnionFind;

use super::quota::Quota;
use crate::Rejection;
use crate::dungeon::plot::Plot;
use crate::graph::Dominators;
use crate::level::atlas::{Area, Conduit, Connection, Purpose, Role};
use crate::level::{Item, Place};

pub(super) struct Draft {
    pub plot: Plot,
    pub areas: Vec<Area>,
    /// First the branch into each area but the start, in their order; then the second ways.
    pub ways: Vec<Connection>,
    /// One for each way.
    pub gates: Vec<Gate>,
    /// Each switch's number, once for each area in which it can be flipped.
    pub levers: Vec<(u32, u32)>,
    /// The groups of enemies that hold a door so far.
    pub fights: u32,
}

/// What a way asks of the player.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Gate {
    pub lock: Option<Item>,
    pub barrier: Option<Barrier>,
    /// Whether it must stay as it is.
    pub is_settled: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Barrier {
    pub switch: u32,
    pub opens_on: bool,
    /// Whether its switch can be flipped on both sides, so that it keeps nobody out.
    pub is_flanked: bool,
}

/// Groups of areas, each with the groups that every route to it must pass.
pub(super) struct Wards {
    pub of_area: Vec<u32>,
    pub dominators: Dominators,
    /// For each ward, the ways into it other than from behind it.
    pub entries: Vec<u32>,
}

impl Draft {
    pub fn new(quota: &Quota, areas: u32) -> Self {
        let (areas, ways) = (areas as usize, 3 * areas as usize / 2);
        Self {
            plot: Plot::new(quota.grid, quota.floors),
            areas: Vec::with_capacity(areas),
            ways: Vec::with_capacity(ways),
            gates: Vec::with_capacity(ways),
            levers: Vec::new(),
            fights: 0,
        }
    }

    /// Adds an area whose first room is entered from the room `from`.
    pub fn add_area(&mut self, role: Role, rooms: Vec<Place>, from: Option<Place>) {
        let number = self.areas.len() as u32;
        let parent = from.and_then(|room| self.plot.area_at(room));
        if let Some((from, parent)) = from.zip(parent) {
            let kind = if from.floor == rooms[0].floor { Conduit::Door } else { Conduit::Stairs };
            let is_settled = kind == Conduit::Stairs || matches!(role, Role::Boss | Role::Exit);
            let way = Connection {
                kind,
                purpose: Purpose::Branch,
                areas: [parent, number],
                rooms: [from, rooms[0]],
            };
            self.add_way(way, Gate { is_settled, ..Gate::default() });
        }
        rooms.iter().for_each(|&room| self.plot.set(room, Some(number)));
        let depth = parent.map_or(0, |parent| self.depth(parent) + 1);
        self.areas.push(Area {
            role,
            parent,
            depth,
            intensity: 0,
            theme: None,
            feature: None,
            rooms,
        });
    }

    pub fn add_way(&mut self, way: Connection, gate: Gate) {
        self.ways.push(way);
        self.gates.push(gate);
    }

    pub fn depth(&self, area: u32) -> u32 {
        self.areas[area as usize].depth
    }

    /// The areas before the boss, which come first.
    pub fn outer_areas(&self) -> u32 {
        self.areas
            .iter()
            .rposition(|area| area.role == Role::Boss)
            .expect("the boss is last but for the exit") as u32
    }

    pub fn next_fight(&mut self) -> Item {
        self.fights += 1;
        Item::Enemies(self.fights - 1)
    }

    /// Areas between which the player can always move, as the checker will find them.
    pub fn wards(&self) -> Result<Wards, Rejection> {
        self.grouped(|gate| {
            gate.lock.is_none() && gate.barrier.is_none_or(|barrier| barrier.is_flanked)
        })
    }

    /// Groups the areas that are joined by ways whose gates `joins` picks.
    pub fn grouped(&self, joins: impl Fn(&Gate) -> bool) -> Result<Wards, Rejection> {
        let mut sets = UnionFind::new(self.areas.len() as u32);
        for (way, _) in self.ways.iter().zip(&self.gates).filter(|(_, gate)| joins(gate)) {
            sets.join(way.areas[0], way.areas[1]);
        }
        let (of_area, count) = sets.into_numbers();
        let between = || {
            let wards = self.ways.iter().map(|way| way.areas.map(|area| of_area[area as usize]));
            wards.filter(|[a, b]| a != b)
        };
        let (mut parents, mut others) =
            (Vec::with_capacity(count as usize), Vec::with_capacity(2 * count as usize));
        parents.push(0);
        for [a, b] in between() {
            match b as usize == parents.len() {
                true => parents.push(a),
                false => others.push([a, b]),
            }
            others.push([b, a]);
        }
        let dominators = Dominators::new(parents, &others, &mut (1 << 30)).ok_or(Rejection {
            cause: "the loops were too tangled to prove".into(),
            help: "use fewer --loops, or a smaller --loop-span",
            param: "loops",
        })?;
        let mut entries = vec![0; count as usize];
        for [to, from] in between().flat_map(|[a, b]| [[a, b], [b, a]]) {
            entries[to as usize] += u32::from(!dominators.dominates(to, from));
        }
        Ok(Wards { of_area, dominators, entries })
    }
}

/// The number of branches between two areas, counted up to `enough`.
pub(super) fn branches_between(areas: &[Area], [mut a, mut b]: [u32; 2], enough: u32) -> u32 {
    let mut count = 0;
    while a != b && count < enough {
        (a, b, count) = (areas[a.max(b) as usize].parent.unwrap_or(0), a.min(b), count + 1);
    }
    count
}
