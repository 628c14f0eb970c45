use super::*;

#[test]
fn files_read_back_however_they_were_saved() {
    let text = design().to_json().unwrap();
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n").replace("600", "600.0"));
    for text in [text, windows] {
        assert_eq!(Design::read(text.as_bytes()), Ok(design()));
    }
    let results = results(&Study::new(design()).unwrap(), 2, ["DCBA", "", "AC"]);
    assert_eq!(Results::read(results.to_json().as_bytes()), Ok(results));
}

#[test]
fn a_broken_study_file_is_refused_with_the_cause() {
    let text = design().to_json().unwrap();
    let refusal = |text: &str| Study::read(text.as_bytes()).unwrap_err().message().to_owned();
    for (old, new, expected) in [
        ("\"format\": 1", "\"format\": 2, \"new\": 1", "reads format 1, not format 2"),
        ("\"study\"", "\"results\"", "a playtest's results file, not its study file"),
        ("\"playtest\"", "\"kind\"", "it has no field `playtest`"),
        ("\"cap\"", "\"caps\"", "unknown field `caps`"),
        ("\"cap\": 600", "\"cap\": 600, \"cap\": 60", "duplicate field `cap`"),
        ("600", "-1", "-1 is not a whole number in range at line 6"),
        ("\"drawn\"", "\"human\"", "unknown variant `human`, expected `generated` or `drawn`"),
        (
            "\"width\":3",
            "\"width\":9",
            "a broken level (floor 0: its tiles are 3x1, but the level says 9x1) at line",
        ),
        ("\"players\": 4,", "\"players\": 4", "not valid JSON"),
    ] {
        let found = refusal(&text.replace(old, new));
        assert!(found.contains(expected), "{found}");
    }
    assert!(refusal(&text[..200]).contains("the file is cut off"));
    assert!(refusal(&" ".repeat(33 << 20)).contains("beyond the limit of 32 MiB"));
    let nested = format!("\"kind\":\"map\",\"deep\":{}{}", "[".repeat(9999), "]".repeat(9999));
    assert!(refusal(&text.replace("\"kind\":\"map\"", &nested)).contains("recursion limit"));
}

#[test]
fn an_invitation_survives_the_mail_or_says_that_it_did_not() {
    let study = Study::new(design()).unwrap();
    let code = &study.invitations().unwrap()[2];
    let invitation = Invitation::open(code).unwrap();
    let assigned: Vec<_> =
        study.orders()[2].iter().map(|&level| study.levels[level].clone()).collect();
    assert_eq!((invitation.player, invitation.cap, &invitation.levels), (3, 600, &assigned));
    assert_eq!(invitation.tutorials[0].advice, "Go east.");
    assert_eq!(Invitation::open(&format!("{}\r\n {}\n", &code[..70], &code[70..])), Ok(invitation));

    let slip = if &code[90..91] == "A" { "B" } else { "A" };
    let others = [format!("{}{slip}{}", &code[..90], &code[91..]), code.replacen('3', "0", 1)];
    for broken in (0..code.len()).map(|end| code[..end].to_owned()).chain(others) {
        let refusal = Invitation::open(&broken).unwrap_err();
        assert_eq!(refusal.message(), "this invitation is cut off or damaged", "{broken}");
    }
}

/// A study must outlast the release in which its links were made.
#[test]
fn saved_files_of_format_1_still_belong_together() {
    let study = Study::read(include_bytes!("format-1/study.json")).unwrap();
    let report = study.report([("results.json", &include_bytes!("format-1/results.json")[..])]);
    assert_eq!((report.players, report.set_aside), (vec![2], vec![]));
    let invitation = Invitation::open(include_str!("format-1/invitation.txt")).unwrap();
    assert_eq!(Invitation::open(&study.invitations().unwrap()[1]), Ok(invitation));
}
