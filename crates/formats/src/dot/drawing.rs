//! What Graphviz would draw: nodes and edges, with defaults, chains and subgraphs worked out.

use std::collections::HashMap;

use levelsmith_core::wording::thousands;
use levelsmith_core::{Error, Result};

use super::syntax::{Attribute, End, Graph, Statement, Word};
use crate::line_of;

/// Between two subgraphs, the edges grow with the square of the text.
const MAX_EDGES: usize = 2_000_000;

/// The attributes that bear on play.
#[derive(Clone, Copy, Default)]
pub(super) struct Style<'a> {
    /// `label` and `xlabel`.
    pub labels: [Option<&'a Word>; 2],
    pub dir: Option<&'a Word>,
    pub style: Option<&'a Word>,
}

#[derive(Default)]
pub(super) struct Drawing<'a> {
    pub nodes: Vec<(&'a str, Style<'a>)>,
    pub edges: Vec<([u32; 2], Style<'a>)>,
}

/// A graph or subgraph: the defaults that it sets itself, and its nodes.
#[derive(Clone, Default)]
struct Scope<'a> {
    node: Style<'a>,
    edge: Style<'a>,
    members: Vec<u32>,
}

struct Draughtsman<'a> {
    text: &'a str,
    graph: &'a Graph,
    drawing: Drawing<'a>,
    numbers: HashMap<&'a str, u32>,
    /// In a strict graph, the one edge between two nodes.
    only_edges: HashMap<[u32; 2], usize>,
    /// A subgraph may be opened again by its name.
    subgraphs: HashMap<&'a str, Scope<'a>>,
    work: usize,
}

impl<'a> Style<'a> {
    fn over(self, below: Self) -> Self {
        Self {
            labels: [0, 1].map(|index| self.labels[index].or(below.labels[index])),
            dir: self.dir.or(below.dir),
            style: self.style.or(below.style),
        }
    }
}

impl<'a> Drawing<'a> {
    pub fn of(graph: &'a Graph, text: &'a str) -> Result<Self> {
        let (drawing, numbers, only_edges, subgraphs) = Default::default();
        let mut draughtsman =
            Draughtsman { text, graph, drawing, numbers, only_edges, subgraphs, work: 0 };
        draughtsman.body(&graph.body, &mut Scope::default(), Default::default())?;
        Ok(draughtsman.drawing)
    }
}

impl<'a> Draughtsman<'a> {
    /// `outer` has the defaults for nodes and for edges that hold around `scope`.
    fn body(
        &mut self,
        body: &'a [Statement],
        scope: &mut Scope<'a>,
        outer: [Style<'a>; 2],
    ) -> Result<()> {
        for statement in body {
            match statement {
                Statement::NodeDefaults(given) => scope.node = self.style(given)?.over(scope.node),
                Statement::EdgeDefaults(given) => scope.edge = self.style(given)?.over(scope.edge),
                Statement::Chain(ends, given) => {
                    let defaults = [scope.node.over(outer[0]), scope.edge.over(outer[1])];
                    scope.members.extend(self.chain(ends, self.style(given)?, defaults)?);
                }
                Statement::Layout => {}
            }
        }
        scope.members.sort_unstable();
        scope.members.dedup();
        Ok(())
    }

    /// Returns the nodes that it names.
    fn chain(
        &mut self,
        ends: &'a [End],
        given: Style<'a>,
        defaults: [Style<'a>; 2],
    ) -> Result<Vec<u32>> {
        let groups: Vec<_> =
            ends.iter().map(|end| self.end(end, defaults)).collect::<Result<_>>()?;
        if let [End::Nodes(_)] = ends {
            for &node in &groups[0] {
                let style = &mut self.drawing.nodes[node as usize].1;
                *style = given.over(*style);
            }
        }
        for pair in groups.windows(2) {
            self.spend(pair[0].len().saturating_mul(pair[1].len()))?;
            for &from in &pair[0] {
                pair[1].iter().for_each(|&to| self.edge([from, to], given, defaults[1]));
            }
        }
        Ok(groups.concat())
    }

    fn end(&mut self, end: &'a End, defaults: [Style<'a>; 2]) -> Result<Vec<u32>> {
        match end {
            End::Nodes(names) => {
                Ok(names.iter().map(|name| self.node(name, defaults[0])).collect())
            }
            End::Subgraph(name, body) => {
                let name = name.as_ref().map(|name| &*name.text);
                let mut scope =
                    name.and_then(|name| self.subgraphs.remove(name)).unwrap_or_default();
                self.spend(scope.members.len())?;
                self.body(body, &mut scope, defaults)?;
                self.subgraphs.extend(name.map(|name| (name, scope.clone())));
                Ok(scope.members)
            }
        }
    }

    fn node(&mut self, name: &'a Word, default: Style<'a>) -> u32 {
        *self.numbers.entry(&name.text).or_insert_with(|| {
            self.drawing.nodes.push((&name.text, default));
            self.drawing.nodes.len() as u32 - 1
        })
    }

    fn edge(&mut self, ends: [u32; 2], given: Style<'a>, default: Style<'a>) {
        let (edges, [from, to]) = (&mut self.drawing.edges, ends);
        let key = if self.graph.is_directed { ends } else { [from.min(to), from.max(to)] };
        let place = match self.graph.is_strict {
            true => *self.only_edges.entry(key).or_insert(edges.len()),
            false => edges.len(),
        };
        match edges.get_mut(place) {
            Some((_, style)) => *style = given.over(*style),
            None => edges.push((ends, given.over(default))),
        }
    }

    fn spend(&mut self, edges: usize) -> Result<()> {
        self.work = self.work.saturating_add(edges);
        match self.work <= MAX_EDGES {
            true => Ok(()),
            false => Err(Error::input(format!(
                "the graph is beyond the limit of {} edges",
                thousands(MAX_EDGES as u64)
            ))),
        }
    }

    fn style(&self, attributes: &'a [Attribute]) -> Result<Style<'a>> {
        let mut style = Style::default();
        for (key, value) in attributes {
            match &*key.text {
                "label" => style.labels[0] = Some(value),
                "xlabel" => style.labels[1] = Some(value),
                "dir" => style.dir = Some(value),
                "style" => style.style = Some(value),
                // Graphviz passes over a misspelt label, which here would unlock a door.
                slip if strsim::osa_distance(&slip.to_lowercase(), "label") <= 1 => {
                    let line = line_of(self.text, key.offset);
                    return Err(
                        Error::unknown("attribute", slip, ["label"]).at(format!("line {line}"))
                    );
                }
                _ => {}
            }
        }
        Ok(style)
    }
}
