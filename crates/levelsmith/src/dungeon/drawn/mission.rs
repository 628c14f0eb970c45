//! Turns a graph's directed edges into doors that play as the edges do.

use std::collections::BTreeMap;

use super::flat::{Link, Net};
use crate::level::{Door, Need};
use crate::{GraphEdge, GraphRoom, RoomGraph};

/// The areas of a dungeon and the doors between them, before any has a place.
pub struct Mission {
    pub areas: Vec<GraphRoom>,
    pub brought: Vec<String>,
    /// A link for each two areas with a door between them.
    pub net: Net,
    /// The doors of each link.
    pub passages: Vec<Vec<Passage>>,
}

pub struct Passage {
    /// A one-way door leaves the first.
    pub ends: [u32; 2],
    pub is_one_way: bool,
    /// It has no direction yet.
    pub door: Door,
}

impl Passage {
    pub fn is_open(&self) -> bool {
        !self.is_one_way && self.door.is_open()
    }
}

impl Mission {
    /// `graph` has its porches already.
    pub fn of(graph: RoomGraph) -> Self {
        let RoomGraph { rooms, edges, brought } = graph;
        let (mut links, mut passages) = (Vec::new(), Vec::new());
        for (ends, edges) in by_pair(edges) {
            let doors = pair_up(edges);
            links.push(Link { ends, doors: doors.len() as u32 });
            passages.push(doors);
        }
        Self { net: Net::new(rooms.len() as u32, links), areas: rooms, brought, passages }
    }

    /// The rooms that `area` needs, in a line, to have a side for each of its doors.
    pub fn least_rooms(&self, area: u32) -> u32 {
        rooms_for(self.net.doors(area))
    }
}

/// `graph` with no two doors that would have to be one lock.
pub fn with_porches(graph: &RoomGraph) -> RoomGraph {
    let RoomGraph { mut rooms, edges, brought } = graph.clone();
    let edges =
        by_pair(edges).into_values().flat_map(|edges| share_locks(edges, &mut rooms)).collect();
    RoomGraph { rooms, edges, brought }
}

pub fn rooms_for(doors: u32) -> u32 {
    (doors.saturating_sub(1) / 2).max(1)
}

/// The edges between each two rooms, once each. An edge from a room to itself leads nowhere.
fn by_pair(edges: Vec<GraphEdge>) -> BTreeMap<[u32; 2], Vec<GraphEdge>> {
    let mut pairs: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for edge in edges.into_iter().filter(|edge| edge.from != edge.to) {
        let known = pairs.entry([edge.from.min(edge.to), edge.from.max(edge.to)]).or_default();
        if !known.contains(&edge) {
            known.push(edge);
        }
    }
    pairs
}

fn are_mirrored(a: &GraphEdge, b: &GraphEdge) -> bool {
    a.from == b.to && a.needs == b.needs && a.when == b.when
}

/// An edge and its mirror image are one door. Any other edge is a one-way door.
fn pair_up(mut edges: Vec<GraphEdge>) -> Vec<Passage> {
    let mut passages = Vec::new();
    while !edges.is_empty() {
        let edge = edges.remove(0);
        let mirror = edges
            .iter()
            .position(|other| are_mirrored(&edge, other))
            .map(|place| edges.remove(place));
        let door = Door { needs: edge.needs, when: edge.when, ..Door::default() };
        passages.push(Passage { ends: [edge.from, edge.to], is_one_way: mirror.is_none(), door });
    }
    passages
}

/// Edges between two rooms that spend the same are one lock. If they differ in what else they
/// need, they cannot be one door, so a porch on each side that asks for more does the asking:
///
/// ```text
/// hall ==needs a lamp==> porch --small lock-- vault
///      <=====open=======
/// ```
fn share_locks(mut edges: Vec<GraphEdge>, rooms: &mut Vec<GraphRoom>) -> Vec<GraphEdge> {
    let spent = |edge: &GraphEdge| {
        edge.needs.iter().filter(|need| need.spends).cloned().collect::<Vec<Need>>()
    };
    let mut settled = Vec::new();
    while let Some(price) = edges.first().map(spent) {
        let mut lock: Vec<_> = edges.extract_if(.., |edge| spent(edge) == price).collect();
        if price.is_empty()
            || lock.len() == 1
            || lock.len() == 2 && are_mirrored(&lock[0], &lock[1])
        {
            settled.append(&mut lock);
            continue;
        }
        let ends = [lock[0].from, lock[0].to];
        let leaving = |room: u32| lock.iter().filter(move |edge| edge.from == room);
        let sides = ends.map(|room| {
            let asks_more = |edge: &GraphEdge| edge.needs != price || edge.when.is_some();
            if leaving(room).next().is_none() || !leaving(room).all(asks_more) {
                return room;
            }
            let porch = rooms.len() as u32;
            rooms.push(GraphRoom {
                name: format!("porch of {}", rooms[room as usize].name),
                ..GraphRoom::default()
            });
            settled.push(GraphEdge { from: porch, to: room, ..GraphEdge::default() });
            settled.extend(leaving(room).map(|edge| {
                let needs = edge.needs.iter().filter(|need| !need.spends).cloned().collect();
                GraphEdge { from: room, to: porch, needs, when: edge.when.clone() }
            }));
            porch
        });
        for side in (0..2).filter(|&side| leaving(ends[side]).next().is_some()) {
            settled.push(GraphEdge {
                from: sides[side],
                to: sides[1 - side],
                needs: price.clone(),
                when: None,
            });
        }
    }
    settled
}
