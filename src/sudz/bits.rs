//! Strings of bits, the high bit of each byte and of each number first.

/// Reads bits. Past the end it reads zeros, and says so afterwards.
pub struct BitReader<'a> {
    bytes: &'a [u8],
    position: usize,
}

impl<'a> BitReader<'a> {
    pub fn new(bytes: &'a [u8]) -> BitReader<'a> {
        BitReader { bytes, position: 0 }
    }

    /// The next `width` bits, 0 to 24 of them.
    #[inline]
    pub fn take(&mut self, width: u32) -> u32 {
        let rest = self.bytes.get(self.position / 8..).unwrap_or_default();
        let word = rest.first_chunk().copied().unwrap_or_else(|| padded(rest));
        let ahead = u32::from_be_bytes(word) << (self.position % 8);
        self.position += width as usize;
        (u64::from(ahead) << width >> 32) as u32
    }

    pub fn has_overrun(&self) -> bool {
        self.position > 8 * self.bytes.len()
    }
}

#[cold]
fn padded(rest: &[u8]) -> [u8; 4] {
    std::array::from_fn(|at| rest.get(at).copied().unwrap_or(0))
}

#[derive(Default)]
pub struct BitWriter {
    bytes: Vec<u8>,
    /// The last `pending` bits written are the low bits of this word.
    word: u64,
    pending: u32,
}

impl BitWriter {
    /// Appends `number` in `width` bits, 0 to 24 of them.
    #[inline]
    pub fn put(&mut self, number: u32, width: u32) {
        self.word = self.word << width | u64::from(number);
        self.pending += width;
        if self.pending >= 32 {
            self.pending -= 32;
            self.bytes.extend_from_slice(&((self.word >> self.pending) as u32).to_be_bytes());
        }
    }

    pub fn extend(&mut self, other: BitWriter) {
        for &pair in other.bytes.as_chunks().0 {
            self.put(u16::from_be_bytes(pair).into(), 16);
        }
        for place in (0..other.pending).rev() {
            self.put((other.word >> place & 1) as u32, 1);
        }
    }

    pub fn bits(&self) -> usize {
        8 * self.bytes.len() + self.pending as usize
    }

    /// The bytes, the last one filled with zeros.
    pub fn into_bytes(mut self) -> Vec<u8> {
        let rest = ((self.word << (32 - self.pending)) as u32).to_be_bytes();
        self.bytes.extend_from_slice(&rest[..self.pending.div_ceil(8) as usize]);
        self.bytes
    }
}
