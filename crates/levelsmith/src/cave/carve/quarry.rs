use levelsmith_core::{Mask, morphology};

use crate::cave::Cave;
use crate::wording::thousands;
use crate::{BitGrid, Error, Point, Result, Size};

/// The cells that may be carved one by one, and how many must be.
pub(super) struct Quarry {
    pub free: BitGrid,
    pub target: u32,
    /// The free cell nearest to the middle, if any is free.
    pub centre: Point,
    /// Whether the outer wall is all that cannot be carved.
    pub is_plain: bool,
    /// The map, and the side of the block of its cells that each cell here stands for.
    map: (Size, u32),
}

impl Quarry {
    pub fn new(cave: &Cave, size: Size, mask: Option<&Mask>) -> Result<Self> {
        let mut free = mask.map_or_else(|| BitGrid::inset(size, 1), |mask| mask.open.clone());
        if let Some(mask) = mask {
            free.merge(&mask.floor, |open, floor| open & !floor);
        }
        let room = free.count();
        let target = cave.cells.unwrap_or((cave.settled_fill() * room as f64).round() as u32);
        if u64::from(target) > room {
            let (target, room) = (thousands(target.into()), thousands(room));
            return Err(Error::input(format!(
                "`cells` is {target}, but only {room} of a {size} map can be carved"
            ))
            .with_help("use fewer --cells or a larger --size")
            .blaming("cells"));
        }
        Ok(Self { centre: centre(&free), free, target, is_plain: mask.is_none(), map: (size, 1) })
    }

    /// The same in blocks of `side` by `side` cells, for carving passages of that width.
    pub fn in_blocks(self, side: u32) -> Self {
        if side == 1 {
            return self;
        }
        let (size, places) = (self.free.size(), morphology::places(&self.free, side));
        let [width, height] =
            [size.width, size.height].map(|cells| cells.saturating_sub(2) / side + 2);
        let free = BitGrid::from_fn(Size::new(width, height), |block| {
            places.get((block - INSIDE) * side as i32 + INSIDE)
        });
        let target = self.target.div_ceil(side * side).min(free.count() as u32);
        Self { centre: centre(&free), free, target, map: (size, side), ..self }
    }

    /// The map's floor, from what was carved here.
    pub fn to_map(&self, carved: BitGrid) -> BitGrid {
        let (size, side) = self.map;
        if side == 1 {
            return carved;
        }
        let mut places = BitGrid::new(size);
        carved.ones().for_each(|block| places.set(self.on_map(block), true));
        morphology::covered(&places, side)
    }

    /// The first cell of the map that `block` stands for.
    #[inline]
    pub fn on_map(&self, block: Point) -> Point {
        (block - INSIDE) * self.map.1 as i32 + INSIDE
    }
}

/// The first cell inside the outer wall.
const INSIDE: Point = Point::new(1, 1);

fn centre(free: &BitGrid) -> Point {
    let middle = Point::new(free.size().width as i32 / 2, free.size().height as i32 / 2);
    let nearest = || free.ones().min_by_key(|at| at.steps_to(middle)).unwrap_or(middle);
    if free.get(middle) { middle } else { nearest() }
}
