//! A report's page.

use levelsmith::Result;
use levelsmith::wording::counted;

use super::{Guesses, Plays, Points, Ranking, Report};
use crate::page::Page;
use crate::playtest::{Origin, thumbnail};
use crate::plot::{Ink, Rows, columns};
use crate::statistics::Summary;

/// A p-value below this is taken for a finding.
const SIGNIFICANT: f64 = 0.05;

const ORIGINS: [(Ink, &str); 2] = [(Ink::Solid, "Generated"), (Ink::Hatched, "Drawn")];

fn ink(origin: Origin) -> Ink {
    ORIGINS[origin as usize].0
}

impl Report<'_> {
    /// One HTML file that needs no other, with the plots as SVG and a picture of each level.
    pub fn to_html(&self) -> Result<String> {
        let design = self.study.design();
        let (tutorials, levels) =
            (counted(self.tutorials.len() as u64, "tutorial"), self.levels.len());
        let (cap, id) = (clock(design.cap.into()), self.study.id());
        let subtitle =
            format!("{tutorials} and {levels} test levels, at most {cap} each. Study {id}.");
        let mut page = Page::new(&design.title, &subtitle);
        page.headlines(&self.headlines());
        page.cautions(&self.cautions());

        let pictures = self
            .study
            .levels
            .iter()
            .map(|task| thumbnail(&task.level))
            .collect::<Result<Vec<_>>>()?;
        page.gallery(
            pictures
                .iter()
                .zip(&design.levels)
                .map(|(png, own)| (&png[..], &*own.name, own.origin.name())),
        );
        if let Some(guesses) = &self.guesses {
            self.tell_points(&mut page);
            self.tell_times(&mut page);
            self.tell_positions(&mut page);
            self.tell_guesses(&mut page, guesses);
        }
        Ok(page.finish())
    }

    fn rankings(&self) -> [(&'static str, Option<&Ranking>); 2] {
        [("Challenge", self.challenge.as_ref()), ("Fun", self.fun.as_ref())]
    }

    fn headlines(&self) -> Vec<(String, String)> {
        let (players, invited) = (self.players.len(), self.players.len() + self.missing.len());
        let mut figures = vec![(format!("{players} of {invited}"), "players sent results".into())];
        for (name, ranking) in self.rankings() {
            if let Some((generated, drawn)) =
                ranking.and_then(|ranking| ranking.generated.zip(ranking.drawn))
            {
                let what = format!("points for {}, generated vs drawn", name.to_lowercase());
                figures.push((format!("{:.1} vs {:.1}", generated.mean, drawn.mean), what));
            }
        }
        figures.extend(self.guesses.as_ref().map(|guesses| {
            (
                percent(guesses.right as f64 / guesses.count as f64),
                format!("of guesses right, {}", p_value(guesses.p)),
            )
        }));
        figures
    }

    fn cautions(&self) -> Vec<String> {
        let set_aside = self
            .set_aside
            .iter()
            .map(|one| format!("{} does not count: {}.", one.file, one.reason));
        let missing = (!self.missing.is_empty()).then(|| {
            let numbers: Vec<_> = self.missing.iter().map(u32::to_string).collect();
            format!(
                "No results yet from player{} {}.",
                if numbers.len() > 1 { "s" } else { "" },
                numbers.join(", ")
            )
        });
        set_aside.chain(missing).chain(self.warnings.iter().cloned()).collect()
    }

    fn tell_points(&self, page: &mut Page) {
        let (count, mut charts) = (self.levels.len(), Vec::new());
        page.heading("Challenge and fun");
        page.paragraph(&format!(
            "A player's first choice gets {count} points, and the last gets 1."
        ));
        for (name, ranking) in self.rankings() {
            let Some(ranking) = ranking else {
                page.paragraph(&format!("{name}: every player skipped this ranking."));
                continue;
            };
            let Ranking { players, for_generated, for_drawn, p, .. } = *ranking;
            let (ranked, skipped) =
                (counted(players as u64, "player"), self.players.len() - players);
            let sides = ranking.generated.and(ranking.drawn).map(|_| {
                format!(" Generated levels came out ahead for {for_generated}, and drawn ones for {for_drawn} (sign test, {}).", p_value(p))
            });
            page.paragraph(&format!(
                "{name}: {ranked} ranked, and {skipped} skipped.{}",
                sides.unwrap_or_default()
            ));

            let mut rows = Rows::up_to(count as f64);
            let bar = |rows: &mut Rows, label: &str, points: Points, ink| {
                rows.bar(label, points.mean, ink, &format!("{:.2}", points.mean));
            };
            for (level, &points) in self.levels.iter().zip(&ranking.levels) {
                bar(&mut rows, &level.plays.name, points, ink(level.origin));
            }
            rows.gap();
            for (points, (ink, origin)) in
                [ranking.generated, ranking.drawn].into_iter().zip(ORIGINS)
            {
                points.into_iter().for_each(|points| {
                    bar(&mut rows, &format!("All {}", origin.to_lowercase()), points, ink)
                });
            }
            charts.push((
                name.into(),
                rows.finish(&format!("{name}, by level and by origin"), "mean points", 1.0),
            ));
        }
        if !charts.is_empty() {
            page.legend(&ORIGINS);
            page.charts(charts);
            page.table(
                &[
                    "Level",
                    "Origin",
                    "Challenge, total",
                    "Challenge, mean",
                    "Fun, total",
                    "Fun, mean",
                ],
                self.points_rows(),
            );
        }
    }

    fn points_rows(&self) -> Vec<Vec<String>> {
        let row = |name: &str, origin: Origin, pick: &dyn Fn(&Ranking) -> Option<Points>| {
            let cells = self.rankings().map(|(_, ranking)| match ranking.and_then(pick) {
                Some(Points { total, mean }) => [total.to_string(), format!("{mean:.2}")],
                None => ["–".into(), "–".into()],
            });
            [[name.into(), origin.name().into()]].into_iter().chain(cells).flatten().collect()
        };
        let levels = self.levels.iter().enumerate();
        let levels = levels.map(|(place, level)| {
            row(&level.plays.name, level.origin, &|ranking| Some(ranking.levels[place]))
        });
        let origins = [
            row("All generated", Origin::Generated, &|ranking| ranking.generated),
            row("All drawn", Origin::Drawn, &|ranking| ranking.drawn),
        ];
        levels.chain(origins).collect()
    }

    fn tell_times(&self, page: &mut Page) {
        let tutorials: Vec<_> = self.tutorials.iter().map(|plays| (plays, Ink::Hollow)).collect();
        let levels: Vec<_> =
            self.levels.iter().map(|level| (&level.plays, ink(level.origin))).collect();
        let groups = [tutorials, levels];
        let mut wins = Rows::up_to(self.players.len() as f64);
        for group in groups.iter().filter(|group| !group.is_empty()) {
            for &(plays, ink) in group {
                wins.bar(
                    &plays.name,
                    plays.won as f64,
                    ink,
                    &format!("{}/{}", plays.won, self.players.len()),
                );
            }
            wins.gap();
        }
        page.heading("Times and finishes");
        page.paragraph(
            "Time spent includes players who gave up or ran into the cap, so it understates how long a hard level takes. \
             A box holds the middle half of the players, its line is the median, and the whiskers reach the extremes.",
        );
        page.legend(&[ORIGINS[0], ORIGINS[1], (Ink::Hollow, "Tutorial")]);
        let wins = wins.finish("Players who finished each level", "players", 1.0);
        page.charts([
            ("Time spent, and its median".into(), times("Time spent on each level", &groups)),
            ("Finished".into(), wins),
        ]);
        plays_table(page, "Level", groups.iter().flatten().map(|&(plays, _)| plays));
    }

    fn tell_positions(&self, page: &mut Page) {
        page.heading("Time against position");
        page.paragraph(&match self.seconds_per_position {
            Some(slope) => {
                let way = if slope < 0.0 { "less" } else { "more" };
                format!("The same level took {:.1} seconds {way} for each position later in the order, by least squares.", slope.abs())
            }
            None => "No level has been played in two positions yet, so position and level cannot be told apart.".into(),
        });
        let positions = [self.positions.iter().map(|plays| (plays, Ink::Hollow)).collect()];
        let mut firsts = Rows::up_to(self.players.len() as f64);
        for level in &self.levels {
            firsts.bar(
                &level.plays.name,
                level.first as f64,
                ink(level.origin),
                &level.first.to_string(),
            );
        }
        page.charts([
            ("Time spent, and its median".into(), times("Time spent in each position", &positions)),
            (
                "Came first".into(),
                firsts.finish("Players for whom each level came first", "players", 1.0),
            ),
        ]);
        plays_table(page, "Position", self.positions.iter());
    }

    fn tell_guesses(&self, page: &mut Page, guesses: &Guesses) {
        let &Guesses { count, right, interval: [least, most], expected, p, p_coin, ref chances } =
            guesses;
        page.heading("Guesses");
        let verdict = match p < SIGNIFICANT {
            true if right as f64 > expected => {
                "Players told these generated levels from the drawn ones better than chance."
            }
            true => {
                "Players did worse than chance: they took drawn levels for generated ones, and the other way round."
            }
            false => {
                "The guesses cannot be told from chance. That is no proof that the levels look alike, least of all with few players."
            }
        };
        let [share, least, most] = [right as f64 / count as f64, least, most].map(percent);
        page.paragraph(&format!("{right} of {count} guesses were right: {share}, with a 95% interval from {least} to {most}. {verdict}"));
        page.paragraph(&format!(
            "Had each player named as many levels, but blindly, {expected:.1} would be right (exact test, {}). \
             Against a coin for each guess, {} (exact binomial test). Both tests are two-sided.",
            p_value(p),
            p_value(p_coin)
        ));
        let mut rows = Rows::up_to(self.players.len() as f64);
        for level in &self.levels {
            let figure = format!("{}/{}", level.suspected, self.players.len());
            rows.bar(&level.plays.name, level.suspected as f64, ink(level.origin), &figure);
        }
        let likely = || (0..=count).filter(|&other| chances.0[other] > 1e-5).chain([right]);
        let (first, last) = (likely().fold(count, usize::min), likely().fold(0, usize::max));
        let mark = format!("{right} were right");
        let blindly = columns(
            "The chance of each number of right guesses",
            "right guesses",
            first,
            &chances.0[first..=last],
            (right, &mark),
        );
        page.legend(&ORIGINS);
        page.charts([
            (
                "Taken for generated".into(),
                rows.finish("Players who took each level for generated", "players", 1.0),
            ),
            ("What blind guessing gives".into(), blindly),
        ]);
    }
}

/// A box for each of the plays, with a gap after each group.
fn times(about: &str, groups: &[Vec<(&Plays, Ink)>]) -> String {
    let longest = groups
        .iter()
        .flatten()
        .filter_map(|(plays, _)| Some(plays.seconds?.most))
        .fold(0.0, f64::max);
    let (unit, name) = if longest > 180.0 { (60.0, "minutes") } else { (1.0, "seconds") };
    let mut rows = Rows::up_to(longest / unit);
    for group in groups.iter().filter(|group| !group.is_empty()) {
        for (plays, ink, seconds) in
            group.iter().filter_map(|&(plays, ink)| Some((plays, ink, plays.seconds?)))
        {
            rows.spread(&plays.name, seconds.divided_by(unit), ink, &clock(seconds.median));
        }
        rows.gap();
    }
    rows.finish(about, name, 0.0)
}

fn plays_table<'a>(page: &mut Page, first: &str, all: impl Iterator<Item = &'a Plays>) {
    let heads = [
        first,
        "Finished",
        "Gave up",
        "Timed out",
        "Failed tries",
        "Median time",
        "Mean time",
        "Median of wins",
    ];
    let row = |plays: &Plays| {
        let time = |of: Option<Summary>, pick: fn(Summary) -> f64| {
            of.map_or("–".into(), |of| clock(pick(of)))
        };
        let counts = [plays.won, plays.gave_up, plays.timed_out].map(|count| count.to_string());
        let times = [
            time(plays.seconds, |of| of.median),
            time(plays.seconds, |of| of.mean),
            time(plays.seconds_to_win, |of| of.median),
        ];
        [plays.name.clone()]
            .into_iter()
            .chain(counts)
            .chain([plays.losses.to_string()])
            .chain(times)
            .collect()
    };
    page.table(&heads, all.map(row));
}

fn clock(seconds: f64) -> String {
    let seconds = seconds.round() as u64;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

fn p_value(p: f64) -> String {
    if p < 0.001 { "p\u{a0}<\u{a0}0.001".into() } else { format!("p\u{a0}=\u{a0}{p:.3}") }
}
