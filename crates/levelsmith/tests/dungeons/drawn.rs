//! Users' own graphs. Each level is read back from its tiles, and must be the graph again.

pub mod survey;

use std::collections::BTreeSet;

use levelsmith::dungeon::Graph;
use levelsmith::formats::{self, Format, Options, RecipeFile};
use levelsmith::level::atlas::Role;
use levelsmith::level::{EntityKind, Place};
use levelsmith::prelude::*;
use levelsmith::{Error, ErrorKind, RoomGraph, registry};

use self::survey::Survey;

const EXAMPLE: &str = include_str!("../../../../examples/sunken-abbey.dot");

/// What a graph or a level holds and where its ways lead, as sorted lines of text.
#[derive(Debug, Default, PartialEq)]
struct Facts {
    things: Vec<String>,
    ways: Vec<String>,
}

fn facts_of_graph(graph: &RoomGraph) -> Facts {
    let mut facts = Facts::default();
    for room in &graph.rooms {
        let things = ["node".to_owned()].into_iter().chain(room.is_goal.then(|| "goal".into()));
        let things = things
            .chain(room.is_start.then(|| format!("start {:?}", graph.brought)))
            .chain(room.items.iter().map(|item| format!("item {item}")))
            .chain(room.switches.iter().map(|switch| format!("switch {switch}")));
        facts.things.extend(things.map(|thing| format!("{}: {thing}", room.name)));
    }
    for edge in graph.edges.iter().filter(|edge| edge.from != edge.to) {
        let [from, to] = [edge.from, edge.to].map(|room| &graph.rooms[room as usize].name);
        facts.ways.push(format!("{from} > {to} {:?} {:?}", edge.needs, edge.when));
    }
    facts.things.sort();
    facts.ways.sort();
    facts.ways.dedup();
    facts
}

fn facts_of_level(level: &Level) -> Facts {
    let survey = Survey::of(level);
    let (atlas, mut names) = (level.atlas.as_ref().unwrap(), vec![None; survey.regions]);
    // The atlas lends one region of each area its name. All else is read from the tiles.
    for (area, node) in atlas.areas.iter().zip(level.blocks["nodes"].as_array().unwrap()) {
        let room = atlas.room_size.unwrap_or(Size::new(1, 1)).points();
        let mut tiles =
            room.map(|tile| Place::new(atlas.corner(area.rooms[0]) + tile, area.rooms[0].floor));
        let region = tiles.find_map(|tile| survey.region_at(tile)).unwrap();
        assert_eq!(
            names[region].replace(node["name"].as_str().unwrap()),
            None,
            "two nodes are open to each other"
        );
    }
    // A landing is part of the area that its stairs lead to.
    for &(from, to) in survey.links.iter().chain(&survey.links) {
        names[to] = names[to].or(names[from]);
    }
    let name = |region: usize| names[region].expect("all floor belongs to a node");

    let nodes: BTreeSet<_> =
        (0..survey.regions).map(|region| format!("{}: node", name(region))).collect();
    let mut facts = Facts { things: nodes.into_iter().collect(), ways: Vec::new() };
    for entity in &level.entities {
        let thing = match &entity.kind {
            EntityKind::Start { holds, .. } => format!("start {holds:?}"),
            EntityKind::Item { item } => format!("item {item}"),
            EntityKind::Switch { switch } => format!("switch {switch}"),
            EntityKind::Goal {} => "goal".into(),
            _ => continue,
        };
        facts.things.push(format!("{}: {thing}", name(survey.region(entity))));
    }
    for &(from, to, door) in &survey.crossings {
        let door = &survey.doors[door];
        facts.ways.push(format!("{} > {} {:?} {:?}", name(from), name(to), door.needs, door.when));
    }
    for &(from, to) in survey.links.iter().filter(|&&(from, to)| name(from) != name(to)) {
        facts.ways.push(format!("{} > {} [] None", name(from), name(to)));
    }
    facts.things.sort();
    facts.ways.sort();
    facts
}

fn schematic(text: &str) -> Dungeon {
    Dungeon::default().graph(text.parse::<Graph>().unwrap()).interiors(false)
}

/// The level of `seed`, once it has been found to be its graph, and proved.
#[track_caller]
fn faithful(params: &Dungeon, seed: u64) -> Level {
    let level = params.generate(seed).unwrap();
    assert_eq!(
        facts_of_level(&level),
        facts_of_graph(params.graph.as_ref().unwrap().room_graph()),
        "seed {seed}"
    );
    assert_eq!(check(&level).verdict, Verdict::Proved);
    level
}

/// A graph of open ways, from a start at 0 to a goal at the last node.
fn open_graph(nodes: u32, edges: impl IntoIterator<Item = (u32, u32)>) -> String {
    let edges = edges.into_iter().map(|(a, b)| format!("{a} -- {b}\n"));
    let edges: String = (0..nodes).map(|node| format!("{node}\n")).chain(edges).collect();
    format!("graph {{\n0 [label=s]\n{} [label=t]\n{edges}}}", nodes - 1)
}

fn complete(nodes: u32) -> String {
    open_graph(nodes, (0..nodes).flat_map(|b| (0..b).map(move |a| (a, b))))
}

fn star(leaves: u32) -> String {
    open_graph(leaves + 1, (1..=leaves).map(|leaf| (0, leaf)))
}

fn mesh(side: u32) -> String {
    let cells = 0..side * side;
    let across = cells.clone().filter(|cell| cell % side > 0).map(|cell| (cell - 1, cell));
    open_graph(side * side, across.chain(cells.skip(side as usize).map(|cell| (cell - side, cell))))
}

fn room_counts(level: &Level) -> Vec<usize> {
    level.atlas.as_ref().unwrap().areas.iter().map(|area| area.rooms.len()).collect()
}

#[track_caller]
fn refusal(params: Dungeon, param: &str, words: &str) -> Error {
    let error = params.generate(1).unwrap_err();
    assert!(error.param() == Some(param) && error.message().contains(words), "{error:?}");
    error
}

#[test]
fn the_example_is_its_graph_in_tiles_and_differs_by_seed() {
    let params = schematic(EXAMPLE);
    let outlines: BTreeSet<_> = (0..20)
        .map(|seed| Format::Text.encode(&faithful(&params, seed), Options::default()).unwrap())
        .collect();
    assert_eq!(outlines.len(), 20);
    for seed in 0..8 {
        let atlas = faithful(&params.clone().interiors(true), seed).atlas.unwrap();
        assert_eq!(atlas.areas[0].role, Role::Start);
        assert_eq!(
            atlas
                .areas
                .iter()
                .filter(|area| area.role == Role::Boss && area.intensity == 100)
                .count(),
            1
        );
    }
}

#[test]
fn every_graph_of_the_corpus_is_laid_out_or_refused_as_the_checker_says() {
    let corpus = crate::corpus();
    let mut laid = 0;
    for (name, bytes, verdict) in &corpus {
        let params = schematic(std::str::from_utf8(bytes).unwrap());
        let report = levelsmith::check_layable(params.graph.as_ref().unwrap().room_graph());
        if report.verdict != Verdict::Proved {
            refusal(params, "graph", &report.message);
            continue;
        }
        assert_eq!(verdict, "proved", "{name}");
        for seed in 0..4 {
            let counts = room_counts(&faithful(&params.clone().interiors(seed == 0), seed));
            assert!(
                counts.iter().sum::<usize>() <= 7 * counts.len() / 2,
                "{name} sprawls: {counts:?}"
            );
        }
        laid += 1;
    }
    assert!(corpus.is_empty() || laid >= 8, "{laid}");
}

#[test]
fn hard_graphs_are_compact_and_go_under_only_where_they_must() {
    let mut stream = Seed(1).stream("tree");
    let bipartite = open_graph(6, (0..3).flat_map(|a| (3..6).map(move |b| (a, b))));
    let cases = [
        (complete(4), 0),
        (complete(5), 1),
        (bipartite, 1),
        (complete(6), 3),
        (star(30), 0),
        (mesh(10), 0),
        (open_graph(1000, (1..1000).map(|node| (stream.below(node), node))), 0),
        (open_graph(1000, (1..1000).map(|node| ((node - 1) / 2, node))), 0),
        (open_graph(300, (0..300).map(|node| (node, (node + 1) % 300))), 0),
    ];
    for (text, crossings) in cases {
        for seed in 0..2 {
            let level = faithful(&schematic(&text), seed);
            let (atlas, counts) = (level.atlas.as_ref().unwrap(), room_counts(&level));
            let under =
                atlas.connections.iter().filter(|way| way.rooms.iter().all(|room| room.floor > 0));
            assert!((crossings..=crossings * 5 / 3).contains(&under.count()), "{text}");
            assert_eq!(level.floors().len(), 1 + usize::from(crossings > 0));
            let rooms: usize = counts.iter().sum();
            assert!(
                rooms <= 4 * counts.len() + 12 * crossings,
                "{rooms} rooms for {} areas",
                counts.len()
            );
            assert!(atlas.grid.area() <= 8 * rooms as u64, "{rooms} rooms on {}", atlas.grid);
        }
    }
}

/// Nodes are put into triangles, edges are flipped and some are dropped, so each graph is planar.
#[test]
fn planar_graphs_lie_flat_and_one_edge_too_many_is_refused() {
    for seed in 0..60 {
        let mut stream = Seed(seed).stream("planar");
        let nodes = 5 + stream.below(16);
        let mut faces = vec![[0, 1, 2], [0, 2, 1]];
        for node in 3..nodes {
            let [a, b, c] = faces.swap_remove(stream.below(faces.len() as u32) as usize);
            faces.extend([[a, b, node], [b, c, node], [c, a, node]]);
        }
        let find = |faces: &[[u32; 3]], a, b| {
            faces
                .iter()
                .position(|face| (0..3).any(|turn| [face[turn], face[(turn + 1) % 3]] == [a, b]))
        };
        for _ in 0..2 * nodes {
            let first = stream.below(faces.len() as u32) as usize;
            let [a, b, c] = faces[first];
            let second = find(&faces, b, a).unwrap();
            let d = faces[second].iter().sum::<u32>() - a - b;
            if find(&faces, c, d).is_none() {
                (faces[first], faces[second]) = ([c, a, d], [d, b, c]);
            }
        }
        let pairs = (0..nodes).flat_map(|b| (0..b).map(move |a| (a, b)));
        let (mut edges, absent): (Vec<_>, Vec<_>) =
            pairs.partition(|&(a, b)| find(&faces, a, b).is_some());
        stream.shuffle(&mut edges);
        let crossed = schematic(&open_graph(nodes, edges.iter().copied().chain([absent[0]])));
        refusal(crossed.floors(1), "floors", "cannot lie flat");
        edges.truncate(edges.len() - stream.below(2 * nodes) as usize);
        edges.extend(find(&faces, 0, nodes - 1).map(|_| (0, nodes - 1)));
        let params =
            schematic(&open_graph(nodes, edges).replace("0 [label=s]", "0 [label=\"s,t\"]"))
                .floors(1);
        faithful(&params, seed);
    }
}

#[test]
fn random_graphs_with_one_way_doors_and_floors_are_laid_out() {
    for seed in 0..60 {
        let mut stream = Seed(seed).stream("graph");
        let nodes = 2 + stream.below(14);
        let mut text =
            open_graph(nodes, (1..nodes).map(|node| (stream.below(node), node))).replace('}', "");
        for _ in 0..stream.below(3 * nodes) {
            let way = ["", "dir=forward", "label=I", "label=I dir=back"][stream.below(4) as usize];
            text += &format!("{} -- {} [{way}]\n", stream.below(nodes), stream.below(nodes));
        }
        let mut params = schematic(&(text + "}")).interiors(seed % 6 == 0);
        params.floors = (seed % 3 == 0).then(|| (2 + stream.below(3)).min(nodes));
        let level = faithful(&params, seed);
        assert!(params.floors.is_none_or(|floors| floors as usize == level.floors().len()));
    }
}

#[test]
fn size_rooms_and_floors_are_honoured() {
    for seed in 0..4 {
        let level = faithful(&schematic(EXAMPLE).size((7, 5)).rooms(1..=3), seed);
        assert_eq!(level.atlas.as_ref().unwrap().grid, Size::new(7, 5));
        assert!(room_counts(&level).iter().all(|&rooms| rooms <= 3));

        let level = faithful(&schematic(EXAMPLE).floors(3).rooms(3..=5), seed);
        assert!(room_counts(&level).iter().all(|rooms| (3..=5).contains(rooms)));
        assert!(
            (0..3).all(|floor| level.size().points().any(|tile| level.walkable(floor).get(tile)))
        );
    }
    assert_eq!(room_counts(&faithful(&schematic(&mesh(10)).size((10, 10)).rooms(1), 1)), [1; 100]);
    assert_eq!(room_counts(&faithful(&schematic(&complete(4)).rooms(200), 1)), [200; 4]);
    let chain = open_graph(9, (1..9).map(|node| (node - 1, node)));
    assert_eq!(
        room_counts(&faithful(&schematic(&chain).rooms(1).floors(3).size((3, 1)), 1)),
        [1; 9]
    );
}

#[test]
fn limits_that_no_layout_keeps_to_are_refused_with_the_reason() {
    refusal(schematic(&complete(5)).floors(1), "floors", "cannot lie flat");
    refusal(schematic(&complete(3)).floors(4), "floors", "the graph has 3");
    refusal(
        schematic(&star(30)).rooms(1..=4),
        "rooms",
        "`0` has 30 doors, but an area of 4 rooms has only 10 sides",
    );
    refusal(schematic(&complete(3)).rooms(1), "rooms", "odd number");
    refusal(
        schematic("digraph { a [label=s] b [label=t] a -> b [label=I] b -> a }").rooms(1),
        "rooms",
        "several doors",
    );
    refusal(schematic(&mesh(4)).size((5, 3)), "size", "at least 16 rooms");
    refusal(schematic(&mesh(10)).rooms(1000), "rooms", "beyond the limit of 50,000");
    refusal(schematic(&star(2500)), "graph", "2,501 nodes are beyond the limit of 2,500");
    assert_eq!(
        refusal(schematic(&mesh(5)).size((1, 40)), "size", "did not fit").kind(),
        ErrorKind::Budget
    );
}

#[test]
fn graphs_that_cannot_be_played_are_refused_in_the_checkers_words() {
    let trap = r#"graph { s [label="s,k"] b [label="k,k"] t [label=t] s -- a [label=k] s -- b [label=k] b -- t [label=k] }"#;
    let shut = "digraph { s [label=s] t [label=t] t -> s }";
    let walked_past = r#"digraph { s [label="s,K"] t [label=t] s -> pit  pit -> t [label=K] }"#;
    for (text, verdict) in [(trap, "softlock"), (shut, "unbeatable"), (walked_past, "softlock")] {
        assert_eq!(refusal(schematic(text), "graph", verdict).kind(), ErrorKind::Input);
    }
    for (text, words) in
        [("graph { a [label=s] }", "no goal"), ("graph {\n a -- \n}", "line 3"), ("", "line 1")]
    {
        let error = text.parse::<Graph>().unwrap_err();
        assert!(error.param() == Some("graph") && error.message().contains(words), "{error:?}");
    }
}

#[test]
fn lone_rooms_loops_and_repeats_are_taken_as_they_come() {
    let texts = [
        r#"graph { a [label="s,t"] }"#,
        "graph { a [label=s] b [label=t] a -- b -- a -- a; lone; x -- y }",
        r#"digraph { a [label="s,k"] b [label=t] a -> b [label=k] a -> b [label=k] b -> a [label=k] attic -> a }"#,
        r#"graph { a [label="s,brings:rope*2"] b [label=s] c [label=t] d [label=t] c -- a -- b -- d }"#,
    ];
    for (text, seed) in texts.into_iter().flat_map(|text| (0..4).map(move |seed| (text, seed))) {
        faithful(&schematic(text).interiors(seed % 2 == 0), seed);
    }
}

#[test]
fn scenery_is_handed_on_and_a_boss_mark_makes_a_boss_room() {
    let level = faithful(
        &schematic(
            r#"graph { a [label=s] "<lair>" [label="e,b"] c [label=t] a -- "<lair>" -- c }"#,
        ),
        1,
    );
    assert_eq!(
        level.blocks["nodes"][1],
        serde_json::json!({"name": "<lair>", "marks": ["e", "b"]})
    );
    let areas = level.atlas.unwrap().areas;
    assert_eq!(
        areas.iter().map(|area| (area.role, area.intensity)).collect::<Vec<_>>(),
        [(Role::Start, 0), (Role::Boss, 100), (Role::Exit, 0)]
    );
}

#[test]
fn a_lock_that_two_unlike_edges_share_stays_one_lock() {
    let text = r#"digraph {
        hall [label="s,k,I"] vault [label=K] out [label=t]
        hall -> vault [label="k,I"]  vault -> hall [label=k]
        hall -> out [label=K]
    }"#;
    let level = schematic(text).generate(1).unwrap();
    let ways: Vec<_> = facts_of_level(&level)
        .ways
        .iter()
        .map(|way| way.split(", count").next().unwrap().replace("[Need { item: ", ""))
        .collect();
    let meant = [
        r#"hall > out "boss-key""#,
        r#"hall > porch of hall "key-item""#,
        "porch of hall > hall [] None",
        r#"porch of hall > vault "small-key""#,
        r#"vault > porch of hall "small-key""#,
    ];
    assert_eq!(ways, meant);
    assert_eq!(
        Survey::of(&level)
            .doors
            .iter()
            .filter(|door| door.needs.iter().any(|need| need.spends))
            .count(),
        1
    );
}

#[test]
fn no_door_leads_past_a_goal_into_a_trap() {
    let text = "digraph { s [label=s] t [label=t] s -> t -> s  t -> pit }";
    for seed in 0..4 {
        let level = schematic(text).interiors(true).generate(seed).unwrap();
        assert_eq!(facts_of_level(&level).ways, ["s > t [] None"]);
        assert_eq!(check(&level).verdict, Verdict::Proved);
        // Where nothing can go wrong behind it, the goal keeps its doors.
        faithful(&schematic(&text.replace("t -> pit", "t -> pit -> t")).interiors(true), seed);
    }
}

/// Makes the level again from the recipe in its JSON, and from its TOML.
pub fn assert_repeatable(level: &Level) {
    let json = Format::Json.encode(level, Options::default()).unwrap();
    let again = levelsmith::make(&formats::read(&json).unwrap().recipe.unwrap()).unwrap();
    assert!(Format::Json.encode(&again, Options::default()).unwrap() == json);
    let toml =
        RecipeFile::read(&Format::Recipe.encode(level, Options::default()).unwrap()).unwrap();
    let plan = registry::find(&toml.generator).unwrap().plan(None, &toml.params).unwrap();
    assert!(
        Format::Json
            .encode(&plan.generate(toml.seed.unwrap()).unwrap(), Options::default())
            .unwrap()
            == json
    );
}

#[test]
fn a_recipe_holds_the_graph_whole_however_it_was_saved() {
    let level = schematic(EXAMPLE).generate(3).unwrap();
    assert_repeatable(&level);
    for text in [EXAMPLE.replace('\n', "\r\n"), format!("\u{feff}{EXAMPLE}\n\n")] {
        let other = schematic(&text).generate(3).unwrap();
        assert_eq!(other.fingerprint(), level.fingerprint());
        assert_repeatable(&other);
    }
}
