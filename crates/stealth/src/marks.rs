/// A value for some of many numbers, all of which are forgotten at once at no cost.
#[derive(Clone, Debug)]
pub struct Marks {
    /// The round in the upper half, and the value in the lower.
    entries: Vec<u64>,
    round: u32,
}

impl Marks {
    pub fn new(numbers: usize) -> Self {
        Self { entries: vec![0; numbers], round: 1 }
    }

    pub fn clear(&mut self) {
        if self.round == u32::MAX {
            self.entries.fill(0);
            self.round = 0;
        }
        self.round += 1;
    }

    #[inline(always)]
    pub fn get(&self, number: u32) -> Option<u32> {
        let entry = self.entries[number as usize];
        ((entry >> 32) as u32 == self.round).then_some(entry as u32)
    }

    #[inline(always)]
    pub fn set(&mut self, number: u32, value: u32) {
        self.entries[number as usize] = u64::from(self.round) << 32 | u64::from(value);
    }
}
