//! How large rooms are, and how many a map can hold.

use super::rect::{Pair, pair};
use super::room::inner_size;
use super::stock::{Stock, marked_sides};
use super::{Method, Rooms};
use crate::params::Span;
use crate::wording::{counted, thousands};
use crate::{Error, Result, Size};

/// The limits of `room_size`.
const LEAST_SIDE: u32 = 3;
const MOST_SIDE: u32 = 1000;

#[derive(Clone, Copy)]
pub(super) struct Scale {
    /// The sides of a room that is not a template.
    pub sides: Span,
    /// The box that every room must be able to have.
    pub least: Pair,
    /// The most such rooms that the map could hold.
    pub capacity: u32,
}

pub(super) fn verify_size(size: Size) -> Result<()> {
    if size.short_side() >= LEAST_SIDE + 2 {
        return Ok(());
    }
    Err(Error::input(format!("{size} has no space for a room of 3x3 tiles inside its outer wall"))
        .with_help("use a --size of at least 5x5")
        .blaming("size"))
}

impl Scale {
    pub fn new(params: &Rooms, stock: &Stock) -> Result<Self> {
        if stock.is_all() && (params.room_size.is_some() || params.shapes.is_some()) {
            let param = if params.room_size.is_some() { "room_size" } else { "shapes" };
            return Err(Error::input(format!(
                "`{param}` means nothing if all rooms are templates"
            ))
            .with_help("leave it out, or use a --template-share below 1")
            .blaming(param));
        }
        let sides = params.room_size.unwrap_or_else(|| suitable_sides(params));
        let least = least_template(params, stock).unwrap_or([sides.least as i32; 2]);
        let capacity = capacity(params, least);
        let ([width, height], size) = (least, params.size);
        if capacity == 0 {
            let message = format!("{size} has no space for a room of {width}x{height} tiles");
            return Err(Error::input(format!("{message} inside its outer wall"))
                .with_help("use a larger --size, or a smaller --room-size")
                .blaming("room_size"));
        }
        match params.rooms {
            Some(rooms) if rooms > capacity => Err(Error::input(format!(
                "{size} holds at most {} of {width}x{height} tiles, not {}",
                counted(capacity.into(), "room"),
                thousands(rooms.into())
            ))
            .with_help("use a larger --size, or fewer or smaller rooms")
            .blaming("rooms")),
            _ => Ok(Self { sides, least, capacity }),
        }
    }
}

/// The fewest tiles between two rooms' boxes.
pub(super) const fn gap(method: Method) -> i32 {
    match method {
        // Each has its own wall, and between those a corridor may run.
        Method::Bsp => 3,
        Method::Accretion => 1,
    }
}

fn capacity(params: &Rooms, room: Pair) -> u32 {
    let (map, gap) = (pair(params.size), gap(params.method));
    (0..2).map(|axis| ((map[axis] - 2 + gap) / (room[axis] + gap)) as u32).product()
}

fn suitable_sides(params: &Rooms) -> Span {
    let area = params.size.area();
    let most = match params.rooms {
        None => (area.isqrt() as u32 / 4).clamp(7, 12),
        Some(rooms) => {
            let long_side = params.size.width.max(params.size.height);
            // On a thin map, the rooms stand in one line.
            let pitch = ((area / u64::from(rooms)).isqrt() as u32).min(long_side / rooms.isqrt());
            let side = match params.method {
                // Small rooms fill the gaps, so the large ones may be larger.
                Method::Accretion if rooms > 1 => (pitch * 5 / 4).min(long_side / 2),
                _ => pitch,
            };
            side.saturating_sub(2).clamp(LEAST_SIDE, MOST_SIDE)
        }
    };
    // Accretion never packs its rooms as tightly as they could lie.
    let spare = if params.method == Method::Accretion { 3 } else { 1 };
    let needed = params.rooms.map_or(1, |rooms| rooms * spare);
    let holds_all = |&side: &u32| capacity(params, [side as i32; 2]) >= needed;
    Span { least: (LEAST_SIDE..=most / 3).rev().find(holds_all).unwrap_or(LEAST_SIDE), most }
}

/// The box that decides how many templates fit, if all rooms are templates.
fn least_template(params: &Rooms, stock: &Stock) -> Option<Pair> {
    let variants = stock.others.variants().filter(|_| stock.is_all());
    if params.method == Method::Accretion {
        let sizes = stock.variants().filter(|_| stock.is_all()).map(inner_size);
        return sizes.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1])]);
    }
    // A cell is cut before its doors are known, so it must hold a template that has all of them.
    let best = variants.max_by_key(|&variant| {
        (marked_sides(variant).count_ones(), capacity(params, inner_size(variant)))
    });
    best.map(inner_size)
}
