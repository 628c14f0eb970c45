//! Refuses a graph that cannot be played, or cannot be laid out within the user's limits.

use super::Brief;
use super::flat::{NONE, Net, is_planar};
use super::mission::{Mission, with_porches};
use crate::wording::{counted, thousands};
use crate::{Error, GraphEdge, GraphRoom, Result, RoomGraph, Verdict, check_layable};

const MAX_AREAS: usize = 2500;
const MAX_EDGES: usize = 20_000;
const MAX_THINGS: usize = 100_000;
const MAX_ROOMS: u64 = 50_000;

/// The mission of a graph that is proved.
pub fn prove(graph: &RoomGraph) -> Result<Mission> {
    let things = graph.rooms.iter().map(|room| room.items.len() + room.switches.len()).sum();
    within(graph.rooms.len(), MAX_AREAS, "nodes")?;
    within(graph.edges.len(), MAX_EDGES, "directed edges")?;
    within(things, MAX_THINGS, "items and switches")?;
    verify_playable(graph, "mend the graph; in a level, the player may also walk past items")?;

    let (nodes, mut graph) = (graph.rooms.len(), with_porches(graph));
    if graph.rooms.len() > nodes {
        within(graph.rooms.len(), MAX_AREAS, "nodes, with the porches of shared locks,")?;
        verify_playable(&graph, "give the edges that share a small lock the same needs")?;
    }
    // In tiles, a player can walk past the goal and on. Where that can end badly, no door leads on.

    let leaves_goal = |edge: &GraphEdge| graph.rooms[edge.from as usize].is_goal;
    if graph.edges.iter().any(leaves_goal)
        && check_layable(&with_goals_aside(&graph)).verdict != Verdict::Proved
    {
        graph.edges.retain(|edge| !leaves_goal(edge));
    }
    Ok(Mission::of(graph))
}

fn verify_playable(graph: &RoomGraph, help: &str) -> Result<()> {
    let report = check_layable(graph);
    let error = match report.verdict {
        Verdict::Proved => return Ok(()),
        Verdict::Undecided => {
            Error::budget(report.to_string()).with_help("use fewer small locks or switches in it")
        }
        _ => Error::input(report.to_string()).with_help(help),
    };
    Err(error.at("the graph is not laid out").blaming("graph"))
}

fn within(count: usize, limit: usize, what: &str) -> Result<()> {
    let [count, limit] = [count, limit].map(|number| number as u64);
    let message = || {
        format!(
            "the graph's {} {what} are beyond the limit of {}",
            thousands(count),
            thousands(limit)
        )
    };
    (count <= limit).then_some(()).ok_or_else(|| {
        Error::input(message()).with_help("split it into several dungeons").blaming("graph")
    })
}

/// The graph with each goal in a room of its own, beside the one that held it.
fn with_goals_aside(graph: &RoomGraph) -> RoomGraph {
    let mut aside = graph.clone();
    for (from, _) in (0..).zip(&graph.rooms).filter(|(_, room)| room.is_goal) {
        let to = aside.rooms.len() as u32;
        aside.edges.extend([(from, to), (to, from)].map(|(from, to)| GraphEdge {
            from,
            to,
            ..GraphEdge::default()
        }));
        aside.rooms.push(GraphRoom { is_goal: true, ..GraphRoom::default() });
        aside.rooms[from as usize].is_goal = false;
    }
    aside
}

/// The floors that were asked for, or else those that the mission needs.
pub fn floors(mission: &Mission, asked: Option<u32>) -> Result<u32> {
    let (needed, areas) = (if is_planar(&mission.net) { 1 } else { 2 }, mission.net.nodes);
    let (message, help) = match asked.unwrap_or(needed) {
        floors if floors < needed => (
            "the graph cannot lie flat on one floor: however it is drawn, two of its edges cross"
                .into(),
            "leave out --floors, so that stairs can lead under the crossings",
        ),
        floors if floors > areas => (
            format!("{floors} floors need an area each, but the graph has {areas}"),
            "use fewer --floors",
        ),
        floors => return Ok(floors),
    };
    Err(Error::input(message).with_help(help).blaming("floors"))
}

/// Refuses `--rooms` and `--size` where counting shows that no layout keeps to them.
pub fn verify_limits(brief: &Brief) -> Result<()> {
    let Brief { mission, limits, size, floors, .. } = brief;
    let refuse = |message: String, help: String, param| {
        Err(Error::input(message).with_help(help).blaming(param))
    };
    let name = |area: u32| format!("`{}`", mission.areas[area as usize].name.escape_debug());
    let busiest = (0..mission.net.nodes)
        .max_by_key(|&area| mission.net.doors(area))
        .expect("there is a start");
    let (doors, most) = (mission.net.doors(busiest), limits.most);
    if *floors == 1 && mission.least_rooms(busiest) > most {
        let (rooms, sides) = (counted(most.into(), "room"), 2 * most + 2);
        let message = format!(
            "{} has {doors} doors, but an area of {rooms} has only {sides} sides",
            name(busiest)
        );
        return refuse(
            message,
            format!("use --rooms 1..{} or more, or leave it out", mission.least_rooms(busiest)),
            "rooms",
        );
    }
    if most == 1 {
        let twin = mission.net.links.iter().find(|link| link.doors > 1).map(|link| {
            (link.ends, "have several doors between them, but two rooms share only one wall")
        });
        let odd = || {
            odd_ring(&mission.net).filter(|_| *floors == 1).map(|ends| {
                (ends, "lie on a ring of an odd number of areas, which single rooms cannot form")
            })
        };
        if let Some(([a, b], fault)) = twin.or_else(odd) {
            return refuse(
                format!("{} and {} {fault}", name(a), name(b)),
                "use --rooms 1..3, or leave it out".into(),
                "rooms",
            );
        }
    }
    let rooms = brief.least_rooms();
    if rooms > MAX_ROOMS {
        let message = format!(
            "the graph's {} rooms are beyond the limit of {}",
            thousands(rooms),
            thousands(MAX_ROOMS)
        );
        return refuse(message, "use fewer --rooms".into(), "rooms");
    }
    match size.map(|size| (size, size.area() * u64::from(*floors))) {
        Some((size, cells)) if cells < rooms => {
            let (rooms, floors) = (counted(rooms, "room"), counted((*floors).into(), "floor"));
            let message = format!(
                "the graph needs at least {rooms}, but a {size} grid of {floors} has {}",
                counted(cells, "cell")
            );
            refuse(
                message,
                "use a larger --size or more --floors, or leave --size out".into(),
                "size",
            )
        }
        _ => Ok(()),
    }
}

/// The ends of a link that cannot go from a black cell to a white one, as on a chessboard all must.
fn odd_ring(net: &Net) -> Option<[u32; 2]> {
    let mut colours = vec![NONE; net.nodes as usize];
    let mut pending: Vec<_> = (0..net.nodes).map(|node| (node, 0)).collect();
    while let Some((node, colour)) = pending.pop() {
        if colours[node as usize] == NONE {
            colours[node as usize] = colour;
            pending.extend(net.neighbours(node).map(|next| (next, 1 - colour)));
        }
    }
    net.links
        .iter()
        .map(|link| link.ends)
        .find(|&[a, b]| colours[a as usize] == colours[b as usize])
}
