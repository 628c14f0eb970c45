//! Where the player's body may ever be, whatever the seed.

use levelsmith_core::{Mask, Regions, morphology};

use crate::cave::{Cave, Connect};
use crate::{BitGrid, Error, Point, Result, Size};

pub(super) struct Space {
    /// The body's width.
    pub side: u32,
    /// The fewest places in a region that is worth a tunnel.
    pub min_region: u32,
    /// The places that may be dug. For tunnels they are one region, so any two can be joined.
    pub places: BitGrid,
    /// The cells that may be dug, unless they are just those places.
    open: Option<BitGrid>,
    /// With a mask, the places that must be dug for its floor to be covered.
    anchors: Option<BitGrid>,
}

impl Space {
    pub fn new(cave: &Cave, size: Size, mask: Option<&Mask>) -> Result<Self> {
        let (side, wall) = (cave.passage_width, u32::from(cave.chunk.is_none()));
        let inner =
            Size::new(size.width.saturating_sub(2 * wall), size.height.saturating_sub(2 * wall));
        if inner.area() < 2 * u64::from(wall) {
            return Err(Error::input(format!(
                "a `size` of {size} has no room for a start and a goal inside its outer wall"
            ))
            .with_help("use at least --size 4x3")
            .blaming("size"));
        }
        let open = mask.map_or_else(|| BitGrid::inset(size, wall), |mask| mask.open.clone());
        let (places, open) =
            if side > 1 { (morphology::places(&open, side), Some(open)) } else { (open, None) };
        if places.ones().next().is_none() {
            return Err(Error::input(format!(
                "a `passage_width` of {side} fits nowhere on this {size} map"
            ))
            .with_help("use a smaller --passage-width or a larger --size")
            .blaming("passage_width"));
        }
        // A row of places covers about `side` times as many cells.
        let min_region =
            cave.min_region.unwrap_or(inner.short_side().min(4).pow(2).min(12)).div_ceil(side);
        let mut space = Self { side, min_region, places, open, anchors: None };
        if let Some(mask) = mask {
            space.anchors = Some(space.cover(&mask.floor)?);
            if cave.connect == Connect::Tunnel {
                space.places = space.only_part(cave)?;
            }
        }
        Ok(space)
    }

    pub fn open(&self) -> &BitGrid {
        self.open.as_ref().unwrap_or(&self.places)
    }

    pub fn anchors(&self) -> impl Iterator<Item = Point> {
        self.anchors.iter().flat_map(BitGrid::ones)
    }

    /// The places that are open in a raw cave.
    pub fn places_in(&self, raw: BitGrid) -> BitGrid {
        let mut places = if self.side > 1 { morphology::places(&raw, self.side) } else { raw };
        if let Some(anchors) = &self.anchors {
            places.merge(anchors, |found, needed| found | needed);
            places.merge(&self.places, |found, allowed| found & allowed);
        }
        places
    }

    /// Places from which the body covers all of `floor`, widening it where it is too tight.
    fn cover(&self, floor: &BitGrid) -> Result<BitGrid> {
        let uncovered = |places: &BitGrid| {
            let mut rest = morphology::covered(places, self.side);
            rest.merge(floor, |covered, floor| floor & !covered);
            rest
        };
        let mut places = morphology::places(floor, self.side);
        let mut widened = morphology::touching(&uncovered(&places), self.side);
        widened.merge(&self.places, |wanted, allowed| wanted & allowed);
        places.merge(&widened, |fitting, widened| fitting | widened);
        if let Some(at) = uncovered(&places).ones().next() {
            return Err(Error::input(format!(
                "the mask's floor at {at} is too tight for a `passage_width` of {}",
                self.side
            ))
            .with_help("use a smaller --passage-width, or free the walls around it")
            .blaming("passage_width"));
        }
        Ok(places)
    }

    /// The one part that the mask's walls leave, apart from specks too small to be joined.
    fn only_part(&self, cave: &Cave) -> Result<BitGrid> {
        let parts = Regions::of(&self.places);
        let largest = parts.largest().expect("the body fits somewhere");
        let mut sizeable =
            (0..parts.count()).filter(|&part| parts.areas()[part as usize] >= self.min_region);
        let anchored = self.anchors().find(|&at| parts.at(at) != Some(largest));
        if let Some(stray) = anchored
            .or_else(|| sizeable.find(|&part| part != largest).map(|part| parts.first_point(part)))
        {
            let main = parts.first_point(largest);
            return Err(Error::input(format!("the walls of the mask or outline leave no way from {main} to {stray} that is {} wide", self.side))
                .with_help("open a way between them, or use --connect largest to keep one part")
                .blaming(if cave.mask.is_some() { "mask" } else { "outline" }));
        }
        Ok(parts.only(|part| part == largest))
    }
}
