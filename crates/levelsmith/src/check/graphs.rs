//! Judges room graphs.

use rustc_hash::FxHashMap;

use super::judge::{Depth, Taking, judge};
use super::story::{Scene, tell};
use super::world::{Builder, Way, World};
use super::{Action, Report, Spot, Verdict};
use crate::level::Need;
use crate::wording::{counted, thousands};
use crate::{RoomGraph, Walk};

/// Proves that a room graph cannot trap the player, or shows how it can. A graph has no positions,
/// so its items are taken on entering their room.
///
/// ```
/// use levelsmith::{Verdict, check_graph, formats};
///
/// let graph = formats::read_graph(
///     b"graph { hall [label=\"s,k\"]; vault [label=t]; hall -- cellar [label=k]; hall -- vault [label=k] }",
/// )?;
/// let report = check_graph(&graph);
/// assert_eq!(report.verdict, Verdict::Softlock);
/// assert!(report.message.contains("spend it on the door to cellar"));
/// # Ok::<(), levelsmith::Error>(())
/// ```
///
/// # Panics
/// If an edge names a room that the graph does not have.
pub fn check_graph(graph: &RoomGraph) -> Report {
    report(graph, Taking::OnEntry)
}

/// The same as [`check_graph`], but with items that the player may walk past, as in a level.
pub fn check_layable(graph: &RoomGraph) -> Report {
    report(graph, Taking::AtWill)
}

fn report(graph: &RoomGraph, taking: Taking) -> Report {
    let world = world(graph);
    if world.starts.is_empty() {
        return Report::bare(Verdict::Unbeatable, "the graph has no start".into());
    }
    let judgement = judge(&world, taking, Depth::Full);
    let mut report = tell(&world, graph, &judgement);
    if !graph.brought.is_empty() {
        let items: Vec<_> =
            graph.brought.iter().map(|item| item.escape_debug().to_string()).collect();
        report.message += &format!("; brought along, or taken to be: {}", items.join(", "));
    }
    let mut unreached =
        graph.rooms.iter().zip(&judgement.is_in_reach).filter(|(_, is_in_reach)| !**is_in_reach);
    if let Some((first, _)) = unreached.next().filter(|_| report.verdict == Verdict::Proved) {
        let count = counted(1 + unreached.count() as u64, "room");
        let all = thousands(graph.rooms.len() as u64);
        report.message +=
            &format!("; out of reach: {count} of {all}, such as {}", first.name.escape_debug());
    }
    report
}

fn world(graph: &RoomGraph) -> World<'_> {
    let mut builder = Builder::new(graph.rooms.len() as u32, graph.edges.len() / 2);
    for (place, room) in (0..).zip(&graph.rooms) {
        if room.is_start {
            builder.start(place, &graph.brought, place);
        }
        if room.is_goal {
            builder.goal(place);
        }
        room.items.iter().for_each(|item| builder.pickup(place, item, place));
        room.switches.iter().for_each(|switch| builder.lever(place, switch, place));
    }
    let mut locks = FxHashMap::default();
    for edge in &graph.edges {
        let needs = |spends| edge.needs.iter().filter(move |need: &&Need| need.spends == spends);
        let mut toll: Vec<_> = needs(true).map(|need| (need.item.as_str(), need.count)).collect();
        toll.sort_unstable();
        let lock = (!toll.is_empty()).then(|| {
            let rooms = [edge.from.min(edge.to), edge.from.max(edge.to)];
            locks.entry((rooms, toll)).or_insert_with(|| builder.door(needs(true), None)).clone()
        });
        let rest = builder.door(needs(false), edge.when.as_ref());
        let terms = lock.map_or(rest.clone(), |lock| builder.all_of([lock, rest]));
        builder.way(edge.from, edge.to, terms, 0);
    }
    builder.finish()
}

impl Scene for RoomGraph {
    fn spot(&self, site: u32) -> Spot {
        Spot::Room(self.rooms[site as usize].name.clone())
    }

    fn passage(&self, way: &Way) -> (Spot, Action) {
        (self.spot(way.from), Action::Go { door: None, to: self.spot(way.to) })
    }
}

impl Report {
    /// Its play through the graph that it is about, for [`draw_graph_walk`](crate::formats::draw_graph_walk).
    pub fn graph_walk(&self, graph: &RoomGraph) -> Option<Walk<u32>> {
        let numbers: FxHashMap<&str, u32> =
            graph.rooms.iter().map(|room| room.name.as_str()).zip(0..).collect();
        let room = |spot: &Spot| {
            if let Spot::Room(name) = spot { numbers.get(name.as_str()).copied() } else { None }
        };
        self.trace(room, |trail, _, to| trail.extend((trail.last() != Some(&to)).then_some(to)))
    }
}
