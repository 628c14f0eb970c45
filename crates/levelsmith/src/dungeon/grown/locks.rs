//! Chooses the branches that are locked, and the kind of each lock.

use levelsmith_core::Stream;

use super::draft::Draft;
use super::quota::Quota;
use crate::dungeon::Dungeon;
use crate::level::Item;
use crate::level::atlas::Role;

/// Locks branches, and gives back the locks that were asked for and found none. Loops take those.
pub(super) fn fit(
    draft: &mut Draft,
    is_late: &[bool],
    quota: &Quota,
    mut stream: Stream,
) -> Vec<Item> {
    let boss = draft.outer_areas() as usize;
    draft.gates[boss - 1].lock = Some(quota.boss_key().0);
    if let Some(exit) = draft.gates.get_mut(boss) {
        exit.lock = Some(Item::Boss);
    }
    let mut branches = rank_branches(draft, boss, is_late, &mut stream);
    let mut locks = list_locks(quota, draft.areas.len() as u32, branches.len() as u32);
    stream.shuffle(&mut locks);
    // A further door for a key comes after its first.
    let first = |pick: fn(&Option<Item>) -> bool| locks.iter().position(pick);
    if let Some((further, own)) =
        first(Option::is_none).zip(first(|lock| lock.is_some_and(is_reusable)))
    {
        locks.swap(further.min(own), own);
    }
    // Enemies hold a door onward, so a fight is the last to be left over.
    if locks.len() > branches.len() {
        locks.sort_by_key(|lock| !matches!(lock, Some(Item::Enemies(_))));
    }
    let spare = locks.split_off(locks.len().min(branches.len()));
    branches.truncate(locks.len());
    branches.sort_unstable_by_key(|&(_, branch)| branch);

    // Keys are numbered in the order of play. Tools that are brought along come first.
    let (mut uniques, mut colours, mut tools, mut last_kept) = (0.., 0.., 0.., None);
    let mut number = |lock: Option<Item>, draft: &mut Draft| {
        let item = match lock {
            Some(Item::UniqueKey(_)) => uniques.next().map(Item::UniqueKey),
            Some(Item::ColouredKey(_)) => colours.next().map(Item::ColouredKey),
            Some(Item::Tool(_)) => tools.next().map(Item::Tool),
            Some(Item::Enemies(_)) => Some(draft.next_fight()),
            Some(other) => Some(other),
            None => last_kept,
        };
        last_kept = item.filter(|item| is_reusable(*item)).or(last_kept);
        item
    };
    for (&(_, branch), lock) in branches.iter().zip(locks) {
        draft.gates[branch as usize].lock = number(lock, draft);
    }
    spare.into_iter().filter_map(|lock| number(lock, draft)).collect()
}

/// Whether it opens any number of doors.
pub(super) fn is_reusable(item: Item) -> bool {
    matches!(item, Item::ColouredKey(_) | Item::Tool(_))
}

/// The branches that may be locked, best first. A lock matters most on the way to the boss and on
/// a branch to come back to, and needs somewhere before it to hide its key. No lock parts one
/// entrance from another.
fn rank_branches(
    draft: &mut Draft,
    boss: usize,
    is_late: &[bool],
    stream: &mut Stream,
) -> Vec<(u32, u32)> {
    const DEAD_END: u32 = 450;
    const SIDE_WAY: u32 = 250;
    const BARE: u32 = 450;
    let mut handicaps = vec![DEAD_END; boss + 1];
    handicaps[boss] = 0;
    for area in (1..=boss).rev() {
        let parent = draft.ways[area - 1].areas[0] as usize;
        handicaps[parent] = handicaps[parent].min(handicaps[area]).min(SIDE_WAY);
        // Whether play comes straight down to it, with no side branch since the last two areas.
        let is_bare = parent + 1 == area
            && draft.areas[parent].parent.is_none_or(|above| above as usize + 2 == area);
        handicaps[area] = if is_late[area] {
            0
        } else {
            handicaps[area] + BARE * (u32::from(is_bare) + u32::from(area < 3))
        };
    }
    for entrance in (1..boss).filter(|&area| draft.areas[area].role == Role::Start) {
        let mut area = entrance;
        while let Some(parent) = draft.areas[area].parent {
            draft.gates[area - 1].is_settled = true;
            area = parent as usize;
        }
    }
    let free = (0..boss - 1).filter(|&branch| !draft.gates[branch].is_settled);
    let mut branches: Vec<_> =
        free.map(|branch| (handicaps[branch + 1] + stream.below(1000), branch as u32)).collect();
    branches.sort_unstable();
    branches
}

/// The locks to fit. None is a further door for a coloured key or tool. What is left to `auto`
/// gives way, so that a quarter of the branches stay open.
fn list_locks(quota: &Quota, areas: u32, branches: u32) -> Vec<Option<Item>> {
    let Dungeon { small_keys, unique_keys, colours, tools, fights, .. } = quota.params;
    let mut room = (branches - branches / 4).saturating_sub(quota.locks());
    let mut settle = |asked: Option<u32>, wish: u32| {
        asked.unwrap_or_else(|| {
            let count = wish.min(room);
            room -= count;
            count
        })
    };
    let small_keys = settle(small_keys, areas / 5);
    let colours = settle(colours, (areas / 10).min(8));
    let counts = [
        (Some(Item::SmallKey), small_keys),
        (Some(Item::ColouredKey(0)), colours),
        (Some(Item::Tool(0)), tools),
        (None, settle(None, 3 * (colours + tools) / 2)),
        (Some(Item::UniqueKey(0)), settle(unique_keys, areas / 16)),
        (Some(Item::Enemies(0)), settle(fights, areas / 20)),
    ];
    let mut locks = Vec::with_capacity(branches as usize);
    counts
        .into_iter()
        .for_each(|(lock, count)| locks.extend(std::iter::repeat_n(lock, count as usize)));
    locks
}
