//! What a door needs and a player holds, as lists that are easy to type: `spend 2 small-key, bombs`.

use levelsmith_core::level::{Item, Need};
use serde_json::{Value, json};

const SPEND: &str = "spend";

/// The list, unless a name in it would be misread.
pub(super) fn spell(needs: &[Need]) -> Option<String> {
    let spell = |Need { item, count, spends }: &Need| {
        let verb = match (spends, is_usually_spent(item)) {
            (true, _) => "spend ",
            (false, true) => "hold ",
            (false, false) => "",
        };
        let count = if count.get() == 1 { String::new() } else { format!("{count} ") };
        format!("{verb}{count}{item}")
    };
    let text = needs.iter().map(spell).collect::<Vec<_>>().join(", ");
    (!text.starts_with('[') && read(&text) == json!(needs)).then_some(text)
}

/// As the level file has them. With neither `spend` nor `hold`, a key is spent if those of its name
/// in a generated dungeon are: to take `small-key` for a key that is kept would prove too much.
pub(super) fn read(text: &str) -> Value {
    let need = |text: &str| {
        let (verb, rest) = match text.split_once(' ') {
            Some((verb, rest))
                if [SPEND, "hold"].iter().any(|word| verb.eq_ignore_ascii_case(word)) =>
            {
                (Some(verb.eq_ignore_ascii_case(SPEND)), rest.trim_start())
            }
            _ => (None, text),
        };
        let counted =
            rest.split_once(' ').and_then(|(count, item)| Some((count.parse::<i64>().ok()?, item)));
        let (count, item) = counted.map_or((1, rest), |(count, item)| (count, item.trim_start()));
        json!({"item": item, "count": count, "spends": verb.unwrap_or_else(|| is_usually_spent(item))})
    };
    entries(text).map(need).collect()
}

fn is_usually_spent(item: &str) -> bool {
    Item::named(item).is_some_and(Item::is_spent)
}

/// The list, unless a name in it would be misread.
pub(super) fn spell_names(names: &[String]) -> Option<String> {
    let text = names.join(", ");
    (!text.starts_with('[') && entries(&text).eq(names)).then_some(text)
}

pub(super) fn entries(text: &str) -> impl Iterator<Item = &str> {
    text.split([',', ';', '\n']).map(str::trim).filter(|entry| !entry.is_empty())
}
