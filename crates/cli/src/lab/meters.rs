//! The time, CPU use and memory that a cave takes.

use std::hint::black_box;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, fs};

use cpu_time::ProcessTime;
use levelsmith::level::Recipe;
use levelsmith::{Error, Level, Plan, Result, Seed};

use crate::failure::Failure;

/// Reading the processor's clock takes about a microsecond, which is nothing beside this.
const CPU_WINDOW: Duration = Duration::from_millis(1);

/// The first argument of the process that weighs a cave.
const WEIGH: &str = "--weigh-recipe";

/// With these, glibc gives no memory back, so what a process holds at its end is its peak.
const HOARDING: &str =
    "glibc.malloc.mmap_max=0:glibc.malloc.arena_max=1:glibc.malloc.trim_threshold=0xffffffff";

/// The level, its seconds, and its CPU use in percent.
///
/// The time is that of one making. A quick cave is then made again and again, for the CPU use alone.
pub fn time(plan: &Plan, seed: Seed) -> Result<(Level, f64, f64)> {
    let (window, processor) = (Instant::now(), ProcessTime::now());
    let start = Instant::now();
    let level = plan.generate(seed)?;
    let seconds = start.elapsed().as_secs_f64().max(1e-9);
    while window.elapsed() < CPU_WINDOW {
        black_box(plan.generate(seed)?);
    }
    let busy = processor.elapsed();
    Ok((level, seconds, 100.0 * busy.div_duration_f64(window.elapsed())))
}

/// The bytes that making a level adds to a fresh process, on the systems that can tell.
///
/// An allocator that counts would tax every other command. The system's own high-water mark is
/// too coarse for a small cave.
pub fn weigh(recipe: &Recipe) -> Result<Option<u64>> {
    if !cfg!(all(target_os = "linux", target_env = "gnu")) {
        return Ok(None);
    }
    let recipe = serde_json::to_string(recipe).expect("a recipe is plain data");
    let mut child = Command::new("/proc/self/exe");
    child.args([WEIGH, &recipe]).env("GLIBC_TUNABLES", HOARDING);
    // Ctrl-C is for this process alone, or it would look like a failure to weigh.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut child, 0);
    let output = child.output().map_err(unweighed)?;
    let bytes = String::from_utf8_lossy(&output.stdout).parse().map(Some);
    bytes.map_err(|_| {
        unweighed(format!("{} {}", output.status, String::from_utf8_lossy(&output.stderr).trim()))
    })
}

/// The other side of [`weigh`], if this is that process.
pub fn weigh_if_asked() -> Option<Result<(), Failure>> {
    let mut arguments = env::args_os().skip(1);
    let recipe = arguments.next().filter(|first| first == WEIGH).and_then(|_| arguments.next())?;
    let weigh = || {
        let recipe: Recipe =
            serde_json::from_slice(recipe.as_encoded_bytes()).map_err(unweighed)?;
        let plan = levelsmith::registry::find(&recipe.generator)?.plan(None, &recipe.params)?;
        // The first reading takes memory itself.
        let before = held().and_then(|_| held())?;
        // A new thread has a stack that nothing has touched.
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().map_err(unweighed)?;
        let _level = black_box(pool.install(|| plan.generate(recipe.seed))?);
        Ok::<_, Error>(held()?.saturating_sub(before))
    };
    Some(
        weigh()
            .map_err(Failure::from)
            .and_then(|bytes: u64| crate::print(bytes.to_string().as_bytes())),
    )
}

/// The bytes of heap and stack that this process has touched, counted page by page.
fn held() -> Result<u64> {
    let text = fs::read_to_string("/proc/self/smaps_rollup").map_err(unweighed)?;
    let kibibytes = text.split_whitespace().skip_while(|&word| word != "Anonymous:").nth(1);
    Ok(1024 * kibibytes.unwrap_or_default().parse::<u64>().map_err(unweighed)?)
}

fn unweighed(cause: impl std::fmt::Display) -> Error {
    Error::input(format!("cannot measure a cave's memory: {cause}"))
}
