//! What is settled in a room before its theme has a say: water, set piece and roads.

use levelsmith_core::Stream;
use levelsmith_core::tunnels::meander;

use super::set_pieces::SetPiece;
use super::waters::Waters;
use super::{Palette, between};
use crate::dungeon::Style;
use crate::dungeon::interiors::canvas::Canvas;
use crate::dungeon::interiors::floorplan::{Floorplan, Room};
use crate::dungeon::interiors::patch::Patch;
use crate::dungeon::interiors::rect::{Rect, runs_east};
use crate::dungeon::interiors::things::Part;
use crate::level::Look;
use crate::{Direction, Point, Size};

pub(super) struct Site<'a> {
    pub room: &'a Room,
    pub style: Style,
    pub palette: Palette,
    pub chief: Option<Part>,
    pub waters: Option<Waters>,
    pub set_piece: Option<SetPiece>,
    /// Where the roads meet.
    pub hub: Rect,
    /// The tiles behind each gap, as far as the other side of a moat.
    pub porches: Patch,
    /// A way from each porch to the hub.
    pub roads: Patch,
    /// The roads that reach the hub without a turn.
    pub avenues: Patch,
    /// What must be dug: roads, banks, and the set piece with a walk round it.
    pub ground: Patch,
    /// The tiles along the seams. A post there would leave a stub of wall between two rooms.
    pub verges: Patch,
}

impl<'a> Site<'a> {
    pub fn survey(
        plan: &'a Floorplan,
        number: usize,
        style: Style,
        chief: Option<Part>,
        mut waters: Option<Waters>,
        stream: &mut Stream,
    ) -> Self {
        let (room, size, ring) = (&plan.rooms[number], plan.room_size, Rect::of(plan.room_size));
        let set_piece = SetPiece::choose(room, chief, style, size, waters.as_ref(), stream);
        if let (Some(set_piece), Some(waters)) = (&set_piece, &mut waters) {
            waters.flow_round(set_piece.grounds(), size);
        }
        let moat = waters.as_ref().map_or(0, |waters| waters.moat);
        let dry_land = ring.grown(-1 - moat.max(1));
        let hub = set_piece
            .as_ref()
            .map_or_else(|| crossroads(room, size, style, waters.as_ref(), stream), |it| it.centre);

        let [mut porches, mut roads, mut avenues, mut verges] = [Patch::new(size); 4];
        for (side, opening) in room.openings() {
            let (gap, inward) = (ring.stretch(side, opening.gap), side.opposite());
            let depth = if room.flows_to(side).is_some() { 1 } else { moat.max(1) };
            porches.add(gap.shifted(inward.step()).extended(inward, depth - 1));
            if opening.seam != 0 {
                verges.add(ring.stretch(side, opening.seam).extended(inward, 1));
            }
            if style == Style::Cave {
                let landing = dry_land.clamp(gap.middle().min);
                straight_way(&mut roads, side, gap, Rect::at(landing));
                burrow(&mut roads, &winding_way(landing, hub.min, dry_land, stream), stream);
            } else {
                straight_way(&mut roads, side, gap, hub);
            }
            if gap.extended(inward, Patch::MAX_SIDE as i32).holds(hub) {
                straight_way(&mut avenues, side, gap, hub);
            }
        }
        let inner = Patch::new(size).with(ring.grown(-1));
        let roads = (roads.with(hub) | porches) & inner;
        let mut ground = roads.with(set_piece.as_ref().map_or(hub, SetPiece::grounds));
        if let Some(waters) = &waters {
            ground |= waters.water.grown() & inner;
        }
        let palette = Palette::of(style);
        Self {
            room,
            style,
            palette,
            chief,
            waters,
            set_piece,
            hub,
            porches,
            roads,
            avenues,
            ground,
            verges,
        }
    }

    /// Pours the moat or the river, and bridges it behind the gaps.
    pub fn flood(&self, canvas: &mut Canvas) {
        if let Some(waters) = &self.waters {
            canvas.paint(&waters.water, Look::Water);
            canvas.paint(&waters.cliffs, self.palette.wall);
        }
        canvas.clear(self.porches, self.palette.floor);
    }

    pub fn raise_set_piece(&self, canvas: &mut Canvas) {
        match &self.set_piece {
            Some(set_piece) => set_piece.raise(canvas, &self.palette, self.chief.is_some()),
            // Things without a set piece still want to be seen.
            None => {
                canvas.spots.extend(Some(self.hub.min).filter(|&hub| canvas.walkable().has(hub)))
            }
        }
    }

    /// The tiles that no bridge or breach may change.
    pub fn set_piece_tiles(&self, canvas: &Canvas) -> Patch {
        let tiles = |set_piece: &SetPiece| canvas.patch(set_piece.grounds().grown(-1));
        self.set_piece.as_ref().map_or(Patch::new(canvas.size), tiles)
    }

    /// Opens the ring. A road runs on through it.
    pub fn open_gaps(&self, canvas: &mut Canvas) {
        let look =
            if self.style == Style::Graveyard { self.palette.fine } else { self.palette.floor };
        self.room.openings().for_each(|(side, opening)| canvas.open(side, opening.gap, look));
    }
}

/// Where the roads of a room without a set piece meet. Straight ones turn as seldom as they can,
/// and keep out of a river.
fn crossroads(
    room: &Room,
    size: Size,
    style: Style,
    waters: Option<&Waters>,
    stream: &mut Stream,
) -> Rect {
    let ring = Rect::of(size);
    let gaps =
        room.openings().map(|(side, opening)| (side, ring.stretch(side, opening.gap).middle()));
    let align = |hub: Rect, (side, gap): (Direction, Rect)| match runs_east(side) {
        true => Rect::new(gap.columns(), hub.rows()),
        false => Rect::new(hub.columns(), gap.rows()),
    };
    let play = Point::new((ring.width() - 5) / 4, (ring.height() - 5) / 4);
    let hub = match style {
        Style::Cave => Rect::at(ring.middle().widened(play).any_tile(stream)),
        _ => gaps.clone().fold(ring.middle(), align),
    };
    let Some(Waters { water, moat: 0, .. }) = waters else { return hub };
    let wetness = |&hub: &Rect| {
        let mut roads = Patch::new(size);
        gaps.clone().for_each(|(side, gap)| straight_way(&mut roads, side, gap, hub));
        (water.touches(hub), (roads & *water).count_in(ring))
    };
    let others =
        Point::COMPASS.map(|step| hub.shifted(step * (size.short_side() as i32 / 10 * 2).max(1)));
    let hubs = [hub].into_iter().chain(others).filter(|&hub| ring.grown(-2).holds(hub));
    hubs.min_by_key(wetness).unwrap_or(hub)
}

/// Adds a way that leaves `from` at a right angle to `side`, and turns once toward `to`.
pub(super) fn straight_way(patch: &mut Patch, side: Direction, from: Rect, to: Rect) {
    let elbow = match runs_east(side) {
        true => Rect::new(from.columns(), to.rows()),
        false => Rect::new(to.columns(), from.rows()),
    };
    patch.add(from.hull(elbow));
    patch.add(elbow.hull(to));
}

/// The tiles of a way that meanders within `bounds`.
pub(super) fn winding_way(from: Point, to: Point, bounds: Rect, stream: &mut Stream) -> Vec<Point> {
    let mut tiles = Vec::with_capacity(2 * from.steps_to(to) as usize + 1);
    meander(from, to, 0.35, stream, &mut tiles);
    for tile in &mut tiles {
        *tile = bounds.hull(Rect::at(to)).clamp(*tile);
    }
    tiles
}

/// Adds a corridor along `way` whose width drifts between one tile and three.
fn burrow(patch: &mut Patch, way: &[Point], stream: &mut Stream) {
    let mut width = between(1, 2, stream);
    for stretch in way.chunks(3) {
        let (back, on) = ((width - 1) / 2, width / 2);
        for &tile in stretch {
            patch.add(Rect::new([tile.x - back, tile.x + on], [tile.y - back, tile.y + on]));
        }
        width = (width + stream.within(1)).clamp(1, 3);
    }
}
