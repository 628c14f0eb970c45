//! Cuts the map into exactly as many cells as there are to be rooms.
//!
//! A cut is a lane one tile wide that belongs to no cell. A cell holds a room's box and its ring.

use std::hint::select_unpredictable;

use levelsmith_core::Stream;

use crate::rooms::rect::{Pair, Rect, on_axis};

/// In a child's number, the mark of a cell. Without it the child is a cut.
const CELL: u32 = 1 << 31;

/// Shares are whole numbers out of `1 << SHARE_BITS`.
const SHARE_BITS: u32 = 16;

#[derive(Clone, Copy, Default)]
pub(super) struct Cut {
    /// What is cut, from the lane before it to the lane after it.
    area: Rect,
    rooms: u32,
    pub axis: u8,
    /// The lane's column or row.
    pub lane: i32,
    children: [u32; 2],
}

pub(super) struct Partition {
    pub cuts: Vec<Cut>,
    /// For each cell, the largest box that its room may have.
    pub cells: Vec<Rect>,
}

/// The limits on the cuts.
pub(super) struct Knife {
    /// The least distance from lane to lane.
    pitch: Pair,
    /// `2^40 / pitch`, rounded up: dividing would take as long as the rest of a cut.
    inverse: [u64; 2],
    min_cut: u32,
    aspect: u64,
}

pub(super) fn share(share: f64) -> u32 {
    (share * f64::from(1 << SHARE_BITS)) as u32
}

/// `share` of `whole`, to the nearest whole number.
#[inline(always)]
pub(super) fn part(whole: i32, share: u32) -> i32 {
    ((whole as u64 * u64::from(share) + (1 << (SHARE_BITS - 1))) >> SHARE_BITS) as i32
}

impl Knife {
    pub fn new(pitch: Pair, min_cut: f64, aspect: f64) -> Self {
        let inverse = pitch.map(|pitch| (1u64 << 40).div_ceil(pitch as u64));
        Self { pitch, inverse, min_cut: share(min_cut), aspect: share(aspect).into() }
    }

    /// How many of the least cells lie in `length` tiles on `axis`.
    #[inline(always)]
    fn ranks(&self, length: i32, axis: usize) -> i32 {
        ((length as u64 * self.inverse[axis]) >> 40) as i32
    }

    /// `rooms` must be no more than the map holds.
    pub fn partition(&self, map: Pair, rooms: u32, stream: &mut Stream) -> Partition {
        let whole = Rect { min: [-1; 2], max: map };
        let mut cuts = vec![Cut { area: whole, rooms, ..Cut::default() }; rooms as usize];
        let mut cells = vec![whole.grown([-2; 2]); rooms as usize];
        let (mut cuts_made, mut cells_made) = (1, 0);
        for index in 0..rooms as usize - 1 {
            let Cut { area, rooms, .. } = cuts[index];
            let (axis, length, first_rooms) = self.cut(area, rooms as i32, stream);
            let lane = area.min[axis] + length;
            let halves = [
                (Rect { max: on_axis(axis, lane, area.max[1 - axis]), ..area }, first_rooms),
                (
                    Rect { min: on_axis(axis, lane, area.min[1 - axis]), ..area },
                    rooms - first_rooms,
                ),
            ];
            // A half is written to both lists and counted in one, since a branch would be a guess.
            let mut children = [0; 2];
            for (child, (area, rooms)) in children.iter_mut().zip(halves) {
                (cuts[cuts_made].area, cuts[cuts_made].rooms) = (area, rooms);
                cells[cells_made] = area.grown([-2; 2]);
                *child =
                    select_unpredictable(rooms == 1, cells_made as u32 | CELL, cuts_made as u32);
                cells_made += usize::from(rooms == 1);
                cuts_made += usize::from(rooms != 1);
            }
            let cut = &mut cuts[index];
            (cut.axis, cut.lane, cut.children) = (axis as u8, lane, children);
        }
        cuts.pop();
        Partition { cuts, cells }
    }

    /// The axis, and the length and the rooms of the first half.
    #[inline(always)]
    fn cut(&self, area: Rect, rooms: i32, stream: &mut Stream) -> (usize, i32, u32) {
        let size = area.size().map(|side| side - 1);
        let ranks = [self.ranks(size[0], 0), self.ranks(size[1], 1)];
        let is_long =
            |axis: usize| (size[axis] as u64) << SHARE_BITS >= size[1 - axis] as u64 * self.aspect;
        let bits = stream.bits();
        let prefers_rows = is_long(1) | !is_long(0) & (bits & 1 == 1);
        let axis = usize::from((ranks[0] < 2) | prefers_rows & (ranks[1] >= 2));

        let (whole, pitch, per_rank) = (size[axis], self.pitch[axis], ranks[1 - axis]);
        let leeway = (1 << SHARE_BITS) - 2 * self.min_cut;
        let share = self.min_cut + (((bits >> 32) * u64::from(leeway)) >> 32) as u32;
        let mut length = part(whole, share).max(pitch).min(whole - pitch);
        let first = self.ranks(length, axis) * per_rank;
        let mut second = self.ranks(whole - length, axis) * per_rank;
        if first + second < rooms {
            // The cut wastes a rank that is needed, so it moves to the edge of one.
            length = self.ranks(length, axis) * pitch;
            second = ranks[axis] * per_rank - first;
        }
        let first_rooms = part(rooms, share).max(1).max(rooms - second).min(first).min(rooms - 1);
        (axis, length, first_rooms as u32)
    }
}

impl Partition {
    /// Two cells that face each other across `cut`.
    #[inline(always)]
    pub fn neighbours(&self, cut: &Cut, stream: &mut Stream) -> [u32; 2] {
        let axis = usize::from(cut.axis & 1);
        let (first, last) = (cut.area.min[1 - axis], cut.area.max[1 - axis]);
        let tile = on_axis(axis, cut.lane, first + stream.below((last - first) as u32) as i32);
        cut.children.map(|mut child| {
            while child & CELL == 0 {
                let cut = &self.cuts[child as usize];
                child = cut.children[usize::from(tile[usize::from(cut.axis & 1)] >= cut.lane)];
            }
            child & !CELL
        })
    }
}
