//! What makes a layout worth exploring: map, compass, treasure, and a pace for its enemies.

use levelsmith_core::Stream;

use super::layout::Layout;
use crate::Seed;
use crate::level::atlas::{Area, Purpose, Role};
use crate::level::{Atlas, Entity, EntityKind, Item};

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
    ) -> &'a mut Entity {
        self.counts[area as usize] += 1;
        layout.put(kind, area, self.counts[area as usize] - 1)
    }

    /// Lays each of `items` before the boss, near half its depth, and in a bare dead end if it can.
    /// What `is_prized` is best behind a lock of its own.
    pub fn hide_halfway(
        &mut self,
        layout: &mut Layout,
        items: impl Iterator<Item = Item>,
        is_prized: bool,
        stream: &mut Stream,
    ) {
        let Layout { atlas: Atlas { areas, connections, .. }, doors, .. } = &*layout;
        let half = greatest_depth(areas).div_ceil(2);
        let mut near = Vec::with_capacity(16);
        near.push((0, 30));
        for (way, door) in
            connections.iter().zip(doors).filter(|(way, _)| way.purpose == Purpose::Branch)
        {
            let area = &areas[way.areas[1] as usize];
            let distance = area.depth.abs_diff(half);
            if area.role == Role::Plain && distance <= 2 + half / 4 {
                let is_apt = self.is_dead_end[way.areas[1] as usize];
                let is_guarded = is_prized && !door.needs.is_empty();
                near.push((
                    way.areas[1],
                    2 * distance + 5 * u32::from(!is_apt) + 3 * u32::from(!is_guarded),
                ));
            }
        }
        for item in items {
            let cost = |&&(area, cost): &&(u32, u32)| {
                cost + 8 * self.counts[area as usize] + stream.below(3)
            };
            let &(area, _) = near.iter().min_by_key(cost).expect("the start is among them");
            self.put(layout, EntityKind::Item { item: item.name() }, area);
        }
    }

    /// Gives treasure to each dead end that holds nothing, and to other bare areas by `chance`.
    /// Unless that is 0, there is some. Its value rises with depth, from 10 to about 100.
    pub fn scatter_treasure(&mut self, layout: &mut Layout, chance: f64, seed: Seed) {
        let mut stream = seed.stream("treasure");
        let deepest = greatest_depth(&layout.atlas.areas).max(1);
        let mut has_any = false;
        let last = layout
            .atlas
            .areas
            .iter()
            .rposition(|area| area.role == Role::Plain)
            .filter(|_| chance > 0.0);
        for number in 0..layout.atlas.areas.len() {
            let Area { role, depth, .. } = layout.atlas.areas[number];
            let is_bare = role == Role::Plain && self.counts[number] == 0;
            if is_bare && (self.is_dead_end[number] || stream.chance(chance))
                || !has_any && Some(number) == last
            {
                has_any = true;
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
