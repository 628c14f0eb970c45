//! Rows of numbers as text. Nearly all of a large map's bytes are made here.

/// The numbers below this are looked up.
const KNOWN: usize = 10_000;

/// The digits of the largest number, and a comma.
const LONGEST: usize = 11;

#[derive(Default)]
pub(super) struct Digits {
    /// Each number's digits and comma, with their count in the last byte.
    known: Vec<[u8; 8]>,
    text: Vec<u8>,
}

impl Digits {
    /// The numbers with commas between them.
    pub fn spell(&mut self, row: &[u32]) -> &[u8] {
        let highest = row.iter().fold(0, |highest, &number| highest.max(number)) as usize;
        for number in self.known.len()..KNOWN.min(highest.saturating_add(1)) {
            let mut word = [0; 8];
            word[7] = put(number as u32, &mut word) as u8;
            self.known.push(word);
        }
        self.text.resize(LONGEST * row.len(), 0);
        let (text, mut end) = (&mut self.text[..], 0);
        for &number in row {
            end += match self.known.get(number as usize) {
                Some(word) => {
                    text[end..end + 8].copy_from_slice(word);
                    usize::from(word[7])
                }
                None => put(number, &mut text[end..]),
            };
        }
        &text[..end.saturating_sub(1)]
    }
}

fn put(number: u32, text: &mut [u8]) -> usize {
    let mut digits = itoa::Buffer::new();
    let digits = digits.format(number).as_bytes();
    text[..digits.len()].copy_from_slice(digits);
    text[digits.len()] = b',';
    digits.len() + 1
}
