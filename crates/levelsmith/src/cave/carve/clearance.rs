//! How far each cell is from floor, at least: a pyramid of ever coarser distance maps.

use crate::{Point, Size};

/// How many blocks around floor each map covers.
const REACH: usize = 15;
const STAMP_SIDE: usize = 2 * REACH + 2;

/// Binary places after the point in a distance.
pub(super) const FRACTION: u32 = 3;
const FURTHEST: u32 = (REACH as u32) << FRACTION;

/// Each map's blocks are `1 << COARSER` times as wide as the last one's.
const COARSER: u32 = 3;

/// Maps hold nearness, `FURTHEST` less the distance, so that untouched memory means "far".
/// These two values stand above all others.
const ON_FLOOR: u8 = 255;
const BESIDE_FLOOR: u8 = 254;

type Stamp = [[u8; STAMP_SIDE]; STAMP_SIDE - 1];

static CELL_STAMP: Stamp = stamp(true);
static BLOCK_STAMP: Stamp = stamp(false);

/// The nearness of the blocks around one that has floor. A particle sticks one cell from the
/// middle of a cell; but within two blocks, it and the floor may be anywhere.
const fn stamp(is_of_cells: bool) -> Stamp {
    const fn length(across: usize, down: usize) -> usize {
        ((across * across + down * down) << (2 * FRACTION)).isqrt()
    }
    let mut stamp = [[0; STAMP_SIDE]; STAMP_SIDE - 1];
    let mut index = 0;
    while index < STAMP_SIDE * (STAMP_SIDE - 1) {
        let (x, y) = (index % STAMP_SIDE, index / STAMP_SIDE);
        let (across, down) = (x.abs_diff(REACH), y.abs_diff(REACH));
        let gap = match is_of_cells {
            true => length(across, down).saturating_sub(1 << FRACTION),
            false => length(across.saturating_sub(1), down.saturating_sub(1)),
        };
        stamp[y][x] = match across + down {
            0 => ON_FLOOR,
            1 => BESIDE_FLOOR,
            _ => (FURTHEST as usize).saturating_sub(gap) as u8,
        };
        index += 1;
    }
    stamp
}

/// Where a cell lies in relation to the floor.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Standing {
    On,
    Beside,
    /// A hop of this length in any direction crosses no floor.
    Near(u32),
    /// The same, beyond the finest map.
    Far(u32),
}

pub(super) struct Clearance {
    finest: Map,
    coarser: Vec<Map>,
}

/// It has a margin of `REACH` blocks, so that a stamp always fits.
struct Map {
    shift: u32,
    pitch: usize,
    nearness: Vec<u8>,
}

impl Map {
    fn new(size: Size, shift: u32) -> Self {
        let [pitch, rows] =
            [size.width, size.height].map(|side| (side >> shift) as usize + STAMP_SIDE);
        Self { shift, pitch, nearness: vec![0; pitch * rows] }
    }

    /// The top left of the stamp around `at`.
    #[inline(always)]
    fn corner(&self, at: Point) -> usize {
        (at.y >> self.shift) as usize * self.pitch + (at.x >> self.shift) as usize
    }

    #[inline(always)]
    fn get(&self, at: Point) -> u8 {
        self.nearness[self.corner(at) + REACH * self.pitch + REACH]
    }
}

impl Clearance {
    pub fn new(size: Size) -> Self {
        let shifts = (COARSER..).step_by(COARSER as usize);
        let needed =
            |&shift: &u32| (REACH as u32) << (shift - COARSER) < size.width.max(size.height);
        Self {
            finest: Map::new(size, 0),
            coarser: shifts.take_while(needed).map(|shift| Map::new(size, shift)).collect(),
        }
    }

    #[inline(always)]
    pub fn add_floor(&mut self, at: Point) {
        for map in std::iter::once(&mut self.finest).chain(&mut self.coarser) {
            if map.get(at) == ON_FLOOR {
                break;
            }
            let (corner, stamp) =
                (map.corner(at), if map.shift == 0 { &CELL_STAMP } else { &BLOCK_STAMP });
            for (y, stamp) in stamp.iter().enumerate() {
                let row: &mut [u8; STAMP_SIDE] =
                    map.nearness[corner + y * map.pitch..].first_chunk_mut().expect("the margin");
                *row = std::array::from_fn(|x| row[x].max(stamp[x]));
            }
        }
    }

    #[inline(always)]
    pub fn standing(&self, at: Point) -> Standing {
        let gap = |nearness: u8| FURTHEST.saturating_sub(nearness.into());
        match self.finest.get(at) {
            0 => {}
            ON_FLOOR => return Standing::On,
            BESIDE_FLOOR => return Standing::Beside,
            nearness => return Standing::Near(gap(nearness)),
        }
        let mut clear = FURTHEST;
        for map in &self.coarser {
            let nearness = map.get(at);
            clear = clear.max(gap(nearness) << map.shift);
            if nearness > 0 {
                break;
            }
        }
        Standing::Far(clear)
    }
}
