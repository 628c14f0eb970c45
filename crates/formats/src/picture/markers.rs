//! Entities: a badge on the tile, and a glow by which start and goal are found on a large map.

use levelsmith_core::level::{Entity, EntityKind};
use levelsmith_core::{BitGrid, Level, Point};

use super::palette::{Colour, OUTLINE, ROCK, WHITE, blend, of_entity};

/// The least scale at which a badge can be made out.
const BADGE_SCALE: i32 = 8;

pub(super) struct Markers<'a> {
    floor: &'a BitGrid,
    scale: i32,
    /// The glow's radius in pixels.
    glow: i32,
    /// Sorted by row.
    entities: Vec<&'a Entity>,
}

impl<'a> Markers<'a> {
    pub fn new(level: &'a Level, floor: &'a BitGrid, scale: u32) -> Self {
        let mut entities: Vec<_> =
            level.entities.iter().filter(|entity| level.size().contains(entity.at)).collect();
        entities.sort_by_key(|entity| entity.at.y);
        Self { floor, scale: scale as i32, glow: (2 * scale as i32).max(16), entities }
    }

    /// Paints over `strip` whatever reaches into row `y`.
    pub fn paint(&self, y: i32, strip: &mut [Colour]) {
        let (scale, width) = (self.scale, self.floor.size().width as i32);
        let reach = self.glow / scale + 1;
        let first = self.entities.partition_point(|entity| entity.at.y < y - reach);
        for entity in self.entities[first..].iter().take_while(|entity| entity.at.y <= y + reach) {
            let reach = if entity.is_start() || entity.is_goal() { reach } else { 0 };
            if (entity.at.y - y).abs() > reach {
                continue;
            }
            for x in (entity.at.x - reach).max(0)..(entity.at.x + reach + 1).min(width) {
                for index in 0..scale * scale {
                    let within = Point::new(index % scale, index / scale);
                    let pixel =
                        &mut strip[(within.y * width * scale + x * scale + within.x) as usize];
                    *pixel = self.mark(entity, Point::new(x, y), within, *pixel);
                }
            }
        }
    }

    fn mark(&self, entity: &Entity, tile: Point, within: Point, mut colour: Colour) -> Colour {
        let (scale, ink) = (self.scale as f32, of_entity(entity));
        let offset = (tile - entity.at) * self.scale + within;
        let (x, y) = (offset.x as f32 + 0.5 - scale / 2.0, offset.y as f32 + 0.5 - scale / 2.0);
        let distance = (x * x + y * y).sqrt();

        let is_floor = self.floor.get(tile);
        let tint = if is_floor { blend(ink, WHITE, 0.3) } else { blend(ink, ROCK, 0.4) };
        let has_badge = self.scale >= BADGE_SCALE && is_floor;
        if entity.is_start() || entity.is_goal() {
            let fading = 1.0 - distance / self.glow as f32;
            colour = blend(
                colour,
                tint,
                if self.scale >= BADGE_SCALE { 0.8 * fading } else { 1.8 * fading },
            );
        }
        if tile != entity.at || !has_badge {
            return if tile == entity.at { tint } else { colour };
        }

        // Distances from the middle in the shapes of the badge and of the white sign on it.
        let square = x.abs().max(y.abs());
        let (badge, sign) = match entity.kind {
            EntityKind::Start { .. } => (distance, (-1.3 * x).max(0.7 * x + 1.25 * y.abs())),
            EntityKind::Goal {} => (distance, 0.72 * (x.abs() + y.abs())),
            EntityKind::Door(_) => (square, (2.0 * x.abs()).max(0.8 * y.abs())),
            _ => (1.25 * distance, 1.5 * distance),
        };
        colour = blend(colour, OUTLINE, 0.5 * scale - badge + 0.3);
        colour = blend(colour, ink, 0.44 * scale - badge + 0.3);
        blend(colour, WHITE, 0.18 * scale - sign + 0.5)
    }
}
