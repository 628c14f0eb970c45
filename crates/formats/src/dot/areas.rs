//! A dungeon's areas and locks as a room graph.

use std::collections::HashSet;

use levelsmith_core::level::atlas::Conduit;
use levelsmith_core::level::{Door, Entity, EntityKind, Need, Place};
use levelsmith_core::{Error, GraphEdge, GraphRoom, Level, Result, RoomGraph};

use super::write::{Dressing, write};
use crate::survey::{Survey, required_atlas};

pub(crate) fn of_level(level: &Level) -> Result<String> {
    level.verify_entities()?;
    let survey = Survey::new(level, required_atlas(level, "a graph of locks")?);
    let named = |number: usize| GraphRoom { name: number.to_string(), ..GraphRoom::default() };
    let rooms = (0..survey.atlas.areas.len()).map(named).collect();
    let mut graph = RoomGraph { rooms, ..RoomGraph::default() };
    add_doors(&survey, &mut graph)?;
    let first_link = graph.edges.len();
    add_contents(&survey, &mut graph)?;
    Ok(write(&graph, &Dressing { tints: survey.tints().0, links: first_link.., walk: None }))
}

fn unfit(entity: &Entity, fault: &str) -> Error {
    let (name, place) = (entity.kind.name().escape_debug(), entity.place());
    Error::input(format!("the `{name}` at {place} {fault}, which a graph of areas cannot show"))
        .with_help("write the level as JSON, or draw it as a PNG")
}

fn add_doors(survey: &Survey, graph: &mut RoomGraph) -> Result<()> {
    let mut spent_between = HashSet::new();
    for (way, doors) in survey.atlas.connections.iter().zip(&survey.doors) {
        let Some(side) = way.direction().filter(|_| way.kind == Conduit::Door) else { continue };
        let mut locks = doors.iter().filter(|(_, door)| !door.is_open());
        let Door { needs, when, only, .. } =
            locks.next().map(|&(_, door)| door.clone()).unwrap_or_default();
        if let Some((second, _)) = locks.next() {
            return Err(unfit(second, "shares its doorway with another"));
        }
        let ([from, mut to], needs) = (way.areas, merged(needs));
        let spent: Vec<_> = needs
            .iter()
            .filter(|need| need.spends)
            .map(|need| (need.item.clone(), need.count))
            .collect();
        // In a graph, two like locks between the same rooms are one. A lobby keeps them apart.
        if !spent.is_empty() && !spent_between.insert((from.min(to), from.max(to), spent)) {
            let lobby = graph.rooms.len() as u32;
            graph.rooms.push(GraphRoom { name: lobby.to_string(), ..GraphRoom::default() });
            graph.edges.extend([[lobby, to], [to, lobby]].map(|[from, to]| GraphEdge {
                from,
                to,
                ..GraphEdge::default()
            }));
            to = lobby;
        }
        for (from, to, side) in [(from, to, side), (to, from, side.opposite())] {
            if only.is_none_or(|only| only == side) {
                graph.edges.push(GraphEdge { from, to, needs: needs.clone(), when: when.clone() });
            }
        }
    }
    Ok(())
}

/// One need for each item that is spent or kept, since a mark that is repeated counts once.
fn merged(mut needs: Vec<Need>) -> Vec<Need> {
    needs.sort_by(|a, b| (&a.item, a.spends).cmp(&(&b.item, b.spends)));
    needs.dedup_by(|later, first| {
        let is_same = (&later.item, later.spends) == (&first.item, first.spends);
        if is_same {
            let sum = first.count.saturating_add(later.count.get());
            first.count = if first.spends { sum } else { first.count.max(later.count) };
        }
        is_same
    });
    needs
}

fn add_contents(survey: &Survey, graph: &mut RoomGraph) -> Result<()> {
    let mut brought = None;
    for &entity in &survey.contents {
        let area_of = |tile: Place| survey.area_at(survey.atlas.cell_of(tile));
        let Some(area) = area_of(entity.place()) else {
            match entity.kind {
                EntityKind::Other { .. } => continue,
                _ => return Err(unfit(entity, "lies in no area")),
            }
        };
        let room = &mut graph.rooms[area as usize];
        match &entity.kind {
            EntityKind::Start { holds, .. } => {
                room.is_start = true;
                let mut holds = holds.clone();
                holds.sort();
                if *brought.get_or_insert_with(|| holds.clone()) != holds {
                    return Err(unfit(entity, "holds other items than the first"));
                }
            }
            EntityKind::Goal {} => room.is_goal = true,
            EntityKind::Item { item } => room.items.push(item.clone()),
            EntityKind::Switch { switch } => room.switches.push(switch.clone()),
            EntityKind::Link { to } => {
                let to = area_of(*to).ok_or_else(|| unfit(entity, "leads to no area"))?;
                graph.edges.push(GraphEdge { from: area, to, ..GraphEdge::default() });
            }
            EntityKind::Door(door) if !door.is_open() => {
                return Err(unfit(entity, "stands inside an area"));
            }
            other if other.name() == "treasure" => room.scenery.push("treasure".into()),
            _ => {}
        }
    }
    graph.brought = brought.unwrap_or_default();
    Ok(())
}
