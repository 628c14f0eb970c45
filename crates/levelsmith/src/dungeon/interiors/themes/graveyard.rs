//! Open ground within hedges, with paths, trees and rows of stones.

use levelsmith_core::Stream;
use levelsmith_core::automaton::Rule;

use super::cave::{blobs, erode, pools};
use super::site::Site;
use super::{between, one_in, weighted};
use crate::Point;
use crate::dungeon::interiors::canvas::Canvas;
use crate::dungeon::interiors::patch::Patch;
use crate::dungeon::interiors::rect::Rect;
use crate::level::Look;

/// The share of the tiles off the paths that is open before the automaton runs.
const OPEN: f64 = 0.82;

pub(super) fn lay_out(canvas: &mut Canvas, site: &Site<'_>, stream: &mut Stream) {
    let lawn = erode(canvas, site, &Patch::new(canvas.size), Rule::from_limits(4, 4), OPEN, stream);
    let paths = site.roads | walks(canvas, site, stream);
    canvas.paint(&lawn, Look::Grass);
    let spare = lawn - site.ground - site.verges - paths;
    if site.waters.is_none() {
        let (ponds, shores) = pools(canvas, 500, &spare, stream);
        canvas.paint(&(shores & lawn), Look::Mud);
        canvas.paint(&ponds, Look::Water);
    }
    let mud = blobs(canvas, 400, &spare, 1, stream);
    canvas.paint(&(mud & *canvas.walkable()), Look::Mud);
    canvas.paint(&paths, Look::Path);

    // Trees stand along the hedges, and here and there in a grove.
    let spare = spare & *canvas.walkable();
    let (hedgerow, groves) = (spare - lawn.shrunk(), blobs(canvas, 600, &spare, 1, stream) & spare);
    let lone = (0..one_in(60, canvas.inner(), stream)).filter_map(|_| hedgerow.any_tile(stream));
    let in_groves = groves.tiles().filter(|tile| (tile.x + tile.y) % 2 == 0);
    for tile in lone.chain(in_groves) {
        canvas.set(tile, Look::Tree);
    }
}

/// Paths besides the roads: round the set piece or a plot, and across a large room.
fn walks(canvas: &Canvas, site: &Site<'_>, stream: &mut Stream) -> Patch {
    let (inner, mut walks) = (canvas.inner(), Patch::new(canvas.size));
    let round = match &site.set_piece {
        Some(set_piece) => stream.chance(0.3).then(|| set_piece.grounds()),
        None => stream
            .chance(0.15)
            .then(|| site.hub.widened(Point::new(2 * between(1, 2, stream), 2)).within(inner)),
    };
    if let Some(round) = round.filter(|_| site.waters.is_none()) {
        walks = canvas.patch(round) - canvas.patch(round.grown(-1));
    }
    let (plot, bounds) =
        (Point::new(between(5, 6, stream), between(4, 5, stream)) * 2, inner.grown(-2));
    if inner.short_side() > 15 {
        for step in -6..=6 {
            let crossing = site.hub.min + plot * step;
            walks.add(Rect::new([crossing.x; 2], bounds.rows()).within(bounds));
            walks.add(Rect::new(bounds.columns(), [crossing.y; 2]).within(bounds));
        }
    }
    walks
}

/// Sets rows of stones on the grass. At most one of a stone's eight neighbours blocks, so a stone
/// never cuts off any floor. No two are neighbours, so a later one leaves that true.
pub(super) fn set_stones(canvas: &mut Canvas, site: &Site<'_>, stream: &mut Stream) {
    let rows_apart = weighted([(2, 4), (3, u32::from(canvas.size.height > 13))], stream);
    let (is_staggered, kept) =
        (stream.chance(0.15), weighted([(1.0, 2), (0.9, 3), (0.75, 1)], stream));
    let yard = canvas.inner().grown(-1);
    let is_plot = |_, from_middle: Point| {
        let shift = if is_staggered { from_middle.y / rows_apart } else { 0 };
        from_middle.y % rows_apart == 1 && (from_middle.x + shift) % 2 == 1
    };
    let mut plots = Patch::mirrored(canvas.size, yard, is_plot);
    if let Some(set_piece) = &site.set_piece {
        plots = plots - canvas.patch(set_piece.grounds());
    }
    for &spot in &canvas.spots {
        plots = plots - canvas.patch(Rect::at(spot).grown(1));
    }
    for tile in plots.tiles().filter(|_| stream.chance(kept)) {
        let around = Rect::at(tile).grown(1);
        let open = canvas.walkable().count_in(around);
        if canvas.look(tile) == Look::Grass && open >= 8 && plots.count_in(around) == 1 {
            canvas.set(tile, Look::Gravestone);
        }
    }
}
