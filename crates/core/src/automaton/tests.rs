use fearless_simd::prelude::*;

use super::*;
use crate::{Point, Seed, Stream};

/// Every instruction set that this processor has.
fn instruction_sets() -> Vec<Isa> {
    let best = Isa::new();
    let mut sets = vec![Isa::fallback(), best];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    {
        sets.extend(best.as_sse2().map(Isa::Sse2));
        sets.extend(best.as_sse4_2().map(Isa::Sse4_2));
        sets.extend(best.as_avx2().map(Isa::Avx2));
    }
    sets.dedup_by_key(|isa| format!("{isa:?}"));
    sets
}

/// The automaton as the manual describes it, with the rule as two lists of digits.
fn cell_by_cell(
    start: &BitGrid,
    birth: &str,
    survival: &str,
    generations: u32,
    mask: Option<&Mask>,
) -> BitGrid {
    let (size, last) = (start.size(), start.size().far_corner());
    let forced = |point: Point, wanted: bool| {
        let on_ring = point.x == 0 || point.y == 0 || point.x == last.x || point.y == last.y;
        !on_ring
            && mask.map_or(wanted, |mask| mask.floor.get(point) || wanted && mask.open.get(point))
    };
    let mut cells = BitGrid::from_fn(size, |point| forced(point, start.get(point)));
    for _ in 0..generations {
        cells = BitGrid::from_fn(size, |point| {
            let neighbours = point.around().iter().filter(|&&other| cells.get(other)).count();
            let counts = if cells.get(point) { survival } else { birth };
            forced(point, counts.as_bytes().contains(&(b'0' + neighbours as u8)))
        });
    }
    cells
}

fn random_counts(stream: &mut Stream) -> String {
    ('0'..='8').filter(|_| stream.chance(0.5)).collect()
}

fn random_mask(size: Size, stream: &mut Stream) -> Mask {
    let inner = BitGrid::inset(size, 1);
    let open = BitGrid::from_fn(size, |point| inner.get(point) && stream.chance(0.9));
    let floor = BitGrid::from_fn(size, |point| open.get(point) && stream.chance(0.1));
    Mask { open, floor }
}

#[test]
fn each_instruction_set_is_the_one_that_runs() {
    let lanes = |isa| {
        fn count<S: Simd>(_: S) -> usize {
            S::u64s::LEN
        }
        dispatch!(isa, simd => count(simd))
    };
    for isa in instruction_sets() {
        let expected = match format!("{isa:?}") {
            name if name.starts_with("Avx512") => 8,
            name if name.starts_with("Avx2") => 4,
            _ => 2,
        };
        assert_eq!(lanes(isa), expected, "{isa:?}");
    }
    #[cfg(any(target_arch = "aarch64", target_arch = "wasm32"))]
    assert!(!Isa::new().is_fallback());
}

#[test]
fn the_kernel_equals_a_plain_automaton() {
    let mut stream = Seed(1).stream("test");
    for width in [1, 2, 3, 7, 63, 64, 65, 127, 128, 129, 255, 257, 511, 512, 513, 1025] {
        for case in 0..12 {
            let size = Size::new(width, [1, 2, 3, 5, 13, 47, 50, 131][stream.below(8) as usize]);
            let (birth, survival) = match case % 4 {
                0 => ("5678".into(), "345678".into()),
                _ => (random_counts(&mut stream), random_counts(&mut stream)),
            };
            let rule = format!("B{birth}/S{survival}").parse().unwrap();
            let generations = [0, 1, 2, 3, 10, 21][stream.below(6) as usize];
            let mask = (case % 3 == 2).then(|| random_mask(size, &mut stream));
            let automaton = Automaton { rule, generations, mask: mask.as_ref() };

            let drawn = BitGrid::from_fn(size, |_| stream.chance(0.5));
            let random = Start::Random(Field::new(Seed(stream.bits()), 0.45), size);
            let field = Automaton { generations: 0, mask: None, ..automaton }.run(random);
            for (start, cells) in [(Start::Drawn(&drawn), &drawn), (random, &field)] {
                let expected = cell_by_cell(cells, &birth, &survival, generations, mask.as_ref());
                for isa in instruction_sets() {
                    assert_eq!(
                        automaton.run_with(isa, start),
                        expected,
                        "{rule}, {generations} generations, {isa:?}"
                    );
                }
            }
        }
    }
}

#[test]
#[cfg(not(target_arch = "wasm32"))]
fn bands_meet_without_a_seam() {
    let size = Size::new(4100, 620);
    let start = Start::Random(Field::new(Seed(2), 0.45), size);
    let automaton = Automaton { rule: "B3/S23".parse().unwrap(), generations: 3, mask: None };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    assert!(pool.install(|| BitGrid::new(size).band_height(24)) < size.height / 2);
    let field = Automaton { generations: 0, ..automaton }.run(start);
    assert!(pool.install(|| automaton.run(start)) == cell_by_cell(&field, "3", "23", 3, None));
}

fn field(seed: u64, fill: f64) -> BitGrid {
    let start = Start::Random(Field::new(Seed(seed), fill), Size::new(1026, 1026));
    let whole = Automaton { rule: Rule::CAVES, generations: 0, mask: None }.run(start);
    whole.crop(Point::new(1, 1), Size::new(1024, 1024))
}

fn assert_binomial(hits: u64, trials: u64, chance: f64, what: &str) {
    let (mean, deviation) =
        (trials as f64 * chance, (trials as f64 * chance * (1.0 - chance)).sqrt());
    assert!(
        (hits as f64 - mean).abs() <= 5.0 * deviation,
        "{what}: {hits} where {mean} is expected"
    );
}

#[test]
fn the_field_has_its_fill_in_every_bit_of_a_word() {
    for units in [0, 4, 512, 1843, 2048, 3277, 4095, 4096] {
        let fill = f64::from(units) / 4096.0;
        let cells = field(3, fill);
        assert_binomial(cells.count(), 1 << 20, fill, "all cells");
        for bit in 0..64 {
            let hits = cells.words().iter().filter(|&&word| word >> bit & 1 == 1).count();
            assert_binomial(hits as u64, 1 << 14, fill, "one bit");
        }
    }
}

#[test]
fn cells_of_the_field_are_independent() {
    let (cells, part) = (field(4, 0.45), Size::new(960, 960));
    let both = |mut a: BitGrid, b: BitGrid| {
        a.merge(&b, |a, b| a ^ b);
        a.count()
    };
    let differ = 2.0 * 0.45 * 0.55;
    for offset in (1..=64).flat_map(|n| [Point::new(n, 0), Point::new(0, n), Point::new(n, n)]) {
        let hits = both(cells.crop(Point::default(), part), cells.crop(offset, part));
        assert_binomial(hits, part.area(), differ, &format!("cells {offset} apart"));
    }
    assert_binomial(both(cells, field(5, 0.45)), 1 << 20, differ, "the next seed");
}

#[test]
fn a_higher_fill_only_adds_floor() {
    let mut lost = field(6, 0.44);
    lost.merge(&field(6, 0.45), |before, after| before & !after);
    assert_eq!(lost.count(), 0);
}

#[test]
fn rules_are_read_as_people_write_them() {
    for text in ["B36/S23", "b63/s32", "S23/B36", " B36 / S23 "] {
        assert_eq!(text.parse::<Rule>().unwrap().to_string(), "B36/S23");
    }
    for text in ["", "B3", "23/3", "B9/S1", "B3/B3", "B3/S2/S3"] {
        assert!(text.parse::<Rule>().is_err(), "{text}");
    }
}
