//! What makes a layout worth exploring: map, compass, treasure, and a pace for its enemies.

use super::layout::Layout;
use crate::Seed;
use crate::level::atlas::{Area, Role};
use crate::level::{EntityKind, Item};

/// How many things lie in each area, and which areas lead on to no other.
pub(super) struct Stock {
    pub counts: Vec<u32>,
    pub is_dead_end: Vec<bool>,
}

impl Stock {
    pub fn of(layout: &Layout) -> Self {
        let areas = &layout.atlas.areas;
        let mut stock = Self { counts: vec![0; areas.len()], is_dead_end: vec![true; areas.len()] };
        layout.contents.iter().for_each(|content| stock.counts[content.area as usize] += 1);
        for parent in areas.iter().filter_map(|area| area.parent) {
            stock.is_dead_end[parent as usize] = false;
        }
        stock
    }

    /// Puts something in the emptiest room of `area` that is furthest in.
    pub fn put<'a>(
        &mut self,
        layout: &'a mut Layout,
        kind: EntityKind,
        area: u32,
    ) -> &'a mut crate::level::Entity {
        self.counts[area as usize] += 1;
        layout.put(kind, area, self.counts[area as usize] - 1)
    }

    /// Lays each of `items` before the boss, near half its depth, and in a bare dead end if it can.
    pub fn hide_halfway(
        &mut self,
        layout: &mut Layout,
        items: impl Iterator<Item = Item>,
        seed: Seed,
    ) {
        let mut stream = seed.stream("halfway");
        let half = greatest_depth(&layout.atlas.areas).div_ceil(2);
        let distance = |area: &Area| area.depth.abs_diff(half);
        let near: Vec<(u32, u32)> = (0..)
            .zip(&layout.atlas.areas)
            .filter(|&(number, area)| number == 0 || area.role == Role::Plain)
            .filter(|&(number, area)| number == 0 || distance(area) <= 2 + half / 4)
            .map(|(number, area)| (number, 2 * distance(area) + 20 * u32::from(number == 0)))
            .collect();
        for item in items {
            let cost = |&&(area, distance): &&(u32, u32)| {
                let (count, is_dead_end) =
                    (self.counts[area as usize], self.is_dead_end[area as usize]);
                distance + 5 * count + 4 * u32::from(!is_dead_end) + stream.below(3)
            };
            let &(area, _) = near.iter().min_by_key(cost).expect("the start is among them");
            self.put(layout, EntityKind::Item { item: item.name() }, area);
        }
    }

    /// Gives treasure to each dead end that holds nothing, and to other bare areas by `chance`.
    /// Its value rises with depth, from 10 to about 100.
    pub fn scatter_treasure(&mut self, layout: &mut Layout, chance: f64, seed: Seed) {
        let mut stream = seed.stream("treasure");
        let deepest = greatest_depth(&layout.atlas.areas).max(1);
        for number in 0..layout.atlas.areas.len() {
            let Area { role, depth, .. } = layout.atlas.areas[number];
            let is_bare = role == Role::Plain && self.counts[number] == 0;
            if is_bare && (self.is_dead_end[number] || stream.chance(chance)) {
                let chest = self.put(layout, treasure(), number as u32);
                chest.properties.insert("value".into(), (10 + 90 * depth / deepest).into());
            }
        }
    }
}

pub(super) fn treasure() -> EntityKind {
    EntityKind::Other { name: "treasure".into() }
}

/// The depth of the boss, or of whatever else lies deepest before the exit.
fn greatest_depth(areas: &[Area]) -> u32 {
    areas.iter().filter(|area| area.role != Role::Exit).map(|area| area.depth).max().unwrap_or(0)
}

/// Sets each area's intensity, which rises toward each key and the boss, and drops after it.
pub(super) fn pace(layout: &mut Layout) {
    const STEP: u32 = 12;
    let areas = &mut layout.atlas.areas;
    let deepest = greatest_depth(areas).max(1);
    let calm = |area: &Area| 10 + 30 * area.depth.min(deepest) / deepest;
    areas.iter_mut().for_each(|area| area.intensity = calm(area));
    let mut is_peak = vec![false; areas.len()];
    for content in &layout.contents {
        if let EntityKind::Item { item } = &content.entity.kind
            && !matches!(item.as_str(), "map" | "compass")
        {
            let area = &mut areas[content.area as usize];
            area.intensity = if area.role == Role::Boss { 100 } else { calm(area) + 45 };
            is_peak[content.area as usize] = true;
        }
    }
    for number in (0..areas.len()).rev() {
        let approach = areas[number].intensity.saturating_sub(STEP);
        if let Some(parent) = areas[number].parent.filter(|&parent| !is_peak[parent as usize]) {
            let parent = &mut areas[parent as usize];
            parent.intensity = parent.intensity.max(approach);
        }
    }
    for number in 0..areas.len() {
        let Area { role, parent, intensity, .. } = areas[number];
        areas[number].intensity = match (role, parent.map(|parent| parent as usize)) {
            (Role::Start | Role::Exit, _) => 0,
            (_, Some(parent)) if is_peak[parent] && !is_peak[number] => {
                intensity.min(calm(&areas[parent]))
            }
            _ => intensity,
        };
    }
}
