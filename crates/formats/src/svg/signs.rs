//! The map's signs, each drawn round the middle of a tile. `currentColor` is that of the entity.

use std::io::{self, Write};

use levelsmith_core::Point;
use levelsmith_core::level::Look;

use super::INK;

/// Signs are explained in the order of their ranks.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Sign {
    rank: u32,
    pub id: &'static str,
    pub meaning: &'static str,
    /// In ink on white, unless it says otherwise.
    art: &'static str,
}

macro_rules! signs {
    ($($name:ident $id:literal $meaning:literal $art:expr;)+) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Rank { $($name,)+ }
        $(pub(super) const $name: Sign = Sign { rank: Rank::$name as u32, id: $id, meaning: $meaning, art: $art };)+
    };
}

signs! {
    START "start" "Start" r##"<circle r="16" fill="currentColor"/><path d="M0-10L3-3 10-3 4 2 6 9 0 5-6 9-4 2-10-3-3-3Z" stroke="none"/>"##;
    ROBOT "robot" "Robot" r#"<path d="M0-15L13 13 0 7-13 13Z" fill="currentColor"/>"#;
    GOAL "goal" "Goal" r#"<path d="M-8 16V-16M-14 16H-2"/><path d="M-8-16L15-8-8 1Z" fill="currentColor"/>"#;
    LIGHT "light" "Light" r##"<circle r="7" fill="#ffd630"/><path d="M0-11V-15M0 11V15M11 0H15M-11 0H-15M8 8L11 11M-8 8L-11 11M8-8L11-11M-8-8L-11-11"/>"##;
    DOOR "door" "Door" r#"<path d="M-20 0H20" stroke-width="6"/><path d="M-13-7H13V7H-13Z"/>"#;
    LOCK "lock" "Locked door" r##"<path d="M-7-3V-8a7 7 0 0 1 14 0V-3" fill="none" stroke-width="3.5"/><rect x="-11" y="-3" width="22" height="17" rx="2" fill="currentColor"/><path d="M0 3V8" stroke-width="3.5"/>"##;
    BARRIER "barrier" "Switched gate" r#"<path d="M-13-12H13V12H-13Z" fill="currentColor"/><path d="M-5-12V15M5-12V15M-13-4H13M-13 5H13"/>"#;
    ONE_WAY "one-way" "One-way door" r#"<path d="M0-17L12-3H5V15H-5V-3H-12Z"/>"#;
    SECRET "secret" "Secret door" r##"<circle r="17" fill="#e2ccfa"/><path d="M6-8C-8-15-11-2 0 0S8 15-6 8" fill="none" stroke-width="4"/>"##;
    KEY "key" "Key" r#"<path d="M-3-3H17V9H13V3H10V7H6V3H-3Z" fill="currentColor"/><circle cx="-9" r="8.5" fill="currentColor"/><circle cx="-10" r="2.8"/>"#;
    ITEM "item" "Item" r#"<path d="M-7-11H7L14-3 0 14-14-3Z" fill="currentColor"/><path d="M-14-3H14M-5-3L0 14 5-3" fill="none" stroke-width="1.4"/>"#;
    TREASURE "treasure" "Treasure" r#"<path d="M-15 12V-3q0-9 8-9H7q8 0 8 9V12Z" fill="currentColor"/><path d="M-15-1H15"/><path d="M-3-4H3V5H-3Z"/>"#;
    FOES "foes" "Enemies" r#"<path d="M-14-14L-8-13 9 6 6 9-13-8ZM14-14L8-13-9 6-6 9 13-8Z"/><path d="M3 12L12 3M8 8L14 14M-3 12L-12 3M-8 8L-14 14" stroke-width="3.5"/>"#;
    BOSS "boss" "Boss" r##"<path d="M-8 16V9C-21 3-17-16 0-16S21 3 8 9V16Z"/><path d="M-3 11V16M3 11V16"/><path d="M-6-2h0M6-2h0" stroke-width="8"/><path d="M0 5h0" stroke-width="4"/>"##;
    SWITCH "switch" "Switch" r#"<path d="M0 8L8-9" stroke-width="3.5"/><circle cx="9" cy="-10" r="5.5" fill="currentColor"/><path d="M-12 14a12 11 0 0 1 24 0Z"/>"#;
    DOWN "down" "Stairs down" r#"<path d="M-17-17H17V17H-17Z"/><path d="M-13-11H13M-10-5H10M-7 1H7M-4 7H4M-1 12H1"/>"#;
    UP "up" "Stairs up" r#"<path d="M-17-17H17V17H-17Z"/><path d="M-12 11H-4V3H4V-5H12V-12" fill="none" stroke-width="3"/>"#;
    PORTAL "portal" "Portal" r#"<circle r="16" fill="currentColor"/><path d="M0 0a3 3 0 0 1 5 2a6 6 0 0 1-11 0a9 9 0 0 1 16-6" fill="none"/>"#;
    GUARD "guard" "Guard and patrol" r##"<path d="M-12-13H12V1Q12 11 0 16-12 11-12 1Z" fill="#e23a3e"/>"##;
    OTHER "other" "Other" r#"<circle r="9" fill="currentColor"/>"#;
    POWER_LINE "power-line" "Power line" r##"<path d="M-15 0H15" stroke-width="3"/><circle cx="-15" r="4.5"/><circle cx="15" r="4.5"/>"##;
    PILLAR "pillar" "Pillar" r##"<circle r="12" fill="#77737c"/>"##;
    STATUE "statue" "Statue" r##"<circle r="14"/><path d="M0-10L2.5-3 10-3 4 1.5 6 8.5 0 4.5-6 8.5-4 1.5-10-3-2.5-3Z" fill="#1d1a20" stroke="none"/>"##;
    BRAZIER "brazier" "Brazier" r##"<circle r="13"/><path d="M0-9Q9 1 5 6T-5 6Q-8 2-3-3L-1 0Z" fill="#f6a23c" stroke-width="1.5"/>"##;
    GRAVE "grave" "Grave" r##"<path d="M-9 13V-5a9 9 0 0 1 18 0V13ZM-13 13H13" fill="#e4e4e6"/><path d="M0-6V6M-4-2H4" stroke-width="1.8"/>"##;
    TREE "tree" "Tree" r##"<path d="M0-14a8 8 0 0 1 12 7a8 8 0 0 1 0 14a8 8 0 0 1-12 7a8 8 0 0 1-12-7a8 8 0 0 1 0-14a8 8 0 0 1 12-7Z" fill="#d3e4c8"/><path d="M0 0h0" stroke-width="5"/>"##;
    CRYSTAL "crystal" "Crystals" r##"<path d="M-5 13L-14 1-13-6-6-3ZM5 13L14 3 14-4 7-2ZM-4 13L-6-8 0-16 6-8 4 13Z" fill="#d8f0f6" stroke-width="2"/>"##;
    WATER "water" "Water" r##"<path d="M-17-14H17V14H-17Z" fill="#d6e8f4" stroke="#35678e"/><path d="M-12-1q4 5 8 0q4 5 8 0q4 5 8 0" fill="none" stroke="#4f86b0" stroke-width="1.5"/>"##;
    BRIDGE "bridge" "Bridge" r##"<path d="M-17-14H17V14H-17Z" fill="#e6d2b0"/>"##;
    ROUGH "rough" "Rough ground" r##"<path d="M-17-14H17V14H-17Z" fill="#efe7da" stroke="none"/><path d="M-11-7h1M3-9h1M10 0h1M-3 1h1M-10 8h1M5 9h1" stroke="#6b5a48"/>"##;
    PATH "path" "Path" r##"<path d="M-17-14H17V14H-17Z" fill="#ece6d8" stroke="none"/>"##;
    CARPET "carpet" "Carpet" r##"<path d="M-17-14H17V14H-17Z" fill="#efd6d2" stroke="#a9655e" stroke-width="1.5"/>"##;
    DAIS "dais" "Dais" r##"<path d="M-17-14H17V14H-17Z" fill="#f7efd4"/>"##;
    ROOF "roof" "Roof, with storeys" r##"<path d="M-17-14H17V14H-17Z" fill="#d9c7a5"/><text y="7" font-size="20" fill="#1d1a20" stroke="none">3</text>"##;
}

pub(super) fn of_prop(look: Look) -> Sign {
    match look {
        Look::Statue => STATUE,
        Look::Brazier => BRAZIER,
        Look::Gravestone => GRAVE,
        Look::Tree => TREE,
        Look::Crystal => CRYSTAL,
        _ => PILLAR,
    }
}

impl Sign {
    pub fn define(self, out: &mut impl Write) -> io::Result<()> {
        let Self { id, art, .. } = self;
        writeln!(out, r##"<g id="{id}" fill="#fff" stroke="{INK}" stroke-width="2.4">{art}</g>"##)
    }

    /// `more` is empty, or further attributes after a space.
    pub fn place(self, Point { x, y }: Point, more: &str, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, r##"<use xlink:href="#{}" x="{x}" y="{y}"{more}/>"##, self.id)
    }
}
