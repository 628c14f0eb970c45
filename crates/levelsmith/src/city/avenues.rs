//! Avenues grow from crossings and corners, on a lattice that is a quarter of the map each way.

use levelsmith_core::{Stream, UnionFind};

use super::City;
use super::plat::{Plat, Use};
use super::scale::Scale;
use crate::{BitGrid, Direction, Point, Size};

/// Tiles from one node of the lattice to the next: an avenue and the narrowest block.
const PITCH: i32 = 4;
const WIDTH: i32 = 2;
/// Tiles before the first node. As many follow the last, and what an odd size leaves over.
const BORDER: i32 = 3;

const UNPAVED: u32 = u32::MAX;

pub(super) fn lattice(size: Size) -> Size {
    Size::new(size.width / PITCH as u32 - 1, size.height / PITCH as u32 - 1)
}

struct Junction {
    node: Point,
    /// The ways in which it has no arm yet. The last is the next.
    spare: Vec<Direction>,
}

struct Arm {
    tip: Point,
    way: Direction,
    junction: u32,
}

struct Network {
    streets: Plat<Use>,
    /// The junction whose arm came first to each node.
    owners: Plat<u32>,
    joined: UnionFind,
}

pub(super) fn extrude(params: &City, scale: &Scale, mut stream: Stream) -> Plat<Use> {
    let nodes = scatter(lattice(params.size), scale.crossings + scale.corners, &mut stream);
    let mut network = Network {
        streets: Plat::new(params.size, params.reach.max(3), Use::Building, Use::Outside),
        owners: Plat::new(lattice(params.size), 0, UNPAVED, UNPAVED),
        joined: UnionFind::new(nodes.len() as u32),
    };
    let (mut junctions, mut arms) = (Vec::new(), Vec::new());
    for (number, node) in (0..).zip(nodes) {
        let spot = network.owners.spot(node);
        network.owners[spot] = number;
        // Any two ways that follow each other make a corner.
        let mut junction = Junction { node, spare: Direction::ALL.into() };
        junction.spare.rotate_left(stream.below(4) as usize);
        let count = if number < scale.crossings { 4 } else { 2 };
        arms.extend((0..count).filter_map(|_| junction.sprout(number)));
        junctions.push(junction);
    }
    while !arms.is_empty() {
        while !arms.is_empty() {
            arms.retain_mut(|arm| network.extend(arm));
        }
        arms = rescue(&mut junctions, &network.joined);
    }
    network.streets
}

/// Distinct nodes, which keep apart for as long as there is room.
fn scatter(lattice: Size, count: u32, stream: &mut Stream) -> Vec<Point> {
    let mut nodes: Vec<Point> = lattice.points().collect();
    stream.shuffle(&mut nodes);
    let (mut crowded, mut chosen) = (BitGrid::new(lattice), 0);
    for index in 0..nodes.len() {
        if chosen < count as usize && !crowded.get(nodes[index]) {
            let around = Size::new(5, 5).points().map(|step| nodes[index] + step - (2, 2).into());
            around.filter(|&near| lattice.contains(near)).for_each(|near| crowded.set(near, true));
            nodes.swap(chosen, index);
            chosen += 1;
        }
    }
    nodes.truncate(count as usize);
    nodes
}

/// A further arm for each corner that is cut off from the largest network, or for every corner if
/// those have no more. That ends: a network of nothing but crossings reaches all four edges of the
/// map, so there cannot be two.
fn rescue(junctions: &mut [Junction], joined: &UnionFind) -> Vec<Arm> {
    let (networks, count) = joined.clone().into_numbers();
    let mut sizes = vec![0u32; count as usize];
    networks.iter().for_each(|&network| sizes[network as usize] += 1);
    let largest = (0..count).max_by_key(|&network| sizes[network as usize]);
    let mut sprout = |except: Option<u32>| -> Vec<Arm> {
        let all = (0..).zip(junctions.iter_mut());
        all.filter(|&(number, _)| Some(networks[number as usize]) != except)
            .filter_map(|(number, junction)| junction.sprout(number))
            .collect()
    };
    let arms = sprout(largest);
    if arms.is_empty() && count > 1 { sprout(None) } else { arms }
}

impl Junction {
    fn sprout(&mut self, junction: u32) -> Option<Arm> {
        self.spare.pop().map(|way| Arm { tip: self.node, way, junction })
    }
}

impl Network {
    /// Grows an arm by one node, and says whether it may go on.
    fn extend(&mut self, arm: &mut Arm) -> bool {
        let from = arm.tip;
        arm.tip = from + arm.way.step();
        if !self.owners.size.contains(arm.tip) {
            self.pave(from, arm.tip + arm.way.step());
            return false;
        }
        self.pave(from, arm.tip);
        let spot = self.owners.spot(arm.tip);
        let owner = self.owners[spot];
        if owner == UNPAVED {
            self.owners[spot] = arm.junction;
        } else {
            self.joined.join(owner, arm.junction);
        }
        owner == UNPAVED
    }

    /// Paves from one node to another, as far as the map goes.
    fn pave(&mut self, from: Point, to: Point) {
        let span = |a: i32, b: i32, side: u32| {
            let end = a.max(b) * PITCH + BORDER + WIDTH;
            (a.min(b) * PITCH + BORDER).max(0)..end.min(side as i32)
        };
        let columns = span(from.x, to.x, self.streets.size.width);
        for y in span(from.y, to.y, self.streets.size.height) {
            let first = self.streets.spot(Point::new(columns.start, y));
            self.streets.run_mut(first..first + columns.len() as u32).fill(Use::Avenue);
        }
    }
}
