//! Two ways to know that a change leaves a dungeon sound.
//!
//! A zone is a group of areas that open branches join. A timid change leaves each way between the
//! same two zones and each thing in the same one, so the dungeon plays as it did. A bold change
//! may do anything, and stands only if the dungeon is then proved anew.

use levelsmith_core::UnionFind;

use crate::dungeon::{Layout, proof};
use crate::level::atlas::{Connection, Purpose};
use crate::level::{Door, EntityKind, Item};

/// The areas, summed over all proofs, that one pass may spend on bold changes. Each of those
/// has a small chance that the tiles lack the layout's certificate, which costs another attempt.
const WORK: usize = 1 << 17;

/// The proofs that a pass can afford. A dungeon that is not sound already has none to match.
pub fn proofs(layout: &Layout) -> usize {
    if is_sound(layout) { (WORK / layout.atlas.areas.len()).min(2000) } else { 0 }
}

/// The timid changes between two looks at the certificate. They cannot harm the dungeon, but now
/// and then one hides the certificate from the checker, which would then have to search.
pub fn stride(areas: usize) -> usize {
    64 + areas / 16
}

/// Whether each lock matters, and each area can be reached whatever the order of play.
pub fn is_sound(layout: &Layout) -> bool {
    let ways = layout.atlas.connections.iter().zip(&layout.doors);
    let yards = yards(layout.atlas.areas.len(), ways.clone());
    let matters = |(way, door): (&Connection, &Door)| {
        door.needs.is_empty() || yards[way.areas[0] as usize] != yards[way.areas[1] as usize]
    };
    ways.into_iter().all(matters) && proof::is_thorough(layout)
}

/// The zone of each area.
pub fn zones(layout: &Layout) -> Vec<u32> {
    let ways = layout.atlas.connections.iter().zip(&layout.doors);
    groups(
        layout.atlas.areas.len(),
        ways.filter(|(way, door)| way.purpose == Purpose::Branch && door.is_open()),
    )
}

/// For each area, the group that `ways` join it to with no lock between.
pub fn yards<'a>(areas: usize, ways: impl Iterator<Item = (&'a Connection, &'a Door)>) -> Vec<u32> {
    groups(areas, ways.filter(|(_, door)| door.needs.is_empty()))
}

fn groups<'a>(areas: usize, ways: impl Iterator<Item = (&'a Connection, &'a Door)>) -> Vec<u32> {
    let mut groups = UnionFind::new(areas as u32);
    ways.for_each(|(way, _)| _ = groups.join(way.areas[0], way.areas[1]));
    groups.into_numbers().0
}

/// Enemies that go where an end of their door goes.
pub struct Fight {
    content: usize,
    way: usize,
    end: usize,
}

pub fn fights(layout: &Layout) -> Vec<Fight> {
    let mut enemies = Vec::new();
    for (number, content) in layout.contents.iter().enumerate() {
        if let EntityKind::Item { item } = &content.entity.kind
            && Item::is_foe(item)
        {
            enemies.push(((content.area, item), number));
        }
    }
    enemies.sort_unstable();
    let mut fights = Vec::new();
    for (way, door) in layout.doors.iter().enumerate() {
        for (need, end) in door.needs.iter().flat_map(|need| [(need, 0), (need, 1)]) {
            let key = (layout.atlas.connections[way].areas[end], &need.item);
            let found = enemies.binary_search_by_key(&key, |enemy| enemy.0).ok();
            fights.extend(found.map(|place| Fight { content: enemies[place].1, way, end }));
        }
    }
    fights
}

/// Brings enemies, and the directions of one-way doors, up to date with their ways.
pub fn follow_ways(layout: &mut Layout, fights: &[Fight]) {
    for &Fight { content, way, end } in fights {
        layout.contents[content].area = layout.atlas.connections[way].areas[end];
    }
    for (way, door) in layout.atlas.connections.iter().zip(&mut layout.doors) {
        door.only = door.only.and(way.direction());
    }
}
