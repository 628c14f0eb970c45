//! The maps that a user brings: their size, and the cells that they force.

use std::borrow::Cow;

use levelsmith_core::Mask;

use super::Cave;
use crate::params::Mark;
use crate::{BitGrid, Error, Point, Result, Size};

const DEFAULT_SIZE: Size = Size::new(80, 48);

const FREE_CELLS_HELP: &str =
    "mark free cells with `?` or grey; to fit a cave inside a black-and-white shape, use --outline";

/// The size that was asked for, or else that of the first map.
pub(super) fn settle_size(cave: &Cave) -> Result<Size> {
    let size_of = |map: &Option<BitGrid>| map.as_ref().map(BitGrid::size);
    let sizes = [
        ("size", cave.size),
        ("from", size_of(&cave.from)),
        ("keep", size_of(&cave.keep)),
        ("outline", size_of(&cave.outline)),
        ("mask", cave.mask.as_ref().map(|mask| mask.size())),
    ];
    let mut given = sizes.into_iter().filter_map(|(name, size)| Some((name, size?)));
    for (name, size) in given.clone() {
        Size::checked(size.width.into(), size.height.into())
            .map_err(|error| error.at(format!("`{name}`")).blaming(name))?;
    }
    if cave.stretch && given.clone().all(|(name, _)| name == "size") {
        return Err(
            Error::input("`stretch` is given, but there is no map to stretch").blaming("stretch")
        );
    }
    let (first, size) = given.next().unwrap_or(("size", DEFAULT_SIZE));
    if let Some((other, differs)) = given.find(|&(_, other)| other != size && !cave.stretch) {
        return Err(Error::input(format!("`{other}` is {differs}, but `{first}` is {size}"))
            .with_help("make them equal, or give --stretch")
            .blaming(other));
    }
    Ok(size)
}

/// `map` at `size`: each cell takes the one under its middle.
pub(super) fn stretched(map: &BitGrid, size: Size) -> Cow<'_, BitGrid> {
    if map.size() == size {
        return Cow::Borrowed(map);
    }
    let under = |place: i32, from: u32, to: u32| {
        ((2 * place as u64 + 1) * u64::from(from) / (2 * u64::from(to))) as i32
    };
    let columns: Vec<i32> =
        (0..size.width as i32).map(|x| under(x, map.size().width, size.width)).collect();
    let rows: Vec<i32> =
        (0..size.height as i32).map(|y| under(y, map.size().height, size.height)).collect();
    Cow::Owned(BitGrid::from_fn(size, |at| {
        map.get(Point::new(columns[at.x as usize], rows[at.y as usize]))
    }))
}

/// All that `outline`, `mask` and `keep` force, if they force anything.
pub(super) fn combine(cave: &Cave, size: Size) -> Result<Option<Mask>> {
    if cave.outline.is_none() && cave.mask.is_none() && cave.keep.is_none() {
        return Ok(None);
    }
    let marked = |mark| match &cave.mask {
        Some(stencil) => stretched(&stencil.marked(mark), size).into_owned(),
        None => BitGrid::new(size),
    };
    let (mut open, mut floor, kept) =
        (BitGrid::inset(size, 1), marked(Mark::Floor), marked(Mark::Keep));
    open.merge(&marked(Mark::Wall), |open, wall| open & !wall);
    if let Some(outline) = &cave.outline {
        open.merge(&stretched(outline, size), |open, inside| open & inside);
    }
    let first_kept = kept.ones().next();
    match (&cave.keep, first_kept) {
        (Some(level), Some(_)) => {
            let mut kept_floor = stretched(level, size).into_owned();
            kept_floor.merge(&kept, |floor, kept| floor & kept);
            let mut kept_wall = kept;
            kept_wall.merge(&kept_floor, |kept, floor| kept & !floor);
            open.merge(&kept_wall, |open, wall| open & !wall);
            floor.merge(&kept_floor, |floor, kept| floor | kept);
        }
        (Some(_), None) => {
            return Err(Error::input("`keep` is given, but no mask marks a cell to keep")
                .with_help("give a --mask with `=` or red where the level is to stay")
                .blaming("keep"));
        }
        (None, Some(at)) => {
            return Err(Error::input(format!(
                "the mask keeps {at} as a level has it, but there is no level"
            ))
            .with_help("name it with --keep")
            .blaming("mask"));
        }
        (None, None) => {}
    }

    let mask = Mask { open, floor };
    if let Some(at) = mask.floor.ones().find(|&at| !mask.open.get(at)) {
        return Err(Error::input(format!(
            "the mask asks for floor at {at}, which is on the outer wall or outside the outline"
        ))
        .with_help(FREE_CELLS_HELP)
        .blaming("mask"));
    }
    if mask.open == mask.floor {
        return Err(Error::input("the mask or outline leaves no cell free")
            .with_help(FREE_CELLS_HELP)
            .blaming(if cave.mask.is_some() { "mask" } else { "outline" }));
    }
    Ok(Some(mask))
}
