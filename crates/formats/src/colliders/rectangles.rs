use levelsmith_core::{BitGrid, Point};
use serde::Serialize;

/// A block of whole tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Rectangle {
    /// Its first column.
    pub x: u32,
    /// Its first row.
    pub y: u32,
    /// Its extent to the east.
    pub width: u32,
    /// Its extent to the south.
    pub height: u32,
}

/// Rectangles that cover each set cell of `solid` once, in the order of their top left corners.
pub fn rectangles(solid: &BitGrid) -> impl Iterator<Item = Rectangle> + use<> {
    merged(solid.clone(), |_| ()).map(|(rectangle, ())| rectangle)
}

/// The same for cells of several kinds. Each rectangle is of one kind.
///
/// The first cell that is left grows east as far as it can, and then south. Only the row that
/// stops a rectangle is read in vain, so no cell is read more than a few times.
pub(crate) fn merged<Kind: PartialEq>(
    mut left: BitGrid,
    kind_at: impl Fn(Point) -> Kind,
) -> impl Iterator<Item = (Rectangle, Kind)> {
    let mut index = 0;
    std::iter::from_fn(move || {
        index += left.words()[index..].iter().position(|&word| word != 0)?;
        let first = index as u32 * 64 + left.words()[index].trailing_zeros();
        let corner = left.point(first);
        let kind = kind_at(corner);
        let is_alike = |x: u32, y: u32| kind_at(corner + Point::new(x as i32, y as i32)) == kind;
        let width = (0..).take_while(|&x| left.holds(first + x) && is_alike(x, 0)).count() as u32;
        let mut height = 0;
        loop {
            let start = first + height * left.pitch();
            let row = || BitGrid::pieces(start..start + width);
            let is_left =
                |(word, bits)| left.words().get(word).is_some_and(|&all: &u64| all & bits == bits);
            if !(row().all(is_left) && (0..width).all(|x| is_alike(x, height))) {
                break;
            }
            row().for_each(|(word, bits)| left.words_mut()[word] &= !bits);
            height += 1;
        }
        Some((Rectangle { x: corner.x as u32, y: corner.y as u32, width, height }, kind))
    })
}
