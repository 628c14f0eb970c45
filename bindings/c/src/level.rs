//! A level and its parts.

use std::ffi::{CString, c_char};
use std::sync::OnceLock;

use levelsmith::Level;
use levelsmith_bridge::{self as bridge, Shape};
use serde_json::json;

use crate::memory::*;
use crate::status::{LsStatus, call};
use crate::threads::work;

/// The length of a fingerprint, with its final 0.
pub const LS_FINGERPRINT_LENGTH: usize = 33;

/// A level. It never changes.
pub struct LsLevel {
    pub(crate) level: Level,
    /// Those of the entities, which are lent to C.
    kinds: OnceLock<Vec<CString>>,
}

/// What a tile does. Arrays hold it in a byte.
#[repr(C)]
#[allow(dead_code, reason = "it names the numbers for C")]
pub enum LsTile {
    /// It bars the way.
    Wall,
    /// It can be walked.
    Floor,
    /// It bars the way, but not sight.
    Water,
    /// It can be walked, slowly.
    Slow,
}

/// The extent of a level's arrays. The cell of a tile is (floor * height + y) * width + x.
#[repr(C)]
pub struct LsShape {
    /// The tiles from west to east.
    pub width: u32,
    /// The tiles from north to south.
    pub height: u32,
    /// The number of floors.
    pub floors: u32,
    /// The product of the three.
    pub cells: usize,
}

/// Something that stands on a tile. `ls_level_entities` gives its further fields.
#[repr(C)]
pub struct LsEntity {
    /// "start", "goal", "item", "door", "guard" and so on. It is lent while the level lives.
    pub kind: *const c_char,
    /// Its column.
    pub x: i32,
    /// Its row.
    pub y: i32,
    /// Its floor.
    pub floor: u32,
}

impl From<Level> for LsLevel {
    fn from(level: Level) -> Self {
        Self { level, kinds: OnceLock::new() }
    }
}

impl From<Shape> for LsShape {
    fn from(shape: Shape) -> Self {
        let (size, floors) = (shape.size, shape.floors as u32);
        Self { width: size.width, height: size.height, floors, cells: shape.cells() }
    }
}

pub unsafe fn level_at<'a>(level: *const LsLevel) -> crate::status::Result<&'a Level> {
    Ok(&object("level", level)?.level)
}

/// A map of one floor, from your own tiles. It is flat if `heights_length` is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ls_level_from_tiles(
    width: u32,
    height: u32,
    tiles: *const u8,
    tiles_length: usize,
    heights: *const i32,
    heights_length: usize,
    level: *mut *mut LsLevel,
) -> LsStatus {
    give_object("level", level, || {
        let tiles = array("tiles", tiles, tiles_length)?;
        let heights = Some(array("heights", heights, heights_length)?);
        let heights = heights.filter(|heights| !heights.is_empty());
        Ok(bridge::level_of_tiles(width.into(), height.into(), tiles, heights)?.into())
    })
}

/// The same tiles with other entities: a JSON list, as in a level file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ls_level_with_entities(
    level: *const LsLevel,
    entities: *const c_char,
    changed: *mut *mut LsLevel,
) -> LsStatus {
    give_object("changed", changed, || {
        Ok(bridge::with_entities(level_at(level)?, from_json("entities", entities)?)?.into())
    })
}

/// Frees a level.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ls_level_free(level: *mut LsLevel) {
    release(level);
}

/// Its width, height and floors.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ls_level_shape(level: *const LsLevel, shape: *mut LsShape) -> LsStatus {
    give("shape", shape, || Ok(Shape::of(level_at(level)?).into()))
}

/// Writes an `LsTile` for each cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ls_level_tiles(
    level: *const LsLevel,
    tiles: *mut u8,
    capacity: usize,
) -> LsStatus {
    call(|| {
        let level = level_at(level)?;
        let tiles = room("tiles", tiles, capacity, Shape::of(level).cells())?;
        Ok(work(|| bridge::write_tiles(level, tiles))?)
    })
}

/// Writes the height of each cell. A flat floor is at 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ls_level_heights(
    level: *const LsLevel,
    heights: *mut i32,
    capacity: usize,
) -> LsStatus {
    call(|| {
        let level = level_at(level)?;
        let heights = room("heights", heights, capacity, Shape::of(level).cells())?;
        Ok(bridge::write_heights(level, heights)?)
    })
}

/// Writes the hash of all that matters to play, in hex. It needs `LS_FINGERPRINT_LENGTH`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ls_level_fingerprint(
    level: *const LsLevel,
    fingerprint: *mut c_char,
    capacity: usize,
) -> LsStatus {
    call(|| {
        let level = level_at(level)?;
        let out = room("fingerprint", fingerprint.cast(), capacity, LS_FINGERPRINT_LENGTH)?;
        out.copy_from_slice(format!("{}\0", work(|| level.fingerprint())).as_bytes());
        Ok(())
    })
}

/// The number of its entities.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ls_level_entity_count(
    level: *const LsLevel,
    count: *mut usize,
) -> LsStatus {
    give("count", count, || Ok(level_at(level)?.entities.len()))
}

/// One of them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ls_level_entity(
    level: *const LsLevel,
    index: usize,
    entity: *mut LsEntity,
) -> LsStatus {
    give("entity", entity, || {
        let LsLevel { level, kinds } = object("level", level)?;
        let entity = nth(&level.entities, index, "entities")?;
        let all = || level.entities.iter().map(|entity| terminated(entity.kind.name())).collect();
        let kind = kinds.get_or_init(all)[index].as_ptr();
        Ok(LsEntity { kind, x: entity.at.x, y: entity.at.y, floor: entity.floor })
    })
}

/// All of them with all their fields, as a level file lists them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ls_level_entities(
    level: *const LsLevel,
    json: *mut *mut c_char,
) -> LsStatus {
    give_json(json, || Ok(&level_at(level)?.entities))
}

/// Its `kind`, its `recipe` or null, and the further `blocks` of its level file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ls_level_details(
    level: *const LsLevel,
    json: *mut *mut c_char,
) -> LsStatus {
    give_json(json, || {
        let level = level_at(level)?;
        Ok(json!({"kind": level.kind, "recipe": level.recipe, "blocks": bridge::blocks(level)}))
    })
}
