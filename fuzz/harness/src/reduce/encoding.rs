//! Any bytes as text, and back.
//!
//! A byte that is not UTF-8 becomes a character at the end of the last private plane, so a parser passes over it in a
//! comment or a string, and it is written as it was read.

const ESCAPES: u32 = 0x10_FF00;

fn escape(byte: u8) -> char {
    char::from_u32(ESCAPES + u32::from(byte)).expect("the plane has room for every byte")
}

fn escaped(character: char) -> Option<u8> {
    u32::from(character).checked_sub(ESCAPES).map(|byte| byte as u8)
}

pub fn decode(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            match escaped(character) {
                Some(_) => text.extend(character.to_string().bytes().map(escape)),
                None => text.push(character),
            }
        }
        text.extend(chunk.invalid().iter().copied().map(escape));
    }
    text
}

pub fn encode(text: &str) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(text.len());
    for character in text.chars() {
        match escaped(character) {
            Some(byte) => bytes.push(byte),
            None => bytes.extend(character.encode_utf8(&mut [0; 4]).bytes()),
        }
    }
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_bytes_come_back() {
        let mut random = fastrand::Rng::with_seed(1);
        let noise: Vec<u8> = (0..10_000).map(|_| random.u8(..)).collect();
        for bytes in [&noise, "é\u{10ff41}\u{10ffe9}".as_bytes(), b"caf\xe9"] {
            assert_eq!(encode(&decode(bytes)), bytes);
        }
    }
}
