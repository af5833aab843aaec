//! The ids that Trefoil makes. Reads no clock and no entropy: the host passes both in.

const CROCKFORD_BASE32: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const RANDOM_BITS: u32 = 80;

/// A rising run of ULIDs: 48 bits of time, then 80 random bits that count up from id to id.
#[derive(Clone, Debug)]
pub struct Ulids {
    next: u128,
}

impl Ulids {
    /// Starts a run at a time, in milliseconds since 1970, with the low 80 bits of `entropy`.
    pub fn new(unix_milliseconds: u64, entropy: u128) -> Self {
        let random = entropy & ((1 << RANDOM_BITS) - 1);
        Ulids { next: u128::from(unix_milliseconds) << RANDOM_BITS | random }
    }

    /// The next id, as 26 characters.
    pub fn make(&mut self) -> String {
        let bits = self.next;
        self.next = bits.wrapping_add(1);
        let digit = |place: u32| char::from(CROCKFORD_BASE32[(bits >> (5 * place)) as usize & 31]);
        (0..26).rev().map(digit).collect()
    }
}
