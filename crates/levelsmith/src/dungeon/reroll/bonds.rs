//! What must hold while the rest of a dungeon changes.

use std::collections::{HashSet, VecDeque};

use crate::Direction;
use crate::dungeon::Layout;
use crate::level::Place;
use crate::level::atlas::{Area, Conduit, Connection, Purpose, Role};

pub struct Bonds {
    pub areas: Vec<AreaBond>,
    pub ways: Vec<WayBond>,

    /// Whether the dungeon is a user's graph, whose doors and items stay with their areas.
    pub is_drawn: bool,
}

pub struct AreaBond {
    pub is_kept: bool,

    /// Cells that it must go on holding, in one piece: those that face a kept area, or all.
    pub core: Vec<Place>,
    /// Whether its cells stay as they are.
    pub is_rooted: bool,
    /// Whether it may take doors and keys that other areas had.
    pub is_host: bool,
    /// The least and the greatest depth that it may lie at.
    pub depths: [u32; 2],
}

pub struct WayBond {
    /// Whether it touches a kept area, and so stays as it is.
    pub is_kept: bool,
    /// Whether each end stays with its area.
    pub is_tied: [bool; 2],
    /// The most by which the depths of its ends may differ.
    pub span: u32,
    /// Whether its two areas have another way between them, or are one.
    pub is_twin: bool,
}

impl Bonds {
    pub fn of(layout: &Layout, is_kept: &[bool], is_drawn: bool) -> Self {
        let (areas, ways) = (&layout.atlas.areas, &layout.atlas.connections);

        let mut pins = vec![Vec::new(); areas.len()];
        let is_kept_way = |way: &Connection| way.areas.iter().any(|&area| is_kept[area as usize]);
        for way in ways.iter().filter(|way| is_kept_way(way)) {
            (0..2).for_each(|end| pins[way.areas[end] as usize].push(way.rooms[end]));
        }

        let depths = depths(areas, |area| is_kept[area] || !pins[area].is_empty());
        let area_bond = |(number, area): (usize, &Area)| {
            // An area with stairs inside it has no one shape to be given another.
            let is_rooted =
                is_kept[number] || routes(&area.rooms, area.rooms[0]).len() < area.rooms.len();
            AreaBond {
                is_kept: is_kept[number],

                core: if is_rooted { area.rooms.clone() } else { core(&area.rooms, &pins[number]) },
                is_rooted,
                is_host: !is_kept[number]
                    && !is_drawn
                    && matches!(area.role, Role::Plain | Role::Start),
                depths: depths[number],
            }
        };

        let loops =
            ways.iter().filter(|way| way.purpose == Purpose::Loop && way.kind == Conduit::Door);
        let loop_span = loops.map(|way| span(areas, way.areas)).max().unwrap_or(0);
        let pair =
            |way: &Connection| (way.areas[0].min(way.areas[1]), way.areas[0].max(way.areas[1]));
        let mut pairs: Vec<_> = ways.iter().map(pair).collect();
        pairs.sort_unstable();
        let way_bond = |way: &Connection| {
            let is_tied = |end: usize| {
                is_drawn
                    || way.kind == Conduit::Stairs
                    || end == 1 && way.purpose == Purpose::Branch
                    || matches!(areas[way.areas[end] as usize].role, Role::Boss | Role::Exit)
            };
            let is_twin = way.areas[0] == way.areas[1]
                || pairs.get(pairs.partition_point(|&other| other < pair(way)) + 1)
                    == Some(&pair(way));
            WayBond {
                is_twin,
                is_kept: is_kept_way(way),
                is_tied: [0, 1].map(is_tied),
                span: span(areas, way.areas).max(loop_span),
            }
        };
        Self {
            areas: areas.iter().enumerate().map(area_bond).collect(),
            ways: ways.iter().map(way_bond).collect(),

            is_drawn,
        }
    }
}

pub fn span(areas: &[Area], [a, b]: [u32; 2]) -> u32 {
    areas[a as usize].depth.abs_diff(areas[b as usize].depth)
}

/// The boss stays deepest. It keeps its depth, as do the `anchored` and all that leads to either.
fn depths(areas: &[Area], anchored: impl Fn(usize) -> bool) -> Vec<[u32; 2]> {
    let deepest = areas.iter().filter(|area| area.role == Role::Plain).map(|area| area.depth).max();
    let mut depths = vec![[0, deepest.unwrap_or(0)]; areas.len()];
    let mut is_held: Vec<_> =
        (0..areas.len()).map(|area| anchored(area) || areas[area].role != Role::Plain).collect();
    for (number, area) in areas.iter().enumerate().rev() {
        if is_held[number] {
            depths[number] = [area.depth; 2];
        }
        if let Some(parent) = area.parent.map(|parent| parent as usize) {
            is_held[parent] |= is_held[number];
            depths[parent][1] = depths[parent][1].min(depths[number][1] - 1);
        }
    }
    depths
}

/// Each of `rooms` that can be walked to from `first`, with the place here of the one before it.
fn routes(rooms: &[Place], first: Place) -> Vec<(Place, usize)> {
    let mut left: HashSet<_> = rooms.iter().copied().filter(|&room| room != first).collect();
    let (mut routes, mut queue) = (Vec::new(), VecDeque::from([(first, 0)]));
    while let Some((room, before)) = queue.pop_front() {
        let sides = Direction::ALL.map(|side| room.step(side)).into_iter();
        queue.extend(sides.filter(|side| left.remove(side)).map(|side| (side, routes.len())));
        routes.push((room, before));
    }
    routes
}

/// The `pins`, and the shortest ways between them through `rooms`.
fn core(rooms: &[Place], pins: &[Place]) -> Vec<Place> {
    let Some(&first) = pins.first() else { return Vec::new() };
    let routes = routes(rooms, first);
    let mut is_needed: Vec<_> = routes.iter().map(|(room, _)| pins.contains(room)).collect();
    for (place, &(_, before)) in routes.iter().enumerate().rev() {
        is_needed[before] |= is_needed[place];
    }
    routes
        .into_iter()
        .zip(is_needed)
        .filter(|&(_, is_needed)| is_needed)
        .map(|((room, _), _)| room)
        .collect()
}
