//! Moats and rivers, which run on from room to room.

use std::ops::Range;

use levelsmith_core::Stream;

use super::site::{straight_way, winding_way};
use crate::dungeon::Style;
use crate::dungeon::interiors::floorplan::Floorplan;
use crate::dungeon::interiors::patch::{Patch, ones, run};
use crate::dungeon::interiors::rect::{Rect, after};
use crate::level::atlas::{Area, Feature};
use crate::{Direction, Point, Size};

/// The water of each room in a level.
pub(super) struct Waterworks(Vec<Course>);

#[derive(Clone, Copy)]
enum Course {
    Dry,
    Moat,
    /// The bits at which it crosses each side.
    River([u64; 4]),
}

/// The water in one room.
pub(super) struct Waters {
    pub water: Patch,
    /// Wall that stays, to roughen the outer bank of a moat.
    pub cliffs: Patch,
    /// How far from the walls a moat reaches. A river has 0.
    pub moat: i32,
}

impl Waters {
    /// Makes an island of `land`, if a river runs into it.
    pub fn flow_round(&mut self, land: Rect, size: Size) {
        if self.water.touches(land) {
            let has_space = Rect::of(size).grown(-2).holds(land);
            let arms = if has_space { land.grown(1) } else { land };
            self.water = self.water.with(arms) - Patch::new(size).with(land);
        }
    }
}

impl Waterworks {
    pub fn new(areas: &[Area], plan: &Floorplan, mut stream: Stream) -> Self {
        let mut courses = vec![Course::Dry; plan.rooms.len()];
        let mut first = 0;
        for area in areas {
            let rooms = first..first + area.rooms.len();
            first = rooms.end;
            match area.feature {
                Some(Feature::Moat) => courses[rooms].fill(Course::Moat),
                Some(Feature::River) => {
                    let source = long_way(plan, rooms.start, &rooms)[0].0;
                    let way = long_way(plan, source, &rooms);
                    lay_river(&way, plan, &mut courses, &mut stream);
                }
                _ => {}
            }
        }
        Self(courses)
    }

    pub fn in_room(
        &self,
        plan: &Floorplan,
        room: usize,
        style: Style,
        is_empty: bool,
        stream: &mut Stream,
    ) -> Option<Waters> {
        let is_wild = style != Style::Castle;
        match self.0[room] {
            Course::Dry => None,
            Course::Moat => Some(moat(plan, room, is_wild, is_empty, stream)),
            Course::River(crossings) => Some(river(plan.room_size, crossings, is_wild, stream)),
        }
    }
}

/// The way to `goal` from the room of its area that is furthest from it: each room, with the
/// side by which the way leaves it.
fn long_way(plan: &Floorplan, goal: usize, area: &Range<usize>) -> Vec<(usize, Option<Direction>)> {
    let (mut onward, mut queue, mut done) = (vec![None; area.len()], vec![goal], 0);
    while let Some(&room) = queue.get(done) {
        done += 1;
        for side in Direction::ALL {
            let next = plan.rooms[room].flows_to(side).filter(|&next| next != goal);
            if let Some(next) = next.filter(|next| onward[next - area.start].is_none()) {
                onward[next - area.start] = Some(side.opposite());
                queue.push(next);
            }
        }
    }
    let step = |room: usize| (room, onward[room - area.start]);
    let next = |&(room, side): &(usize, Option<_>)| plan.rooms[room].flows_to(side?).map(step);
    std::iter::successors(Some(step(queue[done - 1])), next).collect()
}

/// Lets a river follow `way`. It comes out of a wall and goes into one, where there is one.
fn lay_river(
    way: &[(usize, Option<Direction>)],
    plan: &Floorplan,
    courses: &mut [Course],
    stream: &mut Stream,
) {
    let mut inflow: Option<(Direction, u64)> = None;
    for &(number, onward) in way {
        let (room, mut crossings) = (&plan.rooms[number], [0; 4]);
        let mut cross = |side: Direction| {
            let straight_on = inflow.filter(|inflow| inflow.0 == side.opposite()).map(|it| it.1);
            crossing(
                plan,
                side,
                room.side(side).map_or(0, |opening| opening.gap),
                straight_on,
                stream,
            )
        };
        let outflow = onward.map(|side| (side, cross(side)));
        let known = inflow.or(outflow).map_or(Direction::North, |(side, _)| side);
        let mut walls = [known.opposite(), after(known), after(known).opposite()].into_iter();
        let wall = walls.find(|&side| room.side(side).is_none() && inflow.and(outflow).is_none());
        for (side, bits) in
            [inflow, outflow, wall.map(|side| (side, cross(side)))].into_iter().flatten()
        {
            crossings[side as usize] = bits;
        }
        courses[number] = Course::River(crossings);
        inflow = outflow.map(|(side, bits)| (side.opposite(), bits));
    }
}

fn river_width(room: Size) -> i32 {
    (1 + room.short_side() as i32 / 11).min(4)
}

/// Where a river crosses a side: beside the gap, with a bank between them if there is space.
fn crossing(
    plan: &Floorplan,
    side: Direction,
    gap: u64,
    straight_on: Option<u64>,
    stream: &mut Stream,
) -> u64 {
    let (length, width) = (plan.length(side), river_width(plan.room_size));
    let near_gap = gap << 1 | gap | gap >> 1;
    let badness = |&first: &i32| {
        let (bits, from_corner) =
            (run(first, first + width - 1), first.min(length - first - width));
        let faults = [
            bits & gap != 0,
            from_corner < 2,
            from_corner < 3,
            bits & near_gap != 0,
            from_corner <= length / 4,
        ];
        (faults, stream.below(8) / if Some(bits) == straight_on { 4 } else { 1 }, stream.bits())
    };
    let first =
        (1..length - width).min_by_key(badness).expect("a side is longer than a river is wide");
    run(first, first + width - 1)
}

fn river(size: Size, crossings: [u64; 4], is_wild: bool, stream: &mut Stream) -> Waters {
    let (ring, width, mut water) = (Rect::of(size), river_width(size), Patch::new(size));
    let sides = Direction::ALL.into_iter().zip(crossings).filter(|&(_, bits)| bits != 0);
    let ends: Vec<_> = sides.map(|(side, bits)| (side, ring.stretch(side, bits))).collect();
    let block =
        |corner: Point| Rect { min: corner, max: corner + Point::new(width - 1, width - 1) };
    // Where the top left tile of the river's width may be, for a bank to stay along the walls.
    let bed = Rect { min: Point::new(2, 2), max: ring.max - Point::new(width + 1, width + 1) };
    let mut turns = Vec::new();
    for &(side, end) in &ends {
        turns.push(bed.clamp(end.min));
        water.add(end.extended(side.opposite(), 2));
    }
    if ends.len() < 2 {
        let spring = ring.middle().min;
        water.add_blob(spring, Point::new(width, width / 2), stream);
        turns.push(bed.clamp(spring));
    }
    let (from, to) = (turns[0], turns[turns.len() - 1]);
    match ends.first() {
        Some(&(side, _)) if !is_wild => {
            let is_through = ends.last().is_some_and(|last| last.0 == side.opposite());
            let bend = if is_through { Rect::at(from).hull(Rect::at(to)).middle().min } else { to };
            straight_way(&mut water, side, block(from), block(bend));
            straight_way(&mut water, after(side), block(bend), block(to));
        }
        _ => winding_way(from, to, bed, stream).into_iter().for_each(|tile| water.add(block(tile))),
    }
    Waters { water, cliffs: Patch::new(size), moat: 0 }
}

/// In a room that `is_empty` it may take more of the island.
fn moat(
    plan: &Floorplan,
    room: usize,
    is_wild: bool,
    is_empty: bool,
    stream: &mut Stream,
) -> Waters {
    let (size, ring) = (plan.room_size, Rect::of(plan.room_size));
    let (mut walls, mut cliffs) = (Patch::new(size), Patch::new(size));
    let is_rough = is_wild && size.short_side() >= 11;
    let is_wall = |side| plan.rooms[room].flows_to(side).is_none();
    for side in Direction::ALL {
        if !plan.is_inner_corner(room, side) {
            walls.add(ring.edge(side).edge(after(side)));
        }
        if is_wall(side) {
            walls.add(ring.edge(side));
        }
        if is_wall(side) && is_rough {
            let gap = plan.rooms[room].side(side).map_or(0, |opening| opening.gap);
            // Bumps of two tiles and more, away from doors and from where the water runs on.
            let has_space = is_empty || size.short_side() > 13;
            let bumps = if has_space { stream.bits() & stream.bits() } else { 0 };
            let bumps =
                (bumps | bumps << 1) & run(3, plan.length(side) - 4) & !(gap << 1 | gap | gap >> 1);
            for along in ones(bumps) {
                cliffs.add(ring.grown(-1).stretch(side, 1 << along));
            }
            if is_wall(after(side)) {
                cliffs.add(ring.grown(-1).edge(side).edge(after(side)));
            }
        }
    }
    let width = (1 + size.short_side() as i32 / 15).min(3);
    let water = (0..width).fold(walls | cliffs, |water, _| water.grown()) - cliffs;
    Waters { water, cliffs, moat: width + i32::from(is_rough) }
}
