//! Four-connected regions, labelled run by run straight from the packed rows.

mod band;
pub(crate) mod scan;
mod thin_walls;

use fearless_simd::{Level as Isa, dispatch};

use self::band::Band;
use self::thin_walls::Wanted;
pub(crate) use self::thin_walls::{THICKEST, ThinWall};
use crate::groups::Groups;
use crate::threads::map_indices;
use crate::union_find::UnionFind;
use crate::{BitGrid, Cell, Point, Run};

/// A region's number. Regions are numbered from 0 in the order of their first cells.
pub type Region = u32;

/// Words in a band: few enough to stay in the cache. Tunnels depend on where bands meet, so
/// this must never depend on the number of threads.
const BAND_WORDS: usize = 1 << 12;

/// Wide maps get more words, for fewer seams, up to this many.
const WIDE_BAND_WORDS: usize = 1 << 16;

/// The four-connected regions of a grid's set cells.
#[derive(Debug)]
pub struct Regions<'a> {
    grid: &'a BitGrid,
    band_height: u32,
    bands: Vec<Band<'a>>,
    region_of_part: Vec<Region>,
    parts_of_region: Groups,
    areas: Vec<u32>,
}

impl<'a> Regions<'a> {
    /// Labels `grid`, on all threads if it is large.
    pub fn of(grid: &'a BitGrid) -> Self {
        Self::label(grid, None)
    }

    /// The same, as a start for [`tunnels`](crate::tunnels) on `ground` between the regions of
    /// about `least_area` cells or more: it notes their thin walls on the way.
    pub fn for_tunnels(grid: &'a BitGrid, ground: &BitGrid, least_area: u32) -> Self {
        Self::label(grid, Some(Wanted { ground: ground.words(), least_area }))
    }

    fn label(grid: &'a BitGrid, walls: Option<Wanted<'_>>) -> Self {
        let band_height =
            (BAND_WORDS / grid.stride()).max((WIDE_BAND_WORDS / grid.stride()).clamp(8, 64));
        let pieces: Vec<_> = grid.words().chunks(band_height * grid.stride()).collect();
        let mut bands = map_indices(pieces.len(), |index| {
            let walls =
                walls.map(|all| Wanted { ground: &all.ground[index * pieces[0].len()..], ..all });
            dispatch!(Isa::new(), _ => Band::label(pieces[index], grid.pitch(), walls))
        });
        let mut part_count = 0;
        for band in &mut bands {
            band.first_part = part_count;
            part_count += band.areas.len() as u32;
        }

        let mut sets = UnionFind::new(part_count);
        let seams = map_indices(
            bands.len().saturating_sub(1),
            |upper| dispatch!(Isa::new(), _ => contacts(&bands[upper], &bands[upper + 1])),
        );
        for &[upper, lower] in seams.iter().flatten() {
            sets.join(upper, lower);
        }
        let (region_of_part, count) = sets.into_numbers();
        let mut areas = vec![0; count as usize];
        for (area, &region) in bands.iter().flat_map(|band| &band.areas).zip(&region_of_part) {
            areas[region as usize] += area;
        }
        let parts_of_region = Groups::new(&region_of_part, count);
        Self {
            grid,
            band_height: band_height as u32,
            bands,
            region_of_part,
            parts_of_region,
            areas,
        }
    }

    /// The number of bands, which threads share.
    pub(crate) fn band_count(&self) -> usize {
        self.bands.len()
    }

    /// The number of regions.
    pub fn count(&self) -> u32 {
        self.areas.len() as u32
    }

    /// The number of cells in each region.
    pub fn areas(&self) -> &[u32] {
        &self.areas
    }

    /// The region with the most cells; among equals, the first.
    pub fn largest(&self) -> Option<Region> {
        let most = self.areas.iter().max()?;
        self.areas.iter().position(|area| area == most).map(|region| region as u32)
    }

    /// The region that `point` lies in, if it is set.
    pub fn at(&self, point: Point) -> Option<Region> {
        self.grid.get(point).then(|| self.of_cell(self.grid.cell(point)))
    }

    /// The region of a set cell.
    #[inline(always)]
    pub(crate) fn of_cell(&self, cell: Cell) -> Region {
        let band = &self.bands[(cell / self.band_cells()) as usize];
        self.region_of_part[(band.first_part + band.part_at(cell % self.band_cells())) as usize]
    }

    /// The first cell of `region`.
    pub fn first_point(&self, region: Region) -> Point {
        let (band, origin, part) = self.locate(self.parts_of_region.members(region)[0]);
        self.grid.point(origin + band.first_cell(part))
    }

    /// The cells of `region`.
    pub fn points(&self, region: Region) -> Vec<Point> {
        let mut runs = Vec::new();
        self.list_runs(region, 0, usize::MAX, &mut runs);
        runs.into_iter().flatten().map(|cell| self.grid.point(cell)).collect()
    }

    /// Adds the runs of `region` to `runs`, from a place in it that `turn` picks, and stops once
    /// `runs` has `enough`.
    #[inline(always)]
    pub(crate) fn list_runs(&self, region: Region, turn: u32, enough: usize, runs: &mut Vec<Run>) {
        for part in self.parts_of_region.members_from(region, turn) {
            if runs.len() >= enough {
                return;
            }
            let (band, origin, part) = self.locate(part);
            band.list_runs(part, turn, enough, origin, runs);
        }
    }

    /// The grid with only the regions that `keep` picks.
    pub fn only(&self, keep: impl Fn(Region) -> bool + Sync) -> BitGrid {
        let mut kept = BitGrid::new(self.grid.size());
        kept.in_bands(self.band_height, |rows, words| {
            let band = &self.bands[(rows.start / self.band_height) as usize];
            let erasers: Vec<u64> = self
                .regions_of(band)
                .iter()
                .map(|&region| u64::from(keep(region)).wrapping_sub(1))
                .collect();
            dispatch!(Isa::new(), _ => band.copy_without(&erasers, words));
        });
        kept
    }

    /// For each band, the walls of one thickness that were noted. Their sides are regions.
    pub(crate) fn thin_walls(
        &self,
        thickness: usize,
    ) -> impl Iterator<Item = impl Iterator<Item = ThinWall>> {
        (0..).zip(&self.bands).map(move |(index, band)| {
            let (origin, regions) = (index * self.band_cells(), self.regions_of(band));
            let placed = move |wall: &ThinWall| ThinWall {
                from: origin + wall.from,
                sides: wall.sides.map(|part| regions[part as usize]),
                ..*wall
            };
            band.thin_walls[thickness - 1].iter().map(placed)
        })
    }

    fn regions_of(&self, band: &Band<'_>) -> &[Region] {
        &self.region_of_part[band.first_part as usize..][..band.areas.len()]
    }

    /// A part's band, that band's first cell, and the part's number there.
    #[inline(always)]
    fn locate(&self, part: u32) -> (&Band<'a>, Cell, u32) {
        let index = self.bands.partition_point(|band| band.first_part <= part) - 1;
        (&self.bands[index], index as u32 * self.band_cells(), part - self.bands[index].first_part)
    }

    #[inline(always)]
    fn band_cells(&self) -> u32 {
        self.band_height * self.grid.pitch()
    }
}

/// The pairs of parts that touch across the seam between two bands.
#[inline(always)]
fn contacts(upper: &Band<'_>, lower: &Band<'_>) -> Vec<[u32; 2]> {
    let last_row = upper.words.len() - upper.pitch as usize / 64;
    let mut pairs = Vec::new();
    for (index, (above, below)) in upper.words[last_row..].iter().zip(lower.words).enumerate() {
        let mut starts = above & below & !((above & below) << 1);
        while starts != 0 {
            let x = index as u32 * 64 + starts.trailing_zeros();
            pairs.push([
                upper.first_part + upper.part_at(last_row as u32 * 64 + x),
                lower.first_part + lower.part_at(x),
            ]);
            starts &= starts - 1;
        }
    }
    pairs.dedup();
    pairs
}
