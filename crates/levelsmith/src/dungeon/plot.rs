use crate::Size;
use crate::level::Place;

/// The grid of cells on all floors, with the area that each belongs to.
#[derive(Clone, Debug)]
pub(super) struct Plot {
    grid: Size,
    /// One more than the area, so that a new plot is all zeros.
    owners: Vec<u32>,
}

impl Plot {
    pub fn new(grid: Size, floors: u32) -> Self {
        Self { grid, owners: vec![0; grid.area() as usize * floors as usize] }
    }

    #[inline]
    fn index(&self, cell: Place) -> Option<usize> {
        let row = || cell.floor as usize * self.grid.height as usize + cell.y as usize;
        let index = || row() * self.grid.width as usize + cell.x as usize;
        self.grid.contains(cell.point()).then(index)
    }

    /// The area that has a room at `cell`.
    #[inline]
    pub fn area_at(&self, cell: Place) -> Option<u32> {
        self.owners.get(self.index(cell)?)?.checked_sub(1)
    }

    /// Whether `cell` is on the grid and has no room.
    #[inline]
    pub fn is_free(&self, cell: Place) -> bool {
        self.index(cell).is_some_and(|index| self.owners.get(index) == Some(&0))
    }

    /// Gives `cell`, which is on the grid, to an area or to none.
    #[inline]
    pub fn set(&mut self, cell: Place, area: Option<u32>) {
        let index = self.index(cell).expect("rooms are on the grid");
        self.owners[index] = area.map_or(0, |area| area + 1);
    }
}
