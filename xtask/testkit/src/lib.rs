//! What the tests of several crates share.

use std::io::Write;
use std::path::Path;

/// How many random cases to try: `usual`, or the number in `LEVELSMITH_TRIALS` for a long run.
pub fn trials(usual: u64) -> u64 {
    std::env::var("LEVELSMITH_TRIALS")
        .map_or(usual, |count| count.parse().expect("a number of trials"))
}

/// A public file of `../shared/data`. If it is absent that is said, and with `CI=true` it is a failure.
pub fn shared_data(name: &str) -> Option<Vec<u8>> {
    let bytes = std::fs::read(
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data").join(name),
    )
    .ok();
    if bytes.is_none() {
        let absent = format!("../shared/data/{name} is absent");
        assert!(std::env::var("CI").as_deref() != Ok("true"), "{absent}");
        // Past the harness, which would swallow `eprintln!`.
        writeln!(std::io::stderr(), "skipped: {absent}").expect("stderr is open");
    }
    bytes
}
