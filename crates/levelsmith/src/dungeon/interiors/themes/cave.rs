//! Rough rock: the automaton grows a cavern around the roads.

use levelsmith_core::automaton::{Automaton, Field, Rule, Start};
use levelsmith_core::{Mask, Stream};

use super::site::Site;
use super::{between, one_in};
use crate::dungeon::interiors::canvas::Canvas;
use crate::dungeon::interiors::patch::Patch;
use crate::level::Look;
use crate::{Point, Seed};

/// The share of the tiles off the roads that is dug before the automaton runs.
const DUG: f64 = 0.6;

/// Harsher than the rule for whole caves, which would leave no rock in so small a room.
const RULE: Rule = Rule::from_limits(4, 4);

pub(super) fn dig(canvas: &mut Canvas, site: &Site<'_>, stream: &mut Stream) {
    // In so small a space the automaton alone would leave no rock standing free.
    let outcrops =
        blobs(canvas, 45, &(canvas.patch(canvas.inner().grown(-1)) - site.ground), 0, stream);
    let floor = erode(canvas, site, &outcrops, RULE, DUG, stream);
    canvas.paint(&floor, Look::Dirt);
    let spare = floor - site.ground - site.verges;
    if site.waters.is_none() {
        let (pools, shores) = pools(canvas, 260, &spare, stream);
        canvas.paint(&(shores & floor), Look::Mud);
        canvas.paint(&pools, Look::Water);
    }
    let mud = blobs(canvas, 190, canvas.walkable(), 1, stream);
    canvas.paint(&(mud & *canvas.walkable()), Look::Mud);

    // Crystals grow in clusters, at the foot of the rock.
    let foot = (spare & *canvas.walkable()) - floor.shrunk();
    let clusters = blobs(canvas, 150, &foot, 1, stream) & foot;
    for tile in clusters.tiles().filter(|_| stream.chance(0.45)) {
        canvas.set(tile, Look::Crystal);
    }
}

/// The floor that the automaton leaves of a room in which the share `dug` is floor at first. The
/// site's ground and seams stay floor throughout, and elsewhere `rock` stays wall.
pub(super) fn erode(
    canvas: &Canvas,
    site: &Site<'_>,
    rock: &Patch,
    rule: Rule,
    dug: f64,
    stream: &mut Stream,
) -> Patch {
    let (size, inner) = (canvas.size, canvas.patch(canvas.inner()));
    let kept = site.ground | site.verges;
    let mask = Mask { open: ((inner - *rock) | kept).to_grid(size), floor: kept.to_grid(size) };
    let automaton = Automaton { rule, generations: 3, mask: Some(&mask) };
    let field = Field::new(Seed(stream.bits()), dug);
    Patch::of_grid(&automaton.run(Start::Random(field, size))) & inner
}

/// Rough ovals around tiles of `centres`, one to about `tiles` of a small room's. A large room has
/// fewer and larger ones. Each reaches at `least` so many rows up and down.
pub(super) fn blobs(
    canvas: &Canvas,
    tiles: u32,
    centres: &Patch,
    least: i32,
    stream: &mut Stream,
) -> Patch {
    let (mut blobs, most) = (Patch::new(canvas.size), 1 + canvas.inner().short_side() / 14);
    for _ in 0..one_in(tiles * most as u32, canvas.inner(), stream) {
        if let Some(centre) = centres.any_tile(stream) {
            let reach = Point::new(between(1, most + least, stream), between(least, most, stream));
            blobs.add_blob(centre, reach, stream);
        }
    }
    blobs
}

/// Pools within `spare`, none of them a lone tile, and the shores on one of their sides.
pub(super) fn pools(
    canvas: &Canvas,
    tiles: u32,
    spare: &Patch,
    stream: &mut Stream,
) -> (Patch, Patch) {
    let water = blobs(canvas, tiles, spare, 1, stream) & *spare;
    if water.is_empty() {
        return (water, water);
    }
    let pairs = water & water.shifted(Point::new(1, 0));
    let water = water & (pairs & pairs.shifted(Point::new(0, 1))).grown();
    (water, water.shifted(Point::COMPASS[stream.below(8) as usize]))
}
