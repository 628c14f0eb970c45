//! A seed is a promise. `cargo xtask cross` runs this on other processors too.
//!
//! A line of `catalog.tsv` that changes after a release means a new revision of its generator.

use levelsmith::level::Properties;
use levelsmith::registry::{self, GENERATORS};

const CATALOG: &str = include_str!("catalog.tsv");

/// Generator, revision, preset, parameters, seed and fingerprint.
fn lines() -> impl Iterator<Item = [&'static str; 6]> {
    CATALOG.lines().map(|line| line.split('\t').collect::<Vec<_>>().try_into().unwrap())
}

fn assert_catalog_holds() {
    let current: String = lines()
        .map(|[generator, _, preset, params, seed, _]| {
            let (entry, changes) = (
                registry::find(generator).unwrap(),
                serde_json::from_str::<Properties>(params).unwrap(),
            );
            let level = entry
                .plan(Some(preset).filter(|&name| name != "-"), &changes)
                .unwrap()
                .generate(seed)
                .unwrap();
            format!(
                "{generator}\t{}\t{preset}\t{params}\t{seed}\t{}\n",
                entry.revision,
                level.fingerprint()
            )
        })
        .collect();
    assert!(current.lines().eq(CATALOG.lines()), "the catalog would now be:\n{current}");
}

#[test]
fn every_seed_keeps_its_level() {
    assert_catalog_holds();
}

#[test]
#[cfg(not(target_arch = "wasm32"))]
fn threads_change_no_level() {
    for threads in [1, 3, 7] {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(assert_catalog_holds);
    }
}

#[test]
fn every_preset_is_in_the_catalog() {
    for entry in GENERATORS {
        for preset in entry.presets() {
            assert!(
                lines().any(|line| line[0] == entry.name && line[2] == preset.name),
                "{}",
                preset.name
            );
        }
    }
}
