//! A rough tokenizer: enough to tell code from comments, strings and templates before the parser runs.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Token<'a> {
    /// A name, a keyword or a number.
    Word(&'a [u8]),
    /// A string, a regular expression, or a template up to its end.
    Quoted,
    /// A template up to a `${`.
    Substitution,
    Punctuation(&'a [u8]),
}

/// The punctuation that must not be taken apart, longest first.
const COMPOUND: [&[u8]; 16] =
    [b"===", b"!==", b"...", b"==", b"!=", b"<=", b">=", b"=>", b"<<", b"&&", b"||", b"??", b"?.", b"?:", b"++", b"--"];

pub(super) struct Tokens<'a> {
    text: &'a [u8],
    pub offset: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut tokens = Self { text: text.as_bytes(), offset: 0 };
        if text.starts_with("#!") {
            tokens.skip_line();
        }
        tokens
    }

    /// Skips spaces and comments, and says whether a line ended among them.
    pub fn skip_trivia(&mut self) -> bool {
        let start = self.offset;
        loop {
            match self.rest() {
                [b'\t'..=b'\r' | b' ', ..] => self.offset += 1,
                [b'/', b'/', ..] => self.skip_line(),
                [b'/', b'*', body @ ..] => {
                    self.offset += 2 + body.windows(2).position(|pair| pair == b"*/").map_or(body.len(), |end| end + 2);
                }
                _ => return self.text[start..self.offset].iter().any(|byte| matches!(byte, b'\n' | b'\r')),
            }
        }
    }

    pub fn next(&mut self, after_operand: bool) -> Option<Token<'a>> {
        let rest = self.rest();
        let first = *rest.first()?;
        self.offset += 1;
        Some(match first {
            b'`' => self.template(),
            b'"' | b'\'' => self.quoted(first),
            b'/' if !after_operand => self.quoted(first),
            _ if is_word_byte(first) => {
                let length = rest.iter().position(|&byte| !is_word_byte(byte)).unwrap_or(rest.len());
                self.offset += length - 1;
                Token::Word(&rest[..length])
            }
            b'=' | b'!' | b'.' | b'<' | b'>' | b'?' | b'+' | b'-' | b'&' | b'|' => {
                let length = COMPOUND.iter().find(|each| rest.starts_with(each)).map_or(1, |each| each.len());
                self.offset += length - 1;
                Token::Punctuation(&rest[..length])
            }
            _ => Token::Punctuation(&rest[..1]),
        })
    }

    /// Reads on from the `` ` `` or the `}` that starts a stretch of a template.
    pub fn template(&mut self) -> Token<'a> {
        loop {
            let (length, token) = match self.rest() {
                [] => (0, Some(Token::Quoted)),
                [b'`', ..] => (1, Some(Token::Quoted)),
                [b'$', b'{', ..] => (2, Some(Token::Substitution)),
                [b'\\', _, ..] => (2, None),
                _ => (1, None),
            };
            self.offset += length;
            if let Some(token) = token {
                return token;
            }
        }
    }

    fn quoted(&mut self, quote: u8) -> Token<'a> {
        let mut in_class = false;
        loop {
            match *self.rest() {
                [] | [b'\n' | b'\r', ..] => return Token::Quoted,
                [b'\\', b'\r', b'\n', ..] => self.offset += 2,
                [b'\\', _, ..] => self.offset += 1,
                [bracket @ (b'[' | b']'), ..] if quote == b'/' => in_class = bracket == b'[',
                [byte, ..] if byte == quote && !in_class => {
                    self.offset += 1;
                    return Token::Quoted;
                }
                _ => {}
            }
            self.offset += 1;
        }
    }

    fn skip_line(&mut self) {
        while !matches!(self.rest(), [] | [b'\n' | b'\r', ..] | [0xe2, 0x80, 0xa8 | 0xa9, ..]) {
            self.offset += 1;
        }
    }

    fn rest(&self) -> &'a [u8] {
        &self.text[self.offset..]
    }
}

fn is_word_byte(byte: u8) -> bool {
    matches!(byte, b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | b'$' | b'#' | b'\\' | 0x80..)
}
