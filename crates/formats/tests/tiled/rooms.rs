//! Room templates that were drawn in Tiled.

use levelsmith_core::template::Templates;
use levelsmith_formats::tiled::read_templates;

use super::*;

/// Two rooms of 3x3 side by side.
fn rooms(objects: &str) -> Result<Templates> {
    let cells = layer("a", "1,1,1,1,1,1, 1,3,1,1,3,1, 1,1,1,1,1,1");
    let map = map(&format!("{TILES}{cells}<objectgroup>{objects}</objectgroup>"));
    read_templates(
        map.replace(r#"width="3" height="2""#, r#"width="6" height="3""#).as_bytes(),
        &mut Desk::default(),
    )
}

#[test]
fn rooms_are_those_of_the_same_text() {
    let options = properties(&[
        ["tags", "string", "Boss, exit"],
        ["weight", "int", "3"],
        ["no-turn", "bool", "true"],
        ["start", "bool", "false"],
    ]);
    let drawn = rooms(&format!(
        r#"<object type="room" name="great hall" width="48" height="48">{options}</object>
        <object class="room" x="49" width="46" height="48"/>
        <object type="door" x="32" y="16" width="32" height="16"/><object name="spot" x="20" y="20"/>"#
    ));
    let text =
        "room great-hall boss exit weight 3 no-turn\n###\n#*+\n###\nroom room-2\n###\n+.#\n###";
    assert_eq!(drawn.unwrap(), text.parse().unwrap());
}

#[test]
fn a_fault_is_shown_in_the_map() {
    let room = |extra: &str| {
        format!(
            r#"<object id="1" type="room" name="a" x="48" width="48" height="48">{extra}</object>"#
        )
    };
    assert_refused(
        rooms(&(room("") + r#"<object type="door" x="48"/>"#)),
        "object 1 (`a`), cell 3,0: a door mark lies in a corner",
    );
    assert_refused(rooms(&room(&properties(&[["bos", "bool", "true"]]))), "did you mean `boss`");
    assert_refused(rooms(&room("").replace("x=\"48\"", "x=\"96\"")), "outside the map");
    assert_refused(rooms(r#"<object type="dor"/>"#), "did you mean `door`");
    assert_refused(rooms(""), "no `room` object");
}

#[test]
fn the_example_has_rooms_of_the_starter_set() {
    let example = |name| std::fs::read(format!("../../examples/{name}")).unwrap();
    let drawn = read_templates(&example("rooms.tmx"), &mut Desk::default()).unwrap();
    let typed: Templates = String::from_utf8(example("rooms.txt")).unwrap().parse().unwrap();
    assert_eq!(drawn.iter().filter(|room| typed.contains(room)).count(), 6);
}
