//! Who does what, after a sighting and as it grows old.

use levelsmith_core::Point;

use super::{Duty, Hunt, Lead};
use crate::{Surface, Tile, rounds};

/// For this many milliseconds the intruder "just was" where it was seen.
pub const MEMORY: u64 = 1000;

/// The guards who run straight to a sighting while the others encircle it.
const CHASERS: usize = 2;

impl Hunt {
    pub(super) fn give_orders(&mut self) {
        let Some(lead) = self.lead else { return };
        if !lead.is_answered {
            self.answer(lead.tile);
            self.lead = Some(Lead { is_answered: true, ..lead });
        } else if self.now - lead.time > self.tactics.patience.into() {
            (0..self.guards.len()).for_each(|number| self.dismiss(number));
            self.lead = None;
        } else if self.tactics.disperse
            && !lead.is_cold
            && self.now - lead.time > MEMORY
            && self.field.count() > self.too_wide()
        {
            self.disperse(lead.tile);
            self.lead = Some(Lead { is_cold: true, ..lead });
        }
    }

    fn squad(&self) -> usize {
        self.guards.len().min(self.tactics.squad as usize)
    }

    /// Half of the surface, or on a large one some four times what the squad can see at once.
    fn too_wide(&self) -> u32 {
        (self.arena.surface().tiles().end / 2)
            .min(8 * self.squad() as u32 * self.arena.rules().sight.pow(2))
    }

    fn answer(&mut self, sighting: Tile) {
        let (arena, squad) = (self.arena.clone(), self.squad());
        let (surface, centre) = (arena.surface(), arena.surface().place(sighting));
        let guards = &self.guards;
        self.roll.sort_unstable_by_key(|&number| {
            (squared(surface.place(guards[number].pose().tile) - centre), number)
        });
        (squad..self.roll.len()).for_each(|rank| self.dismiss(self.roll[rank]));
        let chasers = if self.tactics.encircle { squad.min(CHASERS) } else { squad };
        for &number in &self.roll[..chasers] {
            self.guards[number].assign(Duty::Chase, sighting);
        }

        // The chasers close the side that they come from, and the ring begins opposite.
        let Some(&nearest) = self.roll[..squad].first() else { return };
        let flight = centre - surface.place(self.guards[nearest].pose().tile);
        let (first, posts) = (libm::atan2(flight.y.into(), flight.x.into()), squad - chasers);
        let radius = 0.75 * f64::from(arena.rules().sight);
        for post in 0..posts {
            let turn = post.div_ceil(2) as f64 * if post % 2 == 0 { 1.0 } else { -1.0 };
            let (south, east) =
                libm::sincos(first + turn * std::f64::consts::TAU / (posts + 1) as f64);
            let at = centre + Point::new((east * radius) as i32, (south * radius) as i32);
            self.send(
                chasers + post,
                Duty::Encircle,
                footing(surface, at, centre).unwrap_or(sighting),
            );
        }
    }

    fn disperse(&mut self, sighting: Tile) {
        let arena = self.arena.clone();
        // On a large map they share the part around the sighting that they can cover.
        let (whole, centre) = (arena.surface().size(), arena.surface().place(sighting));
        let part = arena.beat(self.squad() as u32);
        let near =
            |at: i32, part: u32, whole: u32| (at - part as i32 / 2).clamp(0, (whole - part) as i32);
        let corner = Point::new(
            near(centre.x, part.width, whole.width),
            near(centre.y, part.height, whole.height),
        );
        for (rank, middle) in
            rounds::districts(part, self.squad() as u32).map(|middle| corner + middle).enumerate()
        {
            let home = arena.patrol_at(self.roll[rank], 0).tile;
            self.send(
                rank,
                Duty::Disperse,
                footing(arena.surface(), middle, arena.surface().place(home)).unwrap_or(home),
            );
        }
    }

    /// Gives a duty to the nearest of the squad from `rank` on, who then has that rank.
    fn send(&mut self, rank: usize, duty: Duty, aim: Tile) {
        let surface = self.arena.surface();
        let distance = |&rank: &usize| {
            squared(surface.place(self.guards[self.roll[rank]].pose().tile) - surface.place(aim))
        };
        let nearest = (rank..self.squad()).min_by_key(distance).unwrap_or(rank);
        self.roll.swap(rank, nearest);
        self.guards[self.roll[rank]].assign(duty, aim);
    }

    fn dismiss(&mut self, number: usize) {
        let guard = &mut self.guards[number];
        if !matches!(guard.duty, Duty::Patrol | Duty::Return) {
            guard.assign(Duty::Return, self.arena.patrol_at(number, 0).tile);
        }
    }
}

fn squared(run: Point) -> i64 {
    i64::from(run.x).pow(2) + i64::from(run.y).pow(2)
}

/// The first top on the way from `at`, which may be in a wall or off the map, to `inward`.
fn footing(surface: &Surface, at: Point, inward: Point) -> Option<Tile> {
    std::iter::successors(Some(at), |&at| (at != inward).then(|| at.step_toward(inward)))
        .find_map(|at| surface.top(at))
}
