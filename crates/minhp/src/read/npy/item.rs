//! The items of an array, in each type that NumPy stores numbers in.

use crate::room::Stored;

pub struct ItemType {
    /// `i`, `u`, `f` or `b`, as NumPy names them.
    pub kind: u8,
    /// In bytes.
    pub size: usize,
    is_big_endian: bool,
}

impl ItemType {
    /// From NumPy's name for it, such as `<i4`.
    pub fn parse(descr: &str) -> Option<Self> {
        let [order, kind, size] = *descr.as_bytes() else {
            return None;
        };
        let is_known = matches!(
            (order, kind, size),
            (b'<' | b'>', b'i' | b'u' | b'f', b'2' | b'4' | b'8')
                | (b'|' | b'<' | b'>', b'i' | b'u' | b'b', b'1')
        );
        is_known.then(|| Self {
            kind,
            size: usize::from(size - b'0'),
            is_big_endian: order == b'>',
        })
    }

    pub fn is_bool(&self) -> bool {
        self.kind == b'b'
    }

    /// Whether the items are just as an `i32` is in memory.
    pub fn is_i32(&self) -> bool {
        (self.kind, self.size, self.is_big_endian) == (b'i', 4, cfg!(target_endian = "big"))
    }

    /// Replaces `values` with the items. False if some item is not a 32-bit integer.
    pub fn narrow(&self, bytes: &[u8], values: &mut Vec<i32>) -> bool {
        let mut exact = true;
        macro_rules! narrow {
            ($stored:ty $(, $widen:ident)?) => {{
                let mut convert = |stored: $stored| {
                    let item = $($widen)?(stored);
                    exact &= item.fits();
                    item.narrow()
                };
                let items = bytes.as_chunks().0.iter();
                match self.is_big_endian {
                    true => values.extend(items.map(|&item| convert(<$stored>::from_be_bytes(item)))),
                    false => values.extend(items.map(|&item| convert(<$stored>::from_le_bytes(item)))),
                }
            }};
        }
        values.clear();
        match (self.kind, self.size) {
            (b'i', 1) => narrow!(i8),
            (b'i', 2) => narrow!(i16),
            (b'i', 4) => narrow!(i32),
            (b'i', _) => narrow!(i64),
            (b'f', 2) => narrow!(u16, from_half),
            (b'f', 4) => narrow!(f32),
            (b'f', _) => narrow!(f64),
            (_, 1) => narrow!(u8),
            (_, 2) => narrow!(u16),
            (_, 4) => narrow!(u32),
            (_, _) => narrow!(u64),
        }
        exact
    }

    /// One item, written out exactly.
    pub fn text_of(&self, item: &[u8]) -> String {
        let push = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        let bits = if self.is_big_endian {
            item.iter().fold(0, push)
        } else {
            item.iter().rfold(0, push)
        };
        let unused = 64 - 8 * self.size;
        match (self.kind, self.size) {
            (b'f', 2) => from_half(bits as u16).to_string(),
            (b'f', 4) => f64::from(f32::from_bits(bits as u32)).to_string(),
            (b'f', _) => f64::from_bits(bits).to_string(),
            (b'i', _) => ((bits << unused).cast_signed() >> unused).to_string(),
            _ => bits.to_string(),
        }
    }
}

fn from_half(bits: u16) -> f64 {
    let fraction = f64::from(bits & 0x3ff);
    let magnitude = match bits >> 10 & 0x1f {
        0 => fraction / f64::from(1 << 24),
        31 if fraction == 0.0 => f64::INFINITY,
        31 => f64::NAN,
        exponent => (1024.0 + fraction) * f64::from(1 << exponent) / f64::from(1 << 25),
    };
    if bits >> 15 == 1 {
        -magnitude
    } else {
        magnitude
    }
}
