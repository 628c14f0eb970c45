//! What the icons of a picture mean.

use std::collections::BTreeMap;

use levelsmith_core::level::{Item, KEY_COLOURS, TOOLS};

use super::Icon;
use crate::picture::lettering::shortened;

/// A line for each kind among `icons`: a thing, the doors that it opens, and their name.
pub(in crate::picture) fn legend<'a>(
    icons: impl Iterator<Item = Icon<'a>>,
) -> Vec<(Vec<Icon<'a>>, String)> {
    let mut lines: BTreeMap<(u8, String), [Option<Icon>; 2]> = BTreeMap::new();
    for icon in icons {
        let is_second = matches!(icon, Icon::Lock(..) | Icon::Stairs { is_down: false, .. });
        let shown =
            lines.entry(meaning(icon)).or_default()[usize::from(is_second)].get_or_insert(icon);
        // The first of each series, so that a key and its door match.
        let order = |icon: Icon| icon.label().map(|label| (label.len(), label));
        if order(icon) < order(*shown) {
            *shown = icon;
        }
    }
    lines
        .into_iter()
        .map(|((_, name), icons)| (icons.into_iter().flatten().collect(), name))
        .collect()
}

/// Its rank in the legend, and its name.
fn meaning(icon: Icon) -> (u8, String) {
    let (rank, name) = match icon {
        Icon::Start => (0, "Start"),
        Icon::Goal => (1, "Goal"),
        Icon::Boss(_) => (2, "Boss"),
        Icon::Item(name) | Icon::Lock(name, _) => match Item::named(name) {
            Some(Item::Boss) => (2, "Boss"),
            Some(Item::BossKey) => (3, "Boss key"),
            Some(Item::Fragment) => (3, "Boss key fragment"),
            Some(Item::SmallKey) => (4, "Small key"),
            Some(Item::UniqueKey(_)) => (5, "Key to one door"),
            Some(Item::ColouredKey(number)) => {
                return (6, capitalised(KEY_COLOURS[number as usize % KEY_COLOURS.len()]) + " key");
            }
            Some(Item::Tool(number)) => {
                return (7, capitalised(TOOLS[number as usize % TOOLS.len()]));
            }
            Some(Item::Enemies(_)) => (8, "Enemies"),
            Some(Item::Map) => (17, "Map"),
            Some(Item::Compass) => (18, "Compass"),
            _ => (20, name),
        },
        Icon::Switch(_) => (9, "Switch"),
        Icon::Barrier(_, false) => (10, "Open until switched"),
        Icon::Barrier(_, true) => (11, "Open once switched"),
        Icon::OneWay(_) => (12, "One-way door"),
        Icon::Door => (13, "Door"),
        Icon::SecretDoor => (14, "Secret door"),
        Icon::Stairs { .. } => (15, "Stairs"),
        Icon::Portal(_) => (16, "Portal"),
        Icon::Treasure => (19, "Treasure"),
        Icon::Other(name) => (21, name),
    };
    (rank, shortened(name, 20))
}

fn capitalised(word: &str) -> String {
    word[..1].to_uppercase() + &word[1..]
}
