//! Grows a layout from nothing, and locks it so that its certificate of safety exists.
//!
//! Areas are numbered in an order in which they can be played: the key to an area lies in one of a
//! lesser number.

mod draft;
mod growth;
mod keys;
mod locks;
mod loops;
mod order;
mod packing;
mod quota;
mod shapes;
mod switches;
mod zones;

use self::draft::Draft;
use self::loops::Walls;
use self::quota::Quota;
use super::{Dungeon, Layout, Source, rewards};
use crate::level::Item;
use crate::{Attempt, Rejection, Result, Size};

pub(super) fn source(params: &Dungeon) -> Result<Box<dyn Source>> {
    Ok(Box::new(Quota::new(params)?))
}

impl Source for Quota {
    fn grid(&self) -> (Size, u32) {
        (self.grid, self.floors)
    }

    fn rooms(&self) -> u64 {
        let rooms = u64::from(self.areas.most) * u64::from(self.rooms.most);
        let cells = self.grid.area() * u64::from(self.floors);
        // Clearing a large grid is work too.
        rooms.min(cells).max(cells / 64)
    }

    fn is_dull(&self, layout: &Layout, attempt: Attempt) -> bool {
        const TRIES: u64 = 3;
        // Two are the boss's, and a choice takes two more.
        let could_offer_one =
            || layout.doors.iter().filter(|door| !door.needs.is_empty()).count() > 4;
        layout.atlas.measures.choices == 0
            && attempt.number < TRIES
            && self.params.choices.is_none()
            && could_offer_one()
    }

    fn lay_out(&self, attempt: Attempt) -> Result<Layout, Rejection> {
        let seed = attempt.seed;
        let mut draft = self.spread(attempt)?;
        let is_late = order::renumber(&mut draft, self.params.detours / 2.0, seed.stream("order"));
        let spare_locks = locks::fit(&mut draft, &is_late, self, seed.stream("locks"));
        let mut walls = Walls::of(&draft, self, seed.stream("loops"));
        walls.open_portals(&mut draft)?;
        walls.open_loops(&mut draft, spare_locks)?;
        switches::install(&mut draft, self.params.switches, seed.stream("switches"))?;
        let wards = draft.wards()?;
        walls.open_one_way_doors(&mut draft, &wards)?;

        let (mut layout, mut stock) = keys::deal(draft, &wards, self, seed.stream("keys"));
        stock.hide_halfway(
            &mut layout,
            [Item::Map, Item::Compass].into_iter(),
            false,
            &mut seed.stream("guides"),
        );
        stock.scatter_treasure(&mut layout, self.params.treasure, seed);
        rewards::pace(&mut layout);
        Ok(layout)
    }
}

impl Quota {
    /// A tree of areas: grown where there is room to grow, and else packed.
    fn spread(&self, attempt: Attempt) -> Result<Draft, Rejection> {
        let mut stream = attempt.seed.stream("areas");
        let count = self.areas.least + stream.below(self.areas.most - self.areas.least + 1);
        let density =
            self.least_cells(count) as f64 / (self.grid.area() as f64 * f64::from(self.floors));
        // On a roomy grid, another try at growth is the better way.
        let is_cramped = density > 0.3 || self.grid.short_side() <= 3;
        let may_pack = self.can_pack() && (attempt.number >= 2 && is_cramped || density > 0.7);
        let grown = (!may_pack || density < 0.9)
            .then(|| growth::grow(self, count, attempt.number, &mut stream))
            .flatten();
        grown
            .or_else(|| {
                may_pack.then(|| packing::pack(self, count, attempt, &mut stream)).flatten()
            })
            .ok_or(Rejection {
                cause: "the areas did not fit on the grid".into(),
                help: "use a larger --size, fewer --areas or --rooms, or --shape free",
                param: "size",
            })
    }
}
