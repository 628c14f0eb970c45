//! Accretion: each room is added to a wall of a room or corridor that is already there.
//!
//! Every wall is tried a fixed number of times, so the work follows the number of rooms.

mod annex;
mod growth;

use self::growth::Growth;
use super::rect::{Rect, pair};
use super::room::inner_size;
use super::scale::Scale;
use super::site::Site;
use super::stock::Stock;
use super::{Rooms, Shapes};
use crate::params::Span;
use crate::wording::counted;
use crate::{Rejection, Seed};

const USUAL_CORRIDORS: f64 = 0.6;

pub(super) struct Accretion {
    rooms: Option<u32>,
    /// Whether a level of one room is a lesser one than the map allows.
    needs_two: bool,
    sides: Span,
    shapes: Shapes,
    corridors: f64,
    lengths: Span,
    bends: f64,
    /// The longest side of any template.
    longest: u32,
}

impl Accretion {
    pub fn new(params: &Rooms, Scale { sides, capacity, .. }: Scale, stock: &Stock) -> Self {
        let lengths = Span { least: sides.least.max(4), most: sides.most.max(4) };
        // Corridors give way as the rooms go from one to two thirds of what the map could hold.
        let crowding = params.rooms.map_or(0.0, |rooms| f64::from(rooms) / f64::from(capacity));
        let corridors = USUAL_CORRIDORS * (2.0 - 3.0 * crowding).clamp(0.0, 1.0);
        Self {
            rooms: params.rooms,
            needs_two: capacity > 1 && stock.is_empty() && params.corridors.is_none(),
            sides,
            shapes: params.shapes.unwrap_or(Shapes::Mixed),
            corridors: params.corridors.unwrap_or(corridors),
            lengths: params.corridor_length.unwrap_or(lengths),
            bends: params.bends,
            longest: stock.variants().flat_map(inner_size).max().unwrap_or(0) as u32,
        }
    }

    pub fn build<'a>(
        &self,
        site: &mut Site<'a>,
        stock: &'a Stock,
        seed: Seed,
    ) -> Result<(), Rejection> {
        let (map, wanted) = (site.floor.size(), self.rooms.unwrap_or(u32::MAX) as usize);
        let mut ends: Vec<_> = (0..2).filter(|&end| !stock.ends[end].is_empty()).collect();
        ends.truncate(wanted);
        let first = (ends.len() == wanted).then(|| ends.remove(0));
        let mut growth = Growth::begin(self, site, stock, first, seed.stream("accretion"));

        // A template for an end is added as growth nears its corner, while there is still space.
        let near = ((map.width + map.height) / 6).max(2 * self.longest + self.lengths.least);
        while growth.site.rooms.len() + ends.len() < wanted && !growth.is_over() {
            let newest = growth.site.rooms[growth.site.rooms.len() - 1].area;
            let [width, height] = newest.size();
            let near = near + (width + height) as u32 / 2;
            match ends.iter().position(|&end| growth.site.steps_to_corner(newest, end) < near) {
                Some(index) => growth.add_end(ends.remove(index))?,
                None => growth.add_any(),
            }
        }
        ends.into_iter().try_for_each(|end| growth.add_end(end))?;
        if site.ends == [None; 2] {
            choose_longer_diagonal(site);
        }
        self.verify_extent(site)
    }

    fn verify_extent(&self, site: &Site) -> Result<(), Rejection> {
        let reach = 2 * (self.sides.most.max(self.longest) + self.lengths.most) as i32;
        let map = pair(site.floor.size());
        let any = |is_near: &dyn Fn(Rect) -> bool| site.rooms.iter().any(|room| is_near(room.area));
        let is_spanned = |axis: usize| {
            any(&|room| room.min[axis] <= reach) && any(&|room| room.max[axis] + reach >= map[axis])
        };
        match self.rooms {
            Some(rooms) if site.rooms.len() < rooms as usize => Err(Rejection {
                cause: format!("the walls had no space for {}", counted(rooms.into(), "room"))
                    .into(),
                help: "use a larger --size, fewer or smaller rooms, or fewer --corridors",
                param: "rooms",
            }),
            None if !(0..2).all(is_spanned) || self.needs_two && site.rooms.len() == 1 => {
                Err(Rejection {
                    cause: "growth came to a dead end, and left part of the map empty".into(),
                    help: "use a less narrow --size, a number of --rooms, or templates with more doors",
                    param: "size",
                })
            }
            _ => Ok(()),
        }
    }
}

/// Rooms that do not fill the map may lie along one diagonal, and the ends should too.
fn choose_longer_diagonal(site: &mut Site) {
    let spread = |site: &Site| {
        let steps = || site.rooms.iter().map(|room| site.steps_to_corner(room.area, 0));
        steps().fold(0, u32::max) - steps().fold(u32::MAX, u32::min)
    };
    let (first, [a, b]) = (spread(site), site.corners);
    site.corners = [[a[0], b[1]], [b[0], a[1]]];
    if spread(site) < first {
        site.corners = [a, b];
    }
}
