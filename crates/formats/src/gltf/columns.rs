//! Every kind of level is a field of columns. This makes their skin, with as few faces as it can:
//! none that a neighbour hides, and one for all that are alike and side by side.

use levelsmith_core::{BitGrid, Direction, Point, Size};

use super::material::Material;
use super::mesh::{BOTTOM, Mesh, TOP, WALLS};
use crate::colliders::{Rectangle, merged};

/// The side of a chunk in tiles. An engine draws only the chunks that are in view.
pub(super) const CHUNK: u32 = 128;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Column {
    pub top: f32,
    pub roof: Material,
    pub wall: Material,
}

/// One floor of a level in three dimensions.
pub(super) trait Terrain {
    /// The height at which all columns begin.
    fn base(&self) -> f32;
    /// The column on a tile of the map, if there is one.
    fn column(&self, at: Point) -> Option<Column>;
    /// Adds what stands on the chunk of this `size` at `corner`, in places from that corner.
    fn furnish(&self, _corner: Point, _size: Size, _mesh: &mut Mesh) {}
}

/// The top left tile of each chunk of a map.
pub(super) fn chunk_corners(map: Size) -> impl Iterator<Item = Point> {
    let chunks = Size::new(map.width.div_ceil(CHUNK), map.height.div_ceil(CHUNK));
    chunks.points().map(|place| place * CHUNK as i32)
}

pub(super) fn chunk_size(corner: Point, map: Size) -> Size {
    let left = |side: u32, done: i32| (side - done as u32).min(CHUNK);
    Size::new(left(map.width, corner.x), left(map.height, corner.y))
}

/// The chunk at `corner` of a map, in places from that corner.
pub(super) fn chunk(terrain: &dyn Terrain, corner: Point, map: Size) -> Mesh {
    let size = chunk_size(corner, map);
    // With one more tile all round.
    let framed = Size::new(size.width + 2, size.height + 2);
    let tiles = framed.points().map(|at| corner + at - Point::new(1, 1));
    let columns: Vec<_> = tiles.map(|at| map.contains(at).then(|| terrain.column(at))?).collect();
    let column = |at: Point| &columns[((at.y + 1) * framed.width as i32 + at.x + 1) as usize];

    let (mut mesh, base) = (Mesh::default(), terrain.base());
    let bounds = |Rectangle { x, y, width, height }, low: f32, high: f32| {
        [[x as f32, low, y as f32], [(x + width) as f32, high, (y + height) as f32]]
    };
    let standing = BitGrid::from_fn(size, |at| column(at).is_some());
    for (area, alike) in merged(standing.clone(), |at| column(at).map(|it| (it.top, it.roof))) {
        let (top, roof) = alike.expect("only columns are merged");
        mesh.face(bounds(area, base, top), TOP, roof);
    }
    for (area, ()) in merged(standing, |_| ()) {
        let first =
            column(Point::new(area.x as i32, area.y as i32)).expect("only columns are merged");
        mesh.face(bounds(area, base, base), BOTTOM, first.wall);
    }
    for side in Direction::ALL {
        let foot = |at: Point| column(at + side.step()).map_or(base, |beside| beside.top);
        let bare = BitGrid::from_fn(size, |at| column(at).is_some_and(|own| own.top > foot(at)));
        // Two walls that face one way, one behind the other, cannot both rise from the same
        // height to the same height. So each of these rectangles is a single row.
        for (row, alike) in merged(bare, |at| column(at).map(|own| (foot(at), own.top, own.wall))) {
            let (foot, top, wall) = alike.expect("only columns are merged");
            mesh.face(bounds(row, foot, top), WALLS[side as usize], wall);
        }
    }
    terrain.furnish(corner, size, &mut mesh);
    mesh
}
