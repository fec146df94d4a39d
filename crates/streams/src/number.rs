//! WebAssembly writes a number in LEB128: seven bits to a byte, lowest first, with the top bit set if more follow.

const MORE_FOLLOW: u8 = 0x80;

pub fn read(from: &mut &[u8]) -> Option<u32> {
    let mut length = 0;
    let number = leb128fmt::decode_uint_slice::<u32, 32>(from, &mut length).ok()?;
    from.split_off(..length).map(|_| number)
}

pub fn write(number: u32, to: &mut Vec<u8>) -> Option<()> {
    let (bytes, length) = leb128fmt::encode_u32(number)?;
    to.extend(bytes.get(..length)?);
    Some(())
}

/// Moves one number, and reverses its digits. In a stream the highest comes first, as it predicts the others.
pub fn move_reversed(from: &mut &[u8], to: &mut Vec<u8>) -> Option<()> {
    let last = from.iter().position(|byte| byte & MORE_FOLLOW == 0)?;
    let (first, rest) = from.split_off(..=last)?.split_first()?;
    for digit in rest.iter().rev() {
        to.push(digit | MORE_FOLLOW);
    }
    to.push(first & !MORE_FOLLOW);
    Some(())
}
