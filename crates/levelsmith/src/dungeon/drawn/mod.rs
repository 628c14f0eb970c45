//! Lays out a user's own graph of areas and locks.

mod assembly;
mod flat;
mod graph;
mod ground;
mod mission;
mod storeys;
mod vetting;

use levelsmith_core::Stream;

use self::assembly::Order;
pub use self::graph::Graph;
use self::ground::Ground;
use self::mission::Mission;
use self::storeys::Storeys;
use super::{Dungeon, Layout, Source, proof, rewards, schematic};
use crate::level::atlas::Role;
use crate::params::Span;
use crate::{Attempt, Level, Rejection, Result, Size};

/// The block of a level file that names each area as its graph does.
pub(super) const NODES: &str = "nodes";

/// A proved graph, and what the user asks of its layout.
struct Brief {
    mission: Mission,
    order: Order,
    size: Option<Size>,
    floors: u32,
    /// Whether every floor has its share of the areas. If not, only crossings leave the first.
    is_spread: bool,
    /// The rooms of an area: as given, and with `auto` as no limit.
    rooms: Option<Span>,
    limits: Span,
    treasure: f64,
    is_schematic: bool,
}

pub(super) fn source(graph: &Graph, params: &Dungeon) -> Result<Box<dyn Source>> {
    let mission = vetting::prove(graph.room_graph())?;
    let brief = Brief {
        order: Order::of(&mission),
        size: params.size,
        floors: vetting::floors(&mission, params.floors)?,
        is_spread: params.floors.is_some(),
        rooms: params.rooms,
        limits: params.rooms.unwrap_or(Span { least: 1, most: u32::MAX }),
        treasure: params.treasure,
        is_schematic: !params.interiors,
        mission,
    };
    vetting::verify_limits(&brief)?;
    Ok(Box::new(brief))
}

impl Source for Brief {
    fn grid(&self) -> (Size, u32) {
        (self.ample_grid(), self.floors)
    }

    fn rooms(&self) -> u64 {
        // Annealing moves each room a thousand times.
        1000 * self.least_rooms()
    }

    fn lay_out(&self, attempt: Attempt) -> Result<Layout, Rejection> {
        let (Self { mission, order, .. }, seed) = (self, attempt.seed);
        let storeys = Storeys::deal(self, &mut seed.stream("storeys"));
        let ground =
            Ground::lay(self, &storeys, self.is_frugal(attempt), &mut seed.stream("ground"))?;
        let mut layout = assembly::connect(
            mission,
            order,
            &storeys,
            &ground,
            self.floors,
            &mut seed.stream("doors"),
        );
        let mut stock = assembly::fill(&mut layout, mission, order, &ground);
        stock.scatter_treasure(&mut layout, self.treasure, seed);

        rewards::pace(&mut layout);
        // A boss that is only scenery holds no item to mark its peak.
        let bosses = layout.atlas.areas.iter_mut().filter(|area| area.role == Role::Boss);
        bosses.for_each(|area| area.intensity = 100);
        // A user's graph may be hard to prove, and in tiles harder. Rooms are proved once drawn.
        if self.is_schematic {
            proof::of_tiles(&schematic::draw(layout.clone()))?;
        }
        Ok(layout)
    }

    fn restore(&self, mut level: Level) -> Level {
        level.blocks.insert(NODES.into(), assembly::nodes(&self.mission, &self.order));
        level
    }
}

impl Brief {
    /// The rooms that no layout can do without.
    fn least_rooms(&self) -> u64 {
        let needed = |area| if self.floors == 1 { self.mission.least_rooms(area) } else { 1 };
        (0..self.mission.net.nodes).map(|area| u64::from(needed(area).max(self.limits.least))).sum()
    }

    /// The user's size, or one with more cells than the graph will take.
    fn ample_grid(&self) -> Size {
        let side = (40 * (self.least_rooms() + 2 * self.mission.net.links.len() as u64) + 400)
            .isqrt() as u32;
        self.size.unwrap_or(Size::new(side, side))
    }

    /// Whether areas must do without the rooms that are only there for variety.
    fn is_frugal(&self, attempt: Attempt) -> bool {
        let cells = self.ample_grid().area() * u64::from(self.floors);
        attempt.number >= 3 && (self.size.is_some() || self.rooms.is_some())
            || cells < 3 * self.least_rooms()
    }

    /// The rooms that `area` would like.
    fn draw_rooms(&self, area: u32, stream: &mut Stream) -> u32 {
        match (assembly::role(&self.mission.areas[area as usize]), self.rooms) {
            (Role::Plain, Some(Span { least, most })) => {
                least + stream.below((most - least).min(least + 5) + 1)
            }
            (Role::Plain, None) => [1, 1, 1, 2, 2, 2, 3, 4][stream.below(8) as usize],
            _ => 1,
        }
    }
}
