//! What has been built so far, and the walls that may still be built on.

use levelsmith_core::Stream;

use super::Accretion;
use super::annex::{Annex, TRIES};
use crate::rooms::rect::{Rect, axis_of, pair};
use crate::rooms::room::{Doorways, Room};
use crate::rooms::site::Site;
use crate::rooms::stock::{Shelf, Stock};
use crate::{BitGrid, Direction, Rejection};

/// The walls nearest a corner that all compete for the start or the goal.
const RIVAL_WALLS: usize = 12;

/// A wall to which nothing has been added yet.
#[derive(Clone, Copy)]
pub(super) struct Wall<'a> {
    pub of: Rect,
    pub side: Direction,
    pub doorways: Doorways<'a>,
    pub is_corridor: bool,
}

pub(super) struct Growth<'s, 'a> {
    pub plan: &'s Accretion,
    pub site: &'s mut Site<'a>,
    stock: &'a Stock,
    /// Rooms' boxes and corridors.
    pub taken: BitGrid,
    walls: Vec<Wall<'a>>,
    /// Walls that had no space, kept for a second try if a number of rooms must be reached.
    cramped: Vec<Wall<'a>>,
    pub stream: Stream,
}

impl<'s, 'a> Growth<'s, 'a> {
    /// Sets the first room near the middle. It is the template for `end`, if that is given.
    pub fn begin(
        plan: &'s Accretion,
        site: &'s mut Site<'a>,
        stock: &'a Stock,
        end: Option<usize>,
        mut stream: Stream,
    ) -> Self {
        end.into_iter().for_each(|end| site.ends[end] = Some(0));
        let shelf = end.map(|end| &stock.ends[end]);
        let shelf = shelf.or_else(|| stock.is_wanted(&mut stream).then_some(&stock.others));
        let (taken, walls, cramped) = (BitGrid::new(site.floor.size()), Vec::new(), Vec::new());
        let mut growth = Self { plan, site, stock, taken, walls, cramped, stream };
        let (form, size) = growth.draw(shelf, 0, 0).expect("a shelf holds only what fits the map");
        // In the very middle of a small map, it would leave space on no side.
        let corner = [0, 1].map(|axis| {
            let free = pair(growth.taken.size())[axis] - size[axis];
            (free / 2 + growth.stream.within(size[axis] as u32)).clamp(1, free - 1)
        });
        growth.settle(Room { area: Rect::sized(corner, size), form }, None);
        growth
    }

    pub fn is_over(&self) -> bool {
        self.walls.is_empty() && self.cramped.is_empty()
    }

    /// Tries one wall.
    pub fn add_any(&mut self) {
        let is_fresh = !self.walls.is_empty();
        let walls = if is_fresh { &mut self.walls } else { &mut self.cramped };
        let wall = walls.swap_remove(self.stream.below(walls.len() as u32) as usize);
        let stock = self.stock;
        let is_used = stock.is_wanted(&mut self.stream) && self.add(wall, Some(&stock.others))
            || !stock.is_all() && self.add(wall, None);
        if !is_used && is_fresh && self.plan.rooms.is_some() {
            self.cramped.push(wall);
        }
    }

    /// Adds a template for the start (0) or the goal (1) as near its corner as can be.
    pub fn add_end(&mut self, end: usize) -> Result<(), Rejection> {
        let shelf = Some(&self.stock.ends[end]);
        self.walls.append(&mut self.cramped);
        let steps = |wall: &Wall| {
            let middle = wall.of.outside(wall.side, wall.of.middle()[1 - axis_of(wall.side)]);
            self.site.steps_to_corner(Rect::between(middle, middle), end)
        };
        let mut order: Vec<_> = self.walls.iter().map(steps).zip(0..).collect();
        order.sort_unstable();
        let mut best: Option<(u32, usize, Annex)> = None;
        for (rank, &(_, index)) in order[..order.len().div_ceil(2)].iter().enumerate() {
            if rank >= RIVAL_WALLS && best.is_some() {
                break;
            }
            for attempt in 0..TRIES {
                let has_corridor = self.stream.chance(self.plan.corridors);
                let wall = self.walls[index];
                let Some(annex) = self.propose(wall, shelf, has_corridor, attempt) else {
                    continue;
                };
                let steps = self.site.steps_to_corner(annex.room.area, end);
                if best.is_none_or(|(least, ..)| steps < least) {
                    best = Some((steps, index, annex));
                }
            }
        }
        let (_, index, annex) = best.ok_or_else(|| Stock::no_place_for(end))?;
        self.walls.swap_remove(index);
        self.site.ends[end] = Some(self.site.rooms.len());
        self.build(annex);
        Ok(())
    }

    /// Adds a template from `shelf`, or else a shape, to `wall` if there is space.
    fn add(&mut self, wall: Wall<'a>, shelf: Option<&'a Shelf>) -> bool {
        let has_corridor = self.stream.chance(self.plan.corridors);
        let annex = (0..TRIES).find_map(|attempt| self.propose(wall, shelf, has_corridor, attempt));
        annex.map(|annex| self.build(annex)).is_some()
    }

    fn build(&mut self, Annex { path, heading, is_branch, room }: Annex<'a>) {
        self.site.dig(&path, is_branch);
        for leg in path.windows(2).map(|leg| Rect::between(leg[0], leg[1])) {
            leg.fill(&mut self.taken);
            for side in Direction::ALL {
                let along = 1 - axis_of(side);
                let doorways = Doorways::Run(leg.min[along] + 2, leg.max[along] - 2);
                self.open(Wall { of: leg, side, doorways, is_corridor: true });
            }
        }
        self.settle(room, Some(heading.opposite()));
    }

    fn settle(&mut self, room: Room<'a>, entrance: Option<Direction>) {
        room.carve(&mut self.site.floor);
        room.area.fill(&mut self.taken);
        for side in Direction::ALL.into_iter().filter(|&side| Some(side) != entrance) {
            self.open(Wall {
                of: room.area,
                side,
                doorways: room.doorways(side),
                is_corridor: false,
            });
        }
        self.site.rooms.push(room);
    }

    fn open(&mut self, wall: Wall<'a>) {
        self.walls.extend((wall.doorways.count() > 0).then_some(wall));
    }
}
