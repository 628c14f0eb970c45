use levelsmith_core::{BitGrid, Direction, Point, Regions};
use serde::{Serialize, Serializer};

/// The edge of one region of tiles that are joined by their sides.
///
/// A ring lists only its corners, and the first is not repeated. No ring crosses or touches
/// itself, though two may share a corner. The region lies to the right of each, as seen from above.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Polygon {
    /// The outer ring, clockwise.
    #[serde(serialize_with = "as_pairs")]
    pub outline: Vec<Point>,
    /// The ring of each hole, counter-clockwise.
    #[serde(serialize_with = "each_as_pairs")]
    pub holes: Vec<Vec<Point>>,
}

fn as_pairs<S: Serializer>(ring: &[Point], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(ring.iter().map(|corner| [corner.x, corner.y]))
}

fn each_as_pairs<S: Serializer>(rings: &[Vec<Point>], serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Ring<'a>(#[serde(serialize_with = "as_pairs")] &'a [Point]);
    serializer.collect_seq(rings.iter().map(|ring| Ring(ring)))
}

/// A polygon for each region of set cells in `solid`, in the order of their first cells.
pub fn polygons(solid: &BitGrid) -> Vec<Polygon> {
    let regions = Regions::of(solid);
    let mut polygons: Vec<Polygon> = Vec::with_capacity(regions.count() as usize);
    // Where a region meets itself corner to corner, keeping the two apart would pinch the ring.
    for (tile, ring) in rings(solid, |tile, across| regions.at(tile) == regions.at(across)) {
        let region = regions.at(tile).expect("a ring begins on a set cell");
        match polygons.get_mut(region as usize) {
            Some(polygon) => polygon.holes.push(ring),
            None => polygons.push(Polygon { outline: ring, holes: Vec::new() }),
        }
    }
    polygons
}

/// The corners of every ring between set and clear cells, with the set cell above which it begins.
/// `are_joined` says of two set cells that share only a corner whether to go round both.
pub(crate) fn rings(
    solid: &BitGrid,
    are_joined: impl Fn(Point, Point) -> bool,
) -> impl Iterator<Item = (Point, Vec<Point>)> {
    // Every ring passes over some cell, so these are the places where one may begin.
    let mut untraced = solid.clone();
    for (word, above) in untraced.words_mut()[solid.stride()..].iter_mut().zip(solid.words()) {
        *word &= !above;
    }
    let mut index = 0;
    std::iter::from_fn(move || {
        index += untraced.words()[index..].iter().position(|&word| word != 0)?;
        let first = solid.point(index as u32 * 64 + untraced.words()[index].trailing_zeros());
        let (mut tile, mut side, mut ring) = (first, Direction::North, vec![first]);
        loop {
            if side == Direction::North {
                untraced.set(tile, false);
            }
            let ahead = Direction::ALL[(side as usize + 1) % 4];
            let (next, end) = (tile + ahead.step(), tile + SIDE_ENDS[side as usize]);
            let (across, goes_on) = (next + side.step(), solid.get(next));
            if solid.get(across) && (goes_on || are_joined(tile, across)) {
                (tile, side) = (across, ahead.opposite());
            } else if goes_on {
                tile = next;
                continue;
            } else {
                side = ahead;
            }
            if (tile, side) == (first, Direction::North) {
                return Some((first, ring));
            }
            ring.push(end);
        }
    })
}

/// For each side of a tile, the corner at which it ends when the tile is circled clockwise.
const SIDE_ENDS: [Point; 4] =
    [Point::new(1, 0), Point::new(1, 1), Point::new(0, 1), Point::new(0, 0)];
