//! Writes a room graph so that it reads back, and so that Graphviz draws it well.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::RangeFrom;

use levelsmith_core::level::atlas::Role;
use levelsmith_core::level::{Item, Need};
use levelsmith_core::{GraphEdge, GraphRoom, RoomGraph, Walk};

use super::marks::{self, RoomMark};
use crate::palette::{self, BARRIERS, Colour, TRAILS, darker, hex};
use crate::picture::trail;

const HEADER: &str = r##"digraph dungeon {
  graph [fontname="Helvetica", nodesep=0.4, ranksep=0.35, pad=0.2]
  node [fontname="Helvetica", fontsize=12, shape=box, style="rounded,filled", color="#55526b"]
  edge [fontname="Helvetica", fontsize=11, color="#77748c", arrowsize=0.6]
"##;

/// What is drawn besides the marks. None of it bears on play.
pub(super) struct Dressing<'a> {
    /// By room. Further rooms get one tint.
    pub tints: Vec<Colour>,
    /// The edges that are stairs or portals.
    pub links: RangeFrom<usize>,
    pub walk: Option<&'a Walk<u32>>,
}

pub(crate) fn of_walk(graph: &RoomGraph, walk: &Walk<u32>) -> String {
    let tints = graph.rooms.iter().map(palette::of_room).collect();
    write(graph, &Dressing { tints, links: graph.edges.len().., walk: Some(walk) })
}

pub(super) fn write(graph: &RoomGraph, dressing: &Dressing) -> String {
    let mut text = String::from(HEADER);
    if let Some(walk) = dressing.walk {
        let lines = trail::listed(walk).into_iter().map(|(number, words)| match number {
            Some(number) => format!("{number}. {}\\l", shown(&words)),
            None => format!("{words}\\l"),
        });
        let (title, lines) = (trail::title(walk), lines.collect::<String>());
        text += &format!("  label=\"{title}\\l\\l{lines}\"; labeljust=l\n");
    }
    text + "\n" + &rooms(graph, dressing) + "\n" + &edges(graph, dressing) + "}\n"
}

/// Users' text inside quotes.
fn escaped(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ")
}

/// The same in a label, where Graphviz would expand `&lt;`.
fn shown(text: &str) -> String {
    escaped(text).replace('&', "&amp;")
}

fn tally(items: &[String]) -> BTreeMap<&str, usize> {
    let mut counts = BTreeMap::new();
    items.iter().for_each(|item| *counts.entry(&**item).or_default() += 1);
    counts
}

fn room_marks(room: &GraphRoom, brought: &[String]) -> Vec<String> {
    let ends = [(room.is_start, "s"), (room.is_goal, "t")];
    let mut all: Vec<String> = ends.iter().filter(|end| end.0).map(|end| end.1.into()).collect();
    all.extend(
        tally(brought).into_iter().map(|(item, count)| marks::spelt("brings:", item, count)),
    );
    all.extend(tally(&room.items).into_iter().map(|(item, count)| match marks::letter_of(item) {
        Some(letter) if count <= 4 => vec![letter; count].join(","),
        _ => marks::spelt("has:", item, count),
    }));
    all.extend(room.switches.iter().map(|switch| marks::spelt("flips:", switch, 1)));
    let is_scenery = |mark: &&str| matches!(RoomMark::of(mark), Ok(RoomMark::Scenery));
    let scenery = room.scenery.iter().flat_map(|marks| marks::split(marks)).filter(is_scenery);
    let scenery = scenery.map(escaped).collect::<Vec<_>>().join(",");
    all.extend((!scenery.is_empty()).then_some(scenery));
    all
}

fn rooms(graph: &RoomGraph, Dressing { tints, walk, .. }: &Dressing) -> String {
    let mut extras = vec![String::new(); graph.rooms.len()];
    if let Some(walk) = walk {
        let colour = hex(darker(TRAILS[usize::from(walk.is_trap)], 0.15));
        let mut deeds: BTreeMap<u32, Vec<String>> = BTreeMap::new();
        for (number, (index, _)) in (1u64..).zip(&walk.deeds) {
            walk.trail
                .get(*index)
                .into_iter()
                .for_each(|&room| deeds.entry(room).or_default().push(number.to_string()));
        }
        for &room in &walk.barred {
            extras[room as usize] =
                format!(", style=\"rounded,dashed\", penwidth=2, color=\"{}\"", hex(TRAILS[1]));
        }
        walk.trail.iter().for_each(|&room| {
            extras[room as usize] = format!(", penwidth=2.5, color=\"{colour}\"")
        });
        walk.trail.last().into_iter().for_each(|&room| extras[room as usize] += ", peripheries=2");
        for (room, numbers) in deeds {
            let more = if numbers.len() > 6 { " …" } else { "" };
            extras[room as usize] +=
                &format!(", xlabel=\"({}{more})\"", numbers[..numbers.len().min(6)].join(" "));
        }
    }
    let first_start = graph.rooms.iter().position(|room| room.is_start);
    let line = |(number, (room, extras)): (usize, (&GraphRoom, String))| {
        let marks =
            room_marks(room, if first_start == Some(number) { &graph.brought } else { &[] });
        let label: String = marks.iter().flat_map(|mark| ["\\n", mark]).collect();
        let tint = hex(tints.get(number).copied().unwrap_or(palette::of_area(Role::Plain, 0, 0)));
        format!(
            "  \"{}\" [label=\"\\N{label}\", fillcolor=\"{tint}\"{extras}]\n",
            escaped(&room.name)
        )
    };
    graph.rooms.iter().zip(extras).enumerate().map(line).collect()
}

/// The items and switches that a graph has.
struct Stock<'a> {
    items: HashMap<&'a str, usize>,
    switches: HashSet<&'a str>,
}

impl Stock<'_> {
    /// A lock that nothing opens is `s`. By its own marks it would be refused, or taken as open.
    fn edge_marks(&self, edge: &GraphEdge) -> Vec<String> {
        let mut all = Vec::new();
        for Need { item, count, spends } in &edge.needs {
            let (count, is_small) =
                (count.get() as usize, Item::named(item) == Some(Item::SmallKey));
            all.push(match marks::letter_of(item).filter(|_| count == 1 && *spends == is_small) {
                Some("k") => "k".into(),
                _ if self.items.get(&**item).is_none_or(|&supply| supply < count) => {
                    return vec!["s".into()];
                }
                Some(letter) => letter.into(),
                None => marks::spelt(if *spends { "spends:" } else { "needs:" }, item, count),
            });
        }
        match &edge.when {
            Some(when) if self.switches.contains(&*when.switch) => {
                all.push(marks::spelt(if when.is { "when:" } else { "when:!" }, &when.switch, 1));
            }
            Some(when) if when.is => return vec!["s".into()],
            _ => {}
        }
        all
    }
}

fn edges(graph: &RoomGraph, Dressing { links, walk, .. }: &Dressing) -> String {
    let switches = graph.rooms.iter().flat_map(|room| &room.switches).map(|name| &**name);
    let mut stock = Stock { items: HashMap::new(), switches: switches.collect() };
    for item in graph.rooms.iter().flat_map(|room| &room.items).chain(&graph.brought) {
        *stock.items.entry(item).or_default() += 1;
    }
    // An edge and its like in the other direction become one line.
    let (mut lines, mut single) = (Vec::<(_, _, _, _)>::new(), HashMap::<_, usize>::new());
    for (number, edge) in graph.edges.iter().enumerate() {
        let (label, is_link) = (stock.edge_marks(edge).join("\\n"), links.contains(&number));
        match single.remove(&(edge.to, edge.from, label.clone(), is_link)) {
            Some(place) => lines[place].3 = true,
            None => {
                single.insert((edge.from, edge.to, label.clone(), is_link), lines.len());
                lines.push((edge, label, is_link, false));
            }
        }
    }
    let walked: HashSet<_> = walk.iter().flat_map(|walk| walk.trail.windows(2)).collect();
    let line = |(edge, label, is_link, is_two_way): (&GraphEdge, String, bool, bool)| {
        let lock = edge.needs.first().map(|need| palette::of_item(&need.item));
        let lock = lock.or(edge.when.as_ref().map(|when| BARRIERS[usize::from(when.is)]));
        let is_walked = walked.contains(&[edge.from, edge.to][..])
            || is_two_way && walked.contains(&[edge.to, edge.from][..]);
        let trail = walk.filter(|_| is_walked).map(|walk| TRAILS[usize::from(walk.is_trap)]);
        let attributes = [
            Some(format!("label=\"{}{label}\"", if label.is_empty() { "" } else { " " })),
            is_two_way.then(|| "dir=both".into()),
            is_link.then(|| "style=dashed".into()),
            lock.map(|colour| format!("fontcolor=\"{}\"", hex(darker(colour, 0.45)))),
            trail
                .or(lock.filter(|_| walk.is_none()))
                .map(|colour| format!("penwidth=2.5, color=\"{}\"", hex(darker(colour, 0.15)))),
        ];
        let [from, to] = [edge.from, edge.to].map(|room| escaped(&graph.rooms[room as usize].name));
        format!(
            "  \"{from}\" -> \"{to}\" [{}]\n",
            attributes.into_iter().flatten().collect::<Vec<_>>().join(", ")
        )
    };
    lines.into_iter().map(line).collect()
}
