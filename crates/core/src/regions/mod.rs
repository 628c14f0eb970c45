//! Four-connected regions, labelled run by run straight from the packed rows.

mod band;

use rayon::prelude::*;

use self::band::Band;
use crate::groups::Groups;
use crate::union_find::UnionFind;
use crate::{BitGrid, Cell, Point, Run};

/// A region's number. Regions are numbered from 0 in the order of their first cells.
pub type Region = u32;

/// Words in a band: few enough to stay in the cache. The order of a region's runs depends on
/// this, and tunnels on that order, so it must never depend on the number of threads.
const BAND_WORDS: usize = 1 << 13;

/// The four-connected regions of a grid's set cells.
#[derive(Debug)]
pub struct Regions<'a> {
    grid: &'a BitGrid,
    band_height: u32,
    bands: Vec<Band>,
    region_of_strand: Vec<Region>,
    strands: Groups,
    areas: Vec<u32>,
}

impl<'a> Regions<'a> {
    /// Labels `grid`, on all threads if it is large.
    pub fn of(grid: &'a BitGrid) -> Self {
        let stride = grid.stride();
        let band_height = (BAND_WORDS / stride).max(64);
        let label = |words| Band::label(words, stride);
        let mut bands: Vec<Band> = match grid.size().height as usize <= band_height {
            true => vec![label(grid.words())],
            false => grid.words().par_chunks(band_height * stride).map(label).collect(),
        };

        let mut sets = UnionFind::default();
        let mut strand_count = 0;
        for band in &mut bands {
            band.first_strand = strand_count;
            strand_count += band.strands.len() as u32;
            sets.append(&std::mem::take(&mut band.sets));
        }
        for (seam, pair) in bands.windows(2).enumerate() {
            let (upper, lower) =
                (band_words(grid, band_height, seam), band_words(grid, band_height, seam + 1));
            let last_row = upper.len() - stride;
            for index in 0..stride {
                let shared = upper[last_row + index] & lower[index];
                let mut contacts = shared & !(shared << 1);
                while contacts != 0 {
                    let x = index as u32 * 64 + contacts.trailing_zeros();
                    sets.join(
                        pair[0].strand_at(upper, last_row as u32 * 64 + x),
                        pair[1].strand_at(lower, x),
                    );
                    contacts &= contacts - 1;
                }
            }
        }

        let (region_of_strand, count) = sets.into_numbers();
        let mut areas = vec![0; count as usize];
        for band in &bands {
            for (strand, &region) in
                band.strands.iter().zip(&region_of_strand[band.first_strand as usize..])
            {
                areas[region as usize] += strand.area;
            }
        }
        let strands = Groups::new(&region_of_strand, count);
        Self { grid, band_height: band_height as u32, bands, region_of_strand, strands, areas }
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
        (0..self.count()).rev().max_by_key(|&region| self.areas[region as usize])
    }

    /// The region that `point` lies in, if it is set.
    pub fn at(&self, point: Point) -> Option<Region> {
        self.grid.get(point).then(|| self.of_cell(self.grid.cell(point)))
    }

    /// The region of a set cell.
    #[inline]
    pub(crate) fn of_cell(&self, cell: Cell) -> Region {
        let band_cells = self.band_cells();
        let band = (cell / band_cells) as usize;
        let strand = self.bands[band].strand_at(self.words(band), cell % band_cells);
        self.region_of_strand[strand as usize]
    }

    /// One of the cells of `region`.
    pub fn a_point(&self, region: Region) -> Point {
        self.points(region).next().expect("a region has a cell")
    }

    /// The cells of `region`.
    pub fn points(&self, region: Region) -> impl Iterator<Item = Point> {
        self.runs(region, 0).flatten().map(|cell| self.grid.point(cell))
    }

    /// The runs of `region`, from a place in it that `turn` picks. Runs that come together
    /// mostly lie together.
    #[inline]
    pub(crate) fn runs(&self, region: Region, turn: u32) -> impl Iterator<Item = Run> {
        self.strands.members_from(region, turn).flat_map(move |strand| {
            let index = self.bands.partition_point(|band| band.first_strand <= strand) - 1;
            let (band, first) = (&self.bands[index], index as u32 * self.band_cells());
            let runs = band.runs_of(self.words(index), strand - band.first_strand);
            runs.map(move |run| first + run.start..first + run.end)
        })
    }

    /// The grid with only the regions that `keep` picks.
    pub fn only(&self, keep: impl Fn(Region) -> bool + Sync) -> BitGrid {
        let mut kept = BitGrid::new(self.grid.size());
        kept.in_bands(self.band_height, |rows, words| {
            let index = (rows.start / self.band_height) as usize;
            let (band, source) = (&self.bands[index], self.words(index));
            words.copy_from_slice(source);
            let regions =
                &self.region_of_strand[band.first_strand as usize..][..band.strands.len()];
            for (strand, _) in regions.iter().enumerate().filter(|&(_, &region)| !keep(region)) {
                for (word, bits) in band.runs_of(source, strand as u32).flat_map(BitGrid::pieces) {
                    words[word] &= !bits;
                }
            }
        });
        kept
    }

    #[inline]
    fn band_cells(&self) -> u32 {
        self.band_height * self.grid.stride() as u32 * 64
    }

    #[inline]
    fn words(&self, band: usize) -> &'a [u64] {
        band_words(self.grid, self.band_height as usize, band)
    }
}

#[inline]
fn band_words(grid: &BitGrid, band_height: usize, band: usize) -> &[u64] {
    let length = band_height * grid.stride();
    let rest = &grid.words()[band * length..];
    &rest[..length.min(rest.len())]
}
