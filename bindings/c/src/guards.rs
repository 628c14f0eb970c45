//! Guards for a game loop.

use std::ffi::c_char;

use levelsmith::stealth::{Duty, Tile};
use levelsmith::{Direction, Point};
use levelsmith_bridge::Guards;

use crate::level::{LsLevel, level_at};
use crate::memory::*;
use crate::status::{LsStatus, Result, call};
use crate::threads::work;

/// As `z`: the top of the column, whatever its height. Any other is a place on a wall beside it.
pub const LS_TOP: i32 = -2147483647;

/// As the number of a guard: none.
pub const LS_NOBODY: i32 = -1;

/// The guards of a level. They patrol, and hunt the intruder once it is reported.
pub struct LsGuards(Guards);

/// A way to look.
#[repr(C)]
pub enum LsFacing {
    /// Toward row 0.
    North,
    /// Away from column 0.
    East,
    /// Away from row 0.
    South,
    /// Toward column 0.
    West,
}

/// What a guard is doing.
#[repr(C)]
pub enum LsDuty {
    /// It walks its round.
    Patrol,
    /// It runs to the last sighting.
    Chase,
    /// It runs to close a way out.
    Encircle,
    /// It looks for the intruder.
    Search,
    /// It goes to a district of its own.
    Disperse,
    /// It goes back to its round.
    Return,
}

/// One guard, as a game draws it.
#[repr(C)]
pub struct LsStance {
    /// Tiles from the west, and between two while it moves. The middle of the first column is 0.
    pub x: f32,
    /// The same from the north.
    pub y: f32,
    /// The height of its feet.
    pub z: f32,
    /// The way that it looks.
    pub facing: LsFacing,
    /// What it is doing.
    pub duty: LsDuty,
}

/// What all guards share.
#[repr(C)]
pub struct LsWatch {
    /// The milliseconds since the patrols began.
    pub now: u64,
    /// The number of guards.
    pub count: u32,
    /// 1 from a report until they give up, and else 0.
    pub is_alarmed: u32,
}

impl LsGuards {
    fn tile(&self, x: i32, y: i32, z: i32) -> Result<Tile> {
        Ok(self.0.tile(Point::new(x, y), (z != LS_TOP).then_some(z))?)
    }

    fn cells(&self) -> usize {
        self.0.size().area() as usize
    }
}

fn number(guard: Option<usize>) -> i32 {
    guard.map_or(LS_NOBODY, |guard| guard as i32)
}

/// All guards of a level at the start of their rounds. A level that has none gets some.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ls_guards_new(
    level: *const LsLevel,
    settings: *const c_char,
    seed: u64,
    guards: *mut *mut LsGuards,
) -> LsStatus {
    give_object("guards", guards, || {
        let (level, hunting) = (level_at(level)?, self::settings(settings)?);
        Ok(LsGuards(work(|| Guards::new(level, &hunting, seed.into()))?))
    })
}

/// Frees the guards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ls_guards_free(guards: *mut LsGuards) {
    release(guards);
}

/// Lets time pass: guards move and look, and one of them thinks. It allocates nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ls_guards_tick(guards: *mut LsGuards, milliseconds: u32) -> LsStatus {
    call(|| object_mut("guards", guards).map(|guards| guards.0.0.tick(milliseconds)))
}

/// The number of the first guard who sees a place. Ask it of the intruder's after each tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ls_guards_witness(
    guards: *mut LsGuards,
    x: i32,
    y: i32,
    z: i32,
    guard: *mut i32,
) -> LsStatus {
    give("guard", guard, || {
        let guards = object_mut("guards", guards)?;
        let tile = guards.tile(x, y, z)?;
        Ok(number(guards.0.0.witness(tile)))
    })
}

/// Tells them that the intruder is at a place now. They know nothing else of it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ls_guards_report(
    guards: *mut LsGuards,
    x: i32,
    y: i32,
    z: i32,
) -> LsStatus {
    call(|| {
        let guards = object_mut("guards", guards)?;
        let tile = guards.tile(x, y, z)?;
        Ok(guards.0.0.report(tile)?)
    })
}

/// The number of a guard who is at a place or beside it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ls_guards_captor(
    guards: *const LsGuards,
    x: i32,
    y: i32,
    z: i32,
    guard: *mut i32,
) -> LsStatus {
    give("guard", guard, || {
        let guards = object("guards", guards)?;
        Ok(number(guards.0.0.captor(guards.tile(x, y, z)?)))
    })
}

/// Their clock, their number and their alarm.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ls_guards_watch(guards: *const LsGuards, watch: *mut LsWatch) -> LsStatus {
    give("watch", watch, || {
        let hunt = &object("guards", guards)?.0.0;
        let (count, is_alarmed) = (hunt.guards().len() as u32, hunt.is_alarmed().into());
        Ok(LsWatch { now: hunt.now(), count, is_alarmed })
    })
}

/// Writes where each guard is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ls_guards_stances(
    guards: *const LsGuards,
    stances: *mut LsStance,
    capacity: usize,
) -> LsStatus {
    call(|| {
        let guards = &object("guards", guards)?.0;
        let out = room("stances", stances, capacity, guards.0.guards().len())?;
        for ((out, stance), guard) in out.iter_mut().zip(guards.stances()).zip(guards.0.guards()) {
            let facing = match stance.facing {
                Direction::North => LsFacing::North,
                Direction::East => LsFacing::East,
                Direction::South => LsFacing::South,
                Direction::West => LsFacing::West,
            };
            let duty = match guard.duty() {
                Duty::Patrol => LsDuty::Patrol,
                Duty::Chase => LsDuty::Chase,
                Duty::Encircle => LsDuty::Encircle,
                Duty::Search => LsDuty::Search,
                Duty::Disperse => LsDuty::Disperse,
                Duty::Return => LsDuty::Return,
                other => unreachable!("{other:?} has no number in C"),
            };
            *out = LsStance { x: stance.x, y: stance.y, z: stance.z, facing, duty };
        }
        Ok(())
    })
}

/// Writes, for each of width * height columns, 1 if a guard sees its top and else 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ls_guards_sight(
    guards: *const LsGuards,
    sight: *mut u8,
    capacity: usize,
) -> LsStatus {
    call(|| {
        let guards = object("guards", guards)?;
        Ok(guards.0.write_sight(room("sight", sight, capacity, guards.cells())?)?)
    })
}

/// The same with the seconds for which the intruder could have been there unseen, or else -1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ls_guards_field(
    guards: *const LsGuards,
    field: *mut f32,
    capacity: usize,
) -> LsStatus {
    call(|| {
        let guards = object("guards", guards)?;
        Ok(guards.0.write_field(room("field", field, capacity, guards.cells())?)?)
    })
}
