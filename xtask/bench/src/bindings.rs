//! The bindings beside the Rust library, and beside the peers of their languages.

use anyhow::{Context, Result};
use levelsmith::registry::{self, GENERATORS};

use crate::contestants::{Python, Servant, in_process};
use crate::race::{Contestant, Table};

/// For each generator a small and a large level.
const JOBS: &[(&str, &str, &str)] = &[
    ("cave", "50²", r#"{"size": 50}"#),
    ("cave", "1500²", r#"{"size": 1500}"#),
    ("rooms", "80x50", r#"{"size": "80x50"}"#),
    ("rooms", "900²", r#"{"size": 900}"#),
    ("dungeon", "6x4 rooms", r#"{"size": "6x4"}"#),
    ("dungeon", "40x40 rooms", r#"{"size": 40}"#),
    ("puzzle", "9²", r#"{"size": 9}"#),
    ("puzzle", "40²", r#"{"size": 40}"#),
    ("city", "40²", r#"{"size": 40}"#),
    ("city", "200²", r#"{"size": 200}"#),
];

/// The variable that holds each language's command, a word a line, and how much slower it may be.
const LANGUAGES: [(&str, &str, f64); 3] = [
    ("Python", "LEVELSMITH_PYTHON", 1.2),
    ("C", "LEVELSMITH_C", 1.2),
    ("wasm", "LEVELSMITH_NODE", 3.0),
];

fn start(variable: &str) -> Result<Servant> {
    let words = std::env::var(variable).with_context(|| format!("{variable} is not set"))?;
    Servant::start(&words.lines().collect::<Vec<_>>())
}

fn job<'a>(
    servant: &'a Servant,
    job: &'a str,
    generator: &'a str,
    params: &'a str,
) -> impl Contestant {
    move |count| servant.ask(&format!("{job}\t{generator}\t{params}\t{count}"))
}

pub fn race(table: &Table, peers: &Python) -> Result<()> {
    assert!(GENERATORS.iter().all(|entry| JOBS.iter().any(|job| job.0 == entry.name)));
    let [python, c, node] = LANGUAGES.map(|(_, variable, _)| start(variable));
    let servants = [python?, c?, node?];
    for ((language, _, slower), servant) in LANGUAGES.into_iter().zip(&servants) {
        for &(generator, size, params) in JOBS {
            let plan = registry::find(generator)?.plan(None, &serde_json::from_str(params)?)?;
            table.race(
                &format!("Bindings: {language}, {generator}, {size}"),
                job(servant, "batch", generator, params),
                "the Rust library",
                in_process(|seed| plan.generate(seed).expect("these are never refused")),
                Some(1.0 / slower),
            )?;
        }
    }
    let [python, _, node] = &servants;
    for generations in [2, 10] {
        let raw = |side| {
            format!(r#"{{"size": {side}, "generations": {generations}, "connect": "none"}}"#)
        };
        table.race(
            &format!("Bindings: Python, automaton as an array, {generations} generations, 1000²"),
            job(python, "each", "cave", &raw(1000)),
            "numba",
            peers.job("raw", 1000, generations),
            Some(3.0),
        )?;
        for side in [50, 250, 1000] {
            table.race(
                &format!(
                    "Bindings: Node, automaton as an array, {generations} generations, {side}²"
                ),
                job(node, "each", "cave", &raw(side)),
                "rot-js",
                job(node, "rot", "cave", &raw(side)),
                Some(100.0),
            )?;
        }
    }
    Ok(())
}
