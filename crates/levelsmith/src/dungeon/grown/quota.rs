//! Settles what a grown dungeon must have, and refuses what no layout could hold.

use crate::dungeon::{Dungeon, Shape, Win};
use crate::level::Item;
use crate::params::Span;
use crate::wording::{counted, thousands};
use crate::{Error, Result, Size};

/// The most second ways (loops, one-way doors and portals) that end in one area.
pub(super) const MOST_SECOND_WAYS: u32 = 4;

/// The limit of the parameter, which `auto` keeps to as well.
const MAX_AREAS: u32 = 100_000;

pub(super) struct Quota {
    pub params: Dungeon,
    pub grid: Size,
    pub floors: u32,
    /// Only counts that can fit.
    pub areas: Span,
    pub rooms: Span,
    /// The rectangles that an area can be, smallest first.
    pub rectangles: Vec<Size>,
}

impl Quota {
    pub fn new(params: &Dungeon) -> Result<Self> {
        let mut quota = Self {
            params: params.clone(),
            grid: params.size.unwrap_or(Size::new(32, 24)),
            floors: params.floors.unwrap_or(1),
            areas: 3.into(),
            rooms: params.rooms.unwrap_or((1..=4).into()),
            rectangles: Vec::new(),
        };
        if params.brought_tools > params.tools {
            let message = format!(
                "{} cannot be brought along out of {}",
                counted(params.brought_tools.into(), "tool"),
                params.tools
            );
            return Err(Error::input(message)
                .with_help("use more --tools")
                .blaming("brought_tools"));
        }
        quota.areas = params.areas.unwrap_or_else(|| quota.comfortable_areas());
        quota.areas.least = quota.verify_areas()?;
        if params.size.is_none() {
            quota.grid = quota.comfortable_grid(quota.areas.most);
        }
        quota.areas.most = quota.verify_grid()?;
        quota.verify_walls()?;
        quota.rectangles = quota.list_rectangles()?;
        Ok(quota)
    }

    /// The areas behind the boss's door.
    pub fn lair(&self) -> u32 {
        if self.params.win == Win::Boss { 1 } else { 2 }
    }

    /// The areas that are one room whatever `rooms` says.
    pub fn singles(&self) -> u32 {
        self.params.entrances + self.lair()
    }

    pub fn least_cells(&self, areas: u32) -> u64 {
        u64::from(areas - self.singles()) * u64::from(self.rooms.least) + u64::from(self.singles())
    }

    pub fn takes_any_shape(&self) -> bool {
        matches!(self.params.shape, Shape::Mixed | Shape::Free)
    }

    /// One or two cells of any path are a rectangle and a line.
    pub fn can_pack(&self) -> bool {
        self.takes_any_shape() || self.rooms.least <= 2
    }

    /// What the boss's door needs, and how many.
    pub fn boss_key(&self) -> (Item, u32) {
        match self.params.fragments {
            0 | 1 => (Item::BossKey, 1),
            pieces => (Item::Fragment, pieces),
        }
    }

    /// The loops and one-way doors that were asked for, each of which needs a wall.
    pub fn breaches(&self) -> u32 {
        self.params.loops.unwrap_or(0) + self.params.one_way
    }

    /// The locks that were asked for.
    pub fn locks(&self) -> u32 {
        let Dungeon { small_keys, unique_keys, colours, fights, tools, .. } = self.params;
        tools + [small_keys, unique_keys, colours, fights].into_iter().flatten().sum::<u32>()
    }

    /// Each reason for a least number of areas: that number, the demand, and its parameter.
    fn demands(&self) -> [(u32, String, &'static str); 4] {
        let Dungeon { entrances, switches, portals, loops, .. } = self.params;
        let bare = self.singles() + self.floors - 1;
        let for_doors = |doors: u32| bare + doors.saturating_sub(loops.unwrap_or(0));
        let named = |count: u32, noun| counted(count.into(), noun);
        let second_ways = self.breaches() + portals;
        let for_second_ways =
            (2 * second_ways).div_ceil(MOST_SECOND_WAYS).max(2 * second_ways.min(1));
        [
            (
                bare,
                format!("{} and {}", named(entrances, "entrance"), named(self.floors, "floor")),
                "floors",
            ),
            (
                for_doors(self.locks()),
                format!("{} besides the boss's", named(self.locks(), "locked door")),
                "small_keys",
            ),
            (
                for_doors(2 * switches),
                format!("the {} of the switches", named(2 * switches, "barrier")),
                "switches",
            ),
            (
                self.lair() + for_second_ways,
                format!("{} (loops, one-way doors, portals)", named(second_ways, "second way")),
                "loops",
            ),
        ]
    }

    fn hard_least(&self) -> u32 {
        self.demands().iter().map(|demand| demand.0).fold(3, u32::max)
    }

    fn comfortable_areas(&self) -> Span {
        let Dungeon { switches, portals, size, .. } = self.params;
        let doors = (3 * self.locks() / 2 + 3 * switches).max(3 * (self.breaches() + portals));
        let least = (self.singles() + 3 * (self.floors - 1) + doors).max(10);
        // About so many areas give the measures that are asked for.
        let middle = |span: Span| span.least + (span.most - span.least).min(span.least) / 2;
        let aimed =
            self.params.critical_path.map(|path| 4 * middle(path) / 5).max(
                self.params.choices.map(|count| 5 * middle(count)).filter(|&areas| areas > 15),
            );
        let (least, most) = match aimed.map(|areas| areas.min(MAX_AREAS)) {
            Some(areas) => (3 * areas / 4, (5 * areas / 4 + 2).min(MAX_AREAS)),
            None => (least, (least + least / 4).max(20)),
        };
        let mean = u64::from(self.rooms.least + self.rooms.most).div_ceil(2);
        let roomy =
            size.map_or(u64::MAX, |size| 3 * size.area() * u64::from(self.floors) / 4 / mean + 2);
        let most = u64::from(most).min(roomy) as u32;
        let least = least.min(most - most / 4).max(self.hard_least());
        (least..=most.max(least)).into()
    }

    fn comfortable_grid(&self, areas: u32) -> Size {
        let rooms = f64::from(areas) * f64::from(self.rooms.least + self.rooms.most) / 2.0;
        let unit = ((2.5 * rooms / f64::from(self.floors) / 12.0).sqrt().ceil() as u32).max(8);
        let is_long = matches!(self.params.shape, Shape::Line | Shape::Rectangle);
        let unit = if is_long { unit.max(self.rooms.least / 2) } else { unit };
        Size::new(4 * unit, 3 * unit)
    }

    /// The least count of areas, in their range, that has a door for everything.
    fn verify_areas(&self) -> Result<u32> {
        match self.demands().into_iter().find(|demand| demand.0 > self.areas.most) {
            None => Ok(self.areas.least.max(self.hard_least())),
            Some((least, demand, param)) => {
                let message = format!(
                    "it takes at least {least} areas to hold {demand}, but `areas` is {}",
                    self.areas
                );
                Err(Error::input(message)
                    .with_help(format!(
                        "use --areas {}, or ask for fewer",
                        3 * self.hard_least() / 2
                    ))
                    .blaming(param))
            }
        }
    }

    /// The areas of the least size that each floor can hold beside its single rooms, if it can hold those.
    pub fn capacities(&self) -> impl Iterator<Item = Option<u64>> {
        (0..self.floors).map(|floor| {
            let singles = u32::from(floor == 0) * self.params.entrances
                + u32::from(floor + 1 == self.floors) * self.lair();
            let plain = self.grid.area().checked_sub(singles.into())? / u64::from(self.rooms.least);
            (floor == 0 || plain > 0).then_some(plain)
        })
    }

    /// The greatest count of areas, in their range, that the grid can hold.
    fn verify_grid(&self) -> Result<u32> {
        let capacity =
            self.capacities().sum::<Option<u64>>().map(|plain| plain + u64::from(self.singles()));
        if let Some(capacity) = capacity.filter(|&capacity| capacity >= self.areas.least.into()) {
            return Ok(capacity.min(self.areas.most.into()) as u32);
        }
        let (grid, floors, areas) = (self.grid, self.floors, self.areas.least);
        let (needed, cells) = (self.least_cells(areas), grid.area() * u64::from(floors));
        let demand = format!(
            "{areas} areas of at least {} need {} cells",
            counted(self.rooms.least.into(), "room"),
            thousands(needed)
        );
        let message = match floors {
            1 => format!("{demand}, but a {grid} grid has {}", thousands(cells)),
            _ if needed > cells => {
                format!("{demand}, but {floors} floors of {grid} have {}", thousands(cells))
            }
            _ => format!(
                "{demand}, but {floors} floors of {grid} cannot each take whole areas of that size, with stairs before the boss"
            ),
        };
        let side = (1.4 * needed as f64 / f64::from(floors))
            .max(f64::from(self.rooms.least + self.singles()))
            .sqrt()
            .ceil();
        Err(Error::input(message)
            .with_help(format!("use --size {side}x{side}, or fewer --areas or --rooms"))
            .blaming("size"))
    }

    /// Even one solid block of rooms has only so many walls that no door or opening takes.
    fn verify_walls(&self) -> Result<()> {
        let plain = u64::from(self.areas.most - self.singles()) * u64::from(self.rooms.most);
        let cells = self.grid.area() * u64::from(self.floors) - u64::from(self.lair());
        let rooms = (plain + u64::from(self.params.entrances)).min(cells);
        let in_grid = u64::from(self.grid.width - 1)
            * u64::from(self.grid.height - 1)
            * u64::from(self.floors);
        let walls =
            (rooms + 1).saturating_sub(((4 * rooms) as f64).sqrt().ceil() as u64).min(in_grid);
        if u64::from(self.breaches()) <= walls {
            return Ok(());
        }
        let message = format!(
            "each loop and one-way door needs a spare wall between two rooms: {} are asked for, but {} before the boss on a {} grid have at most {walls}",
            self.breaches(),
            counted(rooms, "room"),
            self.grid
        );
        Err(Error::input(message)
            .with_help("use fewer --loops or --one-way, or more --areas, --rooms or --size")
            .blaming("loops"))
    }

    fn list_rectangles(&self) -> Result<Vec<Size>> {
        let Self { rooms, grid, .. } = *self;
        let heights =
            |width: u32| rooms.least.div_ceil(width)..=(rooms.most / width).min(grid.height);
        let mut all: Vec<Size> = (1..=rooms.most.min(grid.width))
            .flat_map(|width| heights(width).map(move |height| Size::new(width, height)))
            .filter(|size| self.params.shape != Shape::Line || size.short_side() == 1)
            .collect();
        all.sort_by_key(|size| size.area());
        if all.is_empty() && !self.takes_any_shape() && self.areas.most > self.singles() {
            let message =
                format!("no {} of {rooms} rooms fits a {grid} grid", self.params.shape.name());
            return Err(Error::input(message)
                .with_help("use a larger --size, other --rooms, or --shape free")
                .blaming("shape"));
        }
        Ok(all)
    }
}
