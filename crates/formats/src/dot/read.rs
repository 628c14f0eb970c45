//! Reads a room graph from the marks on a drawing's nodes and edges.

use std::collections::BTreeSet;
use std::iter::repeat_n;

use levelsmith_core::level::Need;
use levelsmith_core::{Error, GraphEdge, GraphRoom, Result, RoomGraph};

use super::drawing::{Drawing, Style};
use super::marks::{self, EdgeMark, RoomMark};
use super::syntax::{self, Word};
use crate::{bitmap, decode, json, line_of};

const MAX_BYTES: usize = 32 << 20;

/// Defaults and counts repeat marks. This bounds the bytes that they come to, each being an
/// allocation as well as its text.
const MAX_MARK_BYTES: usize = 256 << 20;
const BYTES_A_MARK: usize = 48;

/// How far into a file its kind is looked for.
const OPENING_BYTES: usize = 1 << 18;

/// Whether a file is meant as a Graphviz graph, be its syntax right or not.
pub fn is_graph(bytes: &[u8]) -> bool {
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(OPENING_BYTES)]);
    if bitmap::recognises(bytes) || json::recognises(&text) || text.trim_start().starts_with('<') {
        return false;
    }
    // A text grid may have a title, even one that begins with "graph".
    let has_edges = text.contains("->") || text.contains("--");
    match syntax::first_word(&text).map(str::to_lowercase).as_deref() {
        Some("digraph") => true,
        Some("graph") if text.contains('{') => true,
        _ => has_edges && (text.contains("[label") || text.contains('{') && text.contains('}')),
    }
}

/// The room graph in a Graphviz file.
pub fn read_graph(bytes: &[u8]) -> Result<RoomGraph> {
    if bytes.len() > MAX_BYTES {
        return Err(Error::input("the file is beyond the limit of 32 MiB for a room graph"));
    }
    let text = decode(bytes)?;
    let parsed = syntax::parse(&text)?;
    let drawing = Drawing::of(&parsed, &text)?;
    let mut reader = Reader { text: &text, ..Reader::default() };
    for &(name, style) in &drawing.nodes {
        reader.add_room(name, style)?;
    }
    for &(ends, style) in &drawing.edges {
        reader.add_edge(ends, style, parsed.is_directed)?;
    }
    reader.finish()
}

#[derive(Default)]
struct Reader<'a> {
    text: &'a str,
    graph: RoomGraph,
    /// The items that lie somewhere or are said to be brought.
    items: BTreeSet<String>,
    switches: BTreeSet<String>,
    /// The items that only a letter on an edge names.
    assumed: BTreeSet<String>,
    mark_bytes: usize,
}

impl Reader<'_> {
    fn add_room(&mut self, name: &str, style: Style) -> Result<()> {
        let mut room = GraphRoom { name: name.into(), ..GraphRoom::default() };
        let mut brought = Vec::new();
        self.each_mark(style, |reader, mark| {
            let (list, item, count) = match RoomMark::of(mark)? {
                RoomMark::Has(item, count) => (&mut room.items, item, count),
                RoomMark::Brings(item, count) => (&mut brought, item, count),
                other => {
                    match other {
                        RoomMark::Start => room.is_start = true,
                        RoomMark::Goal => room.is_goal = true,
                        RoomMark::Flips(switch) => room.switches.push(switch),
                        _ => room.scenery.push(mark.into()),
                    }
                    return Ok(());
                }
            };
            reader.spend((item.len() + BYTES_A_MARK).saturating_mul(count.get() as usize))?;
            list.extend(repeat_n(item, count.get() as usize));
            Ok(())
        })?;
        if let Some(label) = style.labels.into_iter().flatten().next()
            && !brought.is_empty()
            && !room.is_start
        {
            let error = Error::input("`brings:` belongs on a start");
            return Err(self.at(label, error.with_help("for an item that lies here, use `has:`")));
        }
        self.items.extend(room.items.iter().chain(&brought).cloned());
        self.switches.extend(room.switches.iter().cloned());
        self.graph.brought.extend(brought);
        self.graph.rooms.push(room);
        Ok(())
    }

    fn add_edge(&mut self, [from, to]: [u32; 2], style: Style, is_directed: bool) -> Result<()> {
        let mut edge = GraphEdge { from, to, ..GraphEdge::default() };
        // An invisible edge only steers Graphviz's layout.
        let mut is_shut = style.style.is_some_and(|style| style.text.contains("invis"));
        let mut assumed = Vec::new();
        self.each_mark(style, |reader, mark| {
            match EdgeMark::of(mark)? {
                EdgeMark::Shut => is_shut = true,
                EdgeMark::Letter(need) => {
                    if !need.spends && !reader.items.contains(&need.item) {
                        assumed.push(need.item.clone());
                    }
                    edge.needs.push(need);
                }
                EdgeMark::Needs(need) => {
                    let remedy = "`has:` in a room, or `brings:` on the start";
                    verify_known(&need.item, &reader.items, remedy)?;
                    edge.needs.push(need);
                }
                EdgeMark::When(state) => {
                    verify_known(&state.switch, &reader.switches, "`flips:` in a room")?;
                    if edge.when.replace(state).is_some() {
                        return Err(Error::input("an edge takes one `when:`")
                            .with_help("put a room between the two barriers"));
                    }
                }
                EdgeMark::Scenery => reader.verify_scenery(mark)?,
            }
            Ok(())
        })?;
        // One order, so that both directions are known for one lock. A repeated mark adds nothing.
        let key = |need: &Need| (need.item.clone(), need.spends, std::cmp::Reverse(need.count));
        edge.needs.sort_by_cached_key(key);
        edge.needs
            .dedup_by(|later, first| later.item == first.item && later.spends == first.spends);

        let [forth, back] = match style.dir.map(|dir| (dir, dir.text.to_lowercase())) {
            None => [true, !is_directed],
            Some((dir, word)) => match &*word {
                "" => [true, !is_directed],
                "forward" => [true, false],
                "back" => [false, true],
                "both" | "none" => [true, true],
                _ => {
                    let known = ["forward", "back", "both", "none"];
                    return Err(self.at(dir, Error::unknown("`dir`", &dir.text, known)));
                }
            },
        };
        if !is_shut {
            self.assumed.extend(assumed);
            let reversed = back.then(|| GraphEdge { from: to, to: from, ..edge.clone() });
            self.graph.edges.extend(forth.then_some(edge).into_iter().chain(reversed));
        }
        Ok(())
    }

    /// `red-key` or `lock:red-key` on an edge is meant as a lock.
    fn verify_scenery(&self, mark: &str) -> Result<()> {
        let rest = mark.split_once([':', '=', ' ']).map_or(mark, |(_, name)| name);
        let plain = |name: &str| {
            name.split('*')
                .next()
                .unwrap_or(name)
                .trim()
                .trim_start_matches('!')
                .to_lowercase()
                .replace([' ', '_'], "-")
        };
        let spellings = [mark, rest].into_iter().flat_map(|name| [name.into(), plain(name)]);
        let meant = |name: String| {
            [("when", &self.switches), ("needs", &self.items)]
                .into_iter()
                .find_map(|(verb, known)| Some((verb, known.get(&name)?)))
        };
        let Some((verb, name)) = spellings.filter_map(meant).next() else { return Ok(()) };
        Err(Error::input(format!("`{mark}` is no mark, and would leave the way open"))
            .with_help(format!("did you mean `{verb}:{name}`?")))
    }

    fn each_mark(
        &mut self,
        style: Style,
        mut visit: impl FnMut(&mut Self, &str) -> Result<()>,
    ) -> Result<()> {
        for label in style.labels.into_iter().flatten() {
            self.spend(label.text.len())?;
            for mark in marks::split(&label.text) {
                self.spend(BYTES_A_MARK)?;
                visit(self, mark).map_err(|error| self.at(label, error))?;
            }
        }
        Ok(())
    }

    fn spend(&mut self, bytes: usize) -> Result<()> {
        self.mark_bytes = self.mark_bytes.saturating_add(bytes);
        match self.mark_bytes <= MAX_MARK_BYTES {
            true => Ok(()),
            false => Err(Error::input("the graph's marks are beyond the limit of 256 MiB")),
        }
    }

    fn at(&self, word: &Word, error: Error) -> Error {
        error.at(format!("line {}", line_of(self.text, word.offset)))
    }

    fn finish(mut self) -> Result<RoomGraph> {
        let rooms = &self.graph.rooms;
        let ends = [
            ("start", 's', rooms.iter().any(|room| room.is_start)),
            ("goal", 't', rooms.iter().any(|room| room.is_goal)),
        ];
        if let Some((end, mark, _)) = ends.into_iter().find(|&(.., is_there)| !is_there) {
            return Err(Error::input(format!(
                "the graph has no {end}: no room has the mark `{mark}`"
            ))
            .with_help(format!("give one its mark, as in: hall [label=\"{mark}\"]")));
        }
        self.graph.brought.extend(self.assumed);
        Ok(self.graph)
    }
}

fn verify_known(name: &str, known: &BTreeSet<String>, remedy: &str) -> Result<()> {
    if known.contains(name) {
        return Ok(());
    }
    let help = match known.iter().find(|other| strsim::osa_distance(name, other) <= 2) {
        Some(meant) => {
            format!("did you mean `{}`? If not, add it by {remedy}", meant.escape_debug())
        }
        None => format!("add it by {remedy}"),
    };
    Err(Error::input(format!("`{}` lies nowhere in the graph", name.escape_debug()))
        .with_help(help))
}
