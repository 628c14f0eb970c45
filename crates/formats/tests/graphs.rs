//! Room graphs, as people write them.

use levelsmith_core::RoomGraph;
use levelsmith_formats::{is_graph, read, read_graph};

/// A graph of `body`, with a start `a` and a goal `z`.
fn wrapped(body: &str) -> String {
    format!("digraph {{\na [label=s] z [label=t]\n{body}\n}}")
}

fn graph(text: &str) -> RoomGraph {
    assert!(is_graph(text.as_bytes()), "{text}");
    read_graph(text.as_bytes()).unwrap_or_else(|error| panic!("{text}: {error}"))
}

/// Each edge as `a>b`, with `-item*count` for what it spends, `+` for what it needs and `?switch`.
fn ways(text: &str) -> String {
    let graph = graph(text);
    let name = |room: u32| &graph.rooms[room as usize].name;
    let spelt = graph.edges.iter().map(|edge| {
        let mut words = format!("{}>{}", name(edge.from), name(edge.to));
        for need in &edge.needs {
            words +=
                &format!("{}{}*{}", if need.spends { '-' } else { '+' }, need.item, need.count);
        }
        words
            + &edge
                .when
                .iter()
                .map(|when| format!("?{}={}", when.switch, when.is))
                .collect::<String>()
    });
    spelt.collect::<Vec<_>>().join(" ")
}

#[test]
fn letters_mean_what_they_do_in_real_games() {
    let text = wrapped(
        "b [label=\"e, k,k\n,,S1,ep\"] a -> b [label=\"k,k\"] b -> z [label=\"K,S1,b\"]
         z -> a [label=\"s,I\"] b -> b [label=S2]",
    );
    assert_eq!(ways(&text), "a>b-small-key*1 b>z+S1*1+boss-key*1 b>b+S2*1");
    let graph = graph(&text);
    assert_eq!(graph.rooms[2].items, ["small-key", "small-key", "S1"]);
    assert_eq!(graph.rooms[2].scenery, ["e", "ep"]);
    assert_eq!(graph.brought, ["S2", "boss-key"]);
    assert!(graph.rooms[0].is_start && graph.rooms[1].is_goal && !graph.rooms[2].is_goal);
}

#[test]
fn other_locks_are_spelt_out() {
    let text = wrapped(
        r#"a [label="s\nbrings:hook"] b [label="has:piece*3, Flips: x, has:a%2Cb, note: damp"]
           a -> b [label="needs:hook, when:!x"] b -> z [label="spends:piece * 2\lneeds:a%2Cb"]"#,
    );
    assert_eq!(ways(&text), "a>b+hook*1?x=false b>z+a,b*1-piece*2");
    let graph = graph(&text);
    assert_eq!((graph.rooms[2].items.len(), &*graph.brought), (4, &["hook".to_string()][..]));
    assert_eq!((&*graph.rooms[2].switches[0], &*graph.rooms[2].scenery[0]), ("x", "note: damp"));
}

#[test]
fn the_whole_language_is_read() {
    for (body, expected) in [
        ("a -> b -> z", "a>b b>z"),
        ("a -> {b c} -> z; {rank=same; b; c}", "a>b a>c b>z c>z"),
        ("a, b -> z", "a>z b>z"),
        ("a -> z [dir=both] a -> b [dir=back] a -> c [style=invis]", "a>z z>a b>a"),
        ("subgraph cluster_1 { EDGE [label=k] a -> b } b -> z", "a>b-small-key*1 b>z"),
        ("subgraph x { b } subgraph x { c } a -> subgraph x {}", "a>b a>c"),
        ("edge [label=k] a -> b [label=\"\"] b -> z", "a>b b>z-small-key*1"),
        (
            "\"a\":n -> \"Great \" + \"\\\"hall\\\"\":p:s -> Höhle",
            "a>Great \"hall\" Great \"hall\">Höhle",
        ),
        ("007 -> 7 -> nodes // a -> z\n/* a -> z */ # a -> z", "007>7 7>nodes"),
        ("rankdir=LR; a -> z [color=red][xlabel=<<b>k</b>>;];", "a>z-small-key*1"),
    ] {
        assert_eq!(ways(&wrapped(body)), expected, "{body}");
    }
    let strict = "\u{feff}/* {} */\r\n# 1\r\nStrict Graph G { a [label=s] z [label=t] a -- z; z -- a [label=I] }";
    assert_eq!(ways(strict), "a>z+key-item*1 z>a+key-item*1");
    let twice = graph(&wrapped("node [label=k] a -> b; c [label=K] c [label=I] c [color=red]"));
    let items: Vec<_> = twice.rooms.iter().map(|room| room.items.concat()).collect();
    assert_eq!(items, ["", "", "small-key", "key-item"]);
}

#[test]
fn faults_are_named_with_their_line() {
    let many: String = (0..1500).map(|number| format!("n{number} ")).collect();
    for (text, expected) in [
        (wrapped("a -> ;"), "line 3: bad DOT syntax"),
        (wrapped("a -- z"), "a `digraph` joins rooms by `->`"),
        (wrapped("a -> 2b"), "line 3: bad DOT syntax"),
        (wrapped("a -> z [label=\"k]"), "line 3: bad DOT syntax"),
        (wrapped("a -> z [label=“k”]"), "straight quotes"),
        (wrapped("a -> z [lable=k]"), "line 3: unknown attribute `lable`"),
        (wrapped("a -> z [dir=bth]"), "did you mean `both`"),
        (wrapped("a -> z [label=\"k K\"]"), "commas"),
        (wrapped("a -> z [label=\"need:x\"]"), "did you mean `needs`"),
        (wrapped("a -> z [label=\"has:x\"]"), "belongs on a room"),
        (wrapped("a -> z [label=\"needs:x\"]"), "line 3: `x` lies nowhere"),
        (wrapped("a -> z [label=\"when:x\"]"), "`flips:`"),
        (wrapped("b [label=\"has:gem\"] a -> z [label=\"lock:gem\"]"), "did you mean `needs:gem`"),
        (wrapped("b [label=\"has:gem*0\"]"), "from 1 to"),
        (wrapped("b [label=\"brings:gem\"]"), "belongs on a start"),
        (wrapped(&"{".repeat(100_000)), "nested at most 64 deep"),
        (wrapped(&format!("{{{many}}} -> {{{many}}}")), "2,000,000 edges"),
        (wrapped(&format!("node [label=\"has:gem*100000\"] {many}")), "beyond the limit"),
        ("digraph { a [label=t] }".into(), "no start"),
        ("digraph { a [label=s] }".into(), "no goal"),
        ("digraph {\na -> b\n".into(), "line 3: bad DOT syntax: the file ends"),
        ("diagraph { a -> b }".into(), "begins with `digraph {`"),
    ] {
        assert!(is_graph(text.as_bytes()), "{text}");
        let error = read_graph(text.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(expected), "{text:.200}: {error}");
    }
}

#[test]
fn graphs_and_levels_are_told_apart() {
    assert!(read(wrapped("").as_bytes()).unwrap_err().message().contains("room graph"));
    for level in ["###\n#.#\n###\n", "graph of my cave\n###\n#.#\n", include_str!("dungeon.json")] {
        assert!(!is_graph(level.as_bytes()), "{level}");
        read(level.as_bytes()).unwrap();
    }
}
