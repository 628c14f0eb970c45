//! The colours of pictures. What can be walked is light and all else is dark, so that a
//! picture reads back as its map.

use levelsmith_core::level::{Entity, EntityKind};

/// Red, green and blue.
pub type Colour = [u8; 3];

/// Solid rock.
pub const ROCK: Colour = [33, 30, 40];
/// Open floor.
pub const FLOOR: Colour = [234, 220, 190];

pub(super) const LIT_ROCK: Colour = [104, 88, 90];
pub(super) const OUTLINE: Colour = [22, 18, 26];
pub(super) const SHADOW: Colour = [168, 144, 120];
pub(super) const WHITE: Colour = [255, 255, 255];

/// The colour that marks `entity`.
pub fn of_entity(entity: &Entity) -> Colour {
    match entity.kind {
        EntityKind::Start { .. } => [22, 163, 94],
        EntityKind::Goal {} => [226, 58, 62],
        EntityKind::Door(_) if entity.is_secret() => [150, 92, 226],
        EntityKind::Door(_) => [168, 104, 48],
        EntityKind::Item { .. } => [226, 170, 30],
        _ => [52, 130, 214],
    }
}

/// `from`, moved the share `part` of the way to `to`.
pub(super) fn blend(from: Colour, to: Colour, part: f32) -> Colour {
    let part = part.clamp(0.0, 1.0);
    std::array::from_fn(|channel| {
        (f32::from(from[channel]) * (1.0 - part) + f32::from(to[channel]) * part + 0.5) as u8
    })
}
