//! Turns a casting into layers, and says which tiles fit a cell among its neighbours.

use std::collections::BTreeMap;

use levelsmith_core::template::Ground;

use super::casting::{Casting, Source};
use super::patterns::{Laid, Pattern, Patterns, Variants};
use super::surface::{Stratum, Surface};
use super::{Tileset, Turns, WangKind};

/// The surfaces of three by three cells, row by row.
pub(super) type Window = [u8; 9];

/// What one Wang set, or one class of plain tiles, adds to a layer.
pub(super) struct Coat<'a> {
    pub art: Art<'a>,
    /// By surface: whether this coat shows it.
    pub shows: Vec<bool>,
}

pub(super) enum Art<'a> {
    Plain(Variants),
    /// With the colour that each surface counts as.
    Wang(Patterns<'a>, Vec<u8>),
}

pub(super) enum Fit<'a> {
    Exact(&'a Variants),
    /// The set has no tile for this colour on its own, so others stand in.
    Makeshift(&'a Variants, u8),
    Missing(Pattern),
}

impl Coat<'_> {
    /// Nothing, where this coat leaves the cell to others.
    pub fn fit(&self, window: Window) -> Option<Fit<'_>> {
        let shown: &[usize] = if self.is_offset() { &[4, 5, 7, 8] } else { &[4] };
        shown.iter().find(|&&cell| self.shows[usize::from(window[cell])])?;
        let (patterns, colours) = match &self.art {
            Art::Plain(variants) => return Some(Fit::Exact(variants)),
            Art::Wang(patterns, colours) => {
                (patterns, window.map(|surface| colours[usize::from(surface)]))
            }
        };
        let (pattern, own) = (patterns.around(colours), colours[4]);
        let fit = match patterns.fitting(pattern) {
            fitting if self.is_offset() || pattern.contains(&own) => fitting.map(Fit::Exact),
            _ if !patterns.loners[usize::from(own)].0.is_empty() => {
                Some(Fit::Exact(&patterns.loners[usize::from(own)]))
            }
            fitting => {
                let solid = || patterns.fitting(patterns.set.kind.mask([own; 8]));
                fitting.or_else(solid).map(|variants| Fit::Makeshift(variants, own))
            }
        };
        Some(fit.unwrap_or(Fit::Missing(pattern)))
    }

    pub fn is_offset(&self) -> bool {
        matches!(&self.art, Art::Wang(patterns, _) if patterns.set.kind == WangKind::Corner)
    }
}

/// Each coat that the casting calls for, with its stratum, from the bottom up.
pub(super) fn coats<'a>(
    tileset: &'a Tileset,
    turns: Turns,
    surfaces: &[Surface],
    casting: &Casting,
) -> Vec<(Stratum, Coat<'a>)> {
    // A Wang set is one coat, in the lowest stratum that any of its colours is wanted in.
    let key = |terrain: usize| match casting.terrains[terrain].source {
        Source::Wang { set, .. } => Ok(set),
        Source::Plain(_) => Err(terrain),
    };
    let parts = casting.parts.iter().flatten().map(|part| (part.terrain, part.stratum));
    let mut strata = BTreeMap::new();
    for (terrain, stratum) in
        parts.chain(casting.beneath.iter().flatten().map(|&terrain| (terrain, Stratum::Ground)))
    {
        let (lowest, _) = strata.entry(key(terrain)).or_insert((stratum, terrain));
        *lowest = stratum.min(*lowest);
    }
    // Ground is laid beneath a surface only if that lies in a higher layer.
    let beneath = |surface: usize| {
        casting.parts[surface]
            .filter(|part| strata[&key(part.terrain)].0 > Stratum::Ground)
            .and(casting.beneath[surface])
    };
    let coat = |&(stratum, terrain): &(Stratum, usize)| {
        let is_ours = |other: &usize| key(*other) == key(terrain);
        let own = casting.parts.iter().map(|part| part.map(|part| part.terrain).filter(is_ours));
        let below = (0..surfaces.len()).map(|surface| beneath(surface).filter(is_ours));
        let coat = match &casting.terrains[terrain].source {
            Source::Plain(tiles) => Coat {
                art: Art::Plain(Variants::new(
                    tileset,
                    tiles.iter().copied().map(Laid::of).collect(),
                )),
                shows: own.zip(below).map(|(own, below)| own.or(below).is_some()).collect(),
            },
            &Source::Wang { set, .. } => {
                let patterns = Patterns::new(tileset, &tileset.wang_sets[set], turns);
                // Ground with a rim of its own ends where the walls begin.
                let reaches =
                    |surface: &Surface| !patterns.has_gaps || surface.role != Ground::Wall;
                let shown = own
                    .zip(below)
                    .zip(surfaces)
                    .map(|((own, below), surface)| own.or(below.filter(|_| reaches(surface))));
                let shown = shown.map(|terrain| match casting.terrains[terrain?].source {
                    Source::Wang { colour, .. } => Some(colour),
                    Source::Plain(_) => None,
                });
                let shown: Vec<_> = shown.collect();
                let is_own = |surface: usize| {
                    casting.parts[surface].is_some_and(|part| is_ours(&part.terrain))
                };
                wang_coat(patterns, &shown, is_own, surfaces, casting)
            }
        };
        (stratum, coat)
    };
    let mut coats: Vec<_> =
        strata.values().map(coat).filter(|(_, coat)| coat.shows.contains(&true)).collect();
    coats.sort_by_key(|(stratum, coat)| (*stratum, coat.is_offset()));
    coats
}

/// `shown` has the colour of each surface that the set shows. The others need one too, as neighbours.
fn wang_coat<'a>(
    patterns: Patterns<'a>,
    shown: &[Option<u8>],
    is_own: impl Fn(usize) -> bool,
    surfaces: &[Surface],
    casting: &Casting,
) -> Coat<'a> {
    let colours = (1..=u8::MAX).take(patterns.set.colours.len());
    let lowest =
        colours.min_by_key(|&colour| (shown.contains(&Some(colour)), patterns.rank(colour)));
    let backdrop = lowest.filter(|_| !patterns.has_gaps).unwrap_or(0);
    let is_named = |surface: usize| casting.parts[surface].is_some_and(|part| part.is_named);
    let colour = |other: usize| {
        let mut runners = (0..surfaces.len()).filter(|&own| {
            is_named(own)
                && is_named(other)
                && is_own(own)
                && surfaces[own].runs_into(&surfaces[other])
        });
        shown[other].or_else(|| runners.find_map(|own| shown[own])).unwrap_or(backdrop)
    };
    let colours = (0..surfaces.len()).map(colour).collect();
    Coat { shows: shown.iter().map(Option::is_some).collect(), art: Art::Wang(patterns, colours) }
}
