//! Descriptions, plans, levels and batches.

use std::ffi::c_char;

use levelsmith::registry::GENERATORS;
use levelsmith::{Plan, Seed};
use levelsmith_bridge::{self as bridge, NEVER, Stack};

use crate::level::{LsLevel, LsShape};
use crate::memory::*;
use crate::status::{LsStatus, call};
use crate::threads::work;

/// The checked parameters of a generator, ready to make levels.
pub struct LsPlan(Plan);

/// The version of the library, such as "0.1.0".
#[unsafe(no_mangle)]
pub extern "C" fn ls_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// All generators, presets, parameters, formats and settings, with their ranges, defaults and help.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ls_describe(json: *mut *mut c_char) -> LsStatus {
    give_json(json, || Ok(bridge::describe()))
}

/// The number of generators.
#[unsafe(no_mangle)]
pub extern "C" fn ls_generator_count() -> usize {
    GENERATORS.len()
}

/// The name of one of them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ls_generator_name(index: usize, name: *mut *mut c_char) -> LsStatus {
    give("name", name, || to_text(nth(GENERATORS, index, "generators")?.name))
}

/// The seed that `words` spell as a number, or else hash to, as the command's --seed does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ls_seed(words: *const c_char, seed: *mut u64) -> LsStatus {
    give("seed", seed, || Ok(bridge::seed(text("words", words)?)?.0))
}

/// Checks the parameters of a generator, such as {"preset": "warren", "size": "80x48"} for "cave".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ls_plan_new(
    generator: *const c_char,
    params: *const c_char,
    plan: *mut *mut LsPlan,
) -> LsStatus {
    give_object("plan", plan, || {
        let (generator, params) = (text("generator", generator)?, from_json("params", params)?);
        Ok(LsPlan(work(|| bridge::plan(generator, params))?))
    })
}

/// The plan and the seed of a TOML recipe, or of the one that a level file carries.
/// A recipe of another revision of its generator is refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ls_plan_read(
    bytes: *const u8,
    length: usize,
    has_seed: *mut bool,
    seed: *mut u64,
    plan: *mut *mut LsPlan,
) -> LsStatus {
    give_object("plan", plan, || {
        let (has_seed, seed) = (place("has_seed", has_seed)?, place("seed", seed)?);
        let bytes = array("bytes", bytes, length)?;
        let (plan, given) = work(|| bridge::recipe(bytes, false))?;
        (*has_seed, *seed) = (given.is_some(), given.map_or(0, |seed| seed.0));
        Ok(LsPlan(plan))
    })
}

/// Frees a plan.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ls_plan_free(plan: *mut LsPlan) {
    release(plan);
}

/// Makes the level of a seed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ls_generate(
    plan: *const LsPlan,
    seed: u64,
    level: *mut *mut LsLevel,
) -> LsStatus {
    give_object("level", level, || {
        let plan = &object("plan", plan)?.0;
        Ok(work(|| plan.generate(seed))?.into())
    })
}

/// Makes `count` levels from `seed` on, on all threads. `tiles` gets them one after another, each
/// of `shape` and as `ls_level_tiles` gives it. A smaller level, such as a puzzle that was cropped,
/// has wall to its east and south.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ls_batch(
    plan: *const LsPlan,
    seed: u64,
    count: u64,
    shape: *mut LsShape,
    tiles: *mut *mut u8,
) -> LsStatus {
    call(|| {
        let (tiles, shape) = (place("tiles", tiles)?, place("shape", shape)?);
        let plan = &object("plan", plan)?.0;
        let stack = work(|| Stack::new(plan, Seed(seed)))?;
        let mut made = Gift::zeros(stack.cells(count)?)?;
        let cells = made.cells();
        work(|| stack.fill(cells, NEVER))?;
        (*shape, *tiles) = (stack.shape().into(), made.hand_out());
        Ok(())
    })
}

/// The same, with their heights in a second array of that length.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ls_batch_with_heights(
    plan: *const LsPlan,
    seed: u64,
    count: u64,
    shape: *mut LsShape,
    tiles: *mut *mut u8,
    heights: *mut *mut i32,
) -> LsStatus {
    call(|| {
        let (tiles, heights) = (place("tiles", tiles), place("heights", heights));
        let (tiles, heights, shape) = (tiles?, heights?, place("shape", shape)?);
        let plan = &object("plan", plan)?.0;
        let stack = work(|| Stack::new(plan, Seed(seed)))?;
        let length = stack.cells(count)?;
        let mut made = (Gift::zeros(length)?, Gift::zeros(length)?);
        let cells = (made.0.cells(), made.1.cells());
        work(|| stack.fill_with_heights(cells.0, cells.1, NEVER))?;
        (*shape, *tiles, *heights) = (stack.shape().into(), made.0.hand_out(), made.1.hand_out());
        Ok(())
    })
}
