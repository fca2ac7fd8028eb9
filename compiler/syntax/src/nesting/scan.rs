//! Bounds the parser's recursion in one pass over the tokens.

use super::tokens::{Token, Tokens};
use super::{MAX_CHAIN, MAX_NESTING, TooDeep};

/// Refuses text that would make the parser overflow a large stack, or backtrack without end.
pub fn check_nesting(text: &str) -> Result<(), TooDeep> {
    let mut tokens = Tokens::new(text);
    let mut scan = Scan::default();
    loop {
        let new_line = tokens.skip_trivia();
        let offset = tokens.offset as u32;
        let Some(mut token) = tokens.next(scan.previous.is_operand()) else { return Ok(()) };
        if token == Token::Punctuation(b"}") && scan.is_in_template() {
            scan.close();
            token = tokens.template();
        }
        scan.advance(token, new_line);
        let Open { operators, angles, expression, statement } = scan.open;
        if scan.brackets.len() as u32 > MAX_NESTING || operators > MAX_NESTING || angles > MAX_NESTING {
            return Err(TooDeep::nested(offset));
        }
        if expression + statement > MAX_CHAIN {
            return Err(TooDeep::chained(offset));
        }
    }
}

/// What has begun and not ended, summed over all open brackets.
#[derive(Clone, Copy, Default)]
struct Open {
    /// Assignments, arrows and conditionals: each holds the rest of its expression.
    operators: u32,
    /// Each `<` that may start type arguments.
    angles: u32,
    /// The tokens of the expression so far.
    expression: u32,
    /// The tokens that lead up to each `if` and `do`, since those statements go on after a `;`.
    statement: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Bracket {
    Plain,
    /// The parenthesis after `if` or a loop's keyword. A statement follows it.
    Head,
    Substitution,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Previous {
    #[default]
    Operator,
    Operand,
    Brace,
    Dot,
    HeadKeyword,
    Semicolon,
}

impl Previous {
    fn is_operand(self) -> bool {
        matches!(self, Self::Operand | Self::Brace)
    }
}

#[derive(Default)]
struct Scan {
    open: Open,
    /// Each with what was open outside it.
    brackets: Vec<(Bracket, Open)>,
    previous: Previous,
}

impl Scan {
    fn advance(&mut self, token: Token, new_line: bool) {
        if self.starts_statement(token, new_line) {
            self.end_expression();
            if !matches!(token, Token::Word(b"else" | b"while" | b"catch" | b"finally")) {
                self.open.statement = self.outside().statement;
            }
        }
        self.open.expression += 1;
        self.previous = match token {
            Token::Word(_) if self.previous == Previous::Dot => Previous::Operand,
            Token::Word(word) => self.word(word),
            Token::Quoted => Previous::Operand,
            Token::Substitution => self.enter(Bracket::Substitution),
            Token::Punctuation(text) => self.punctuation(text),
        };
    }

    fn starts_statement(&self, token: Token, new_line: bool) -> bool {
        match (self.previous, token) {
            (Previous::Semicolon, _) | (_, Token::Word(b"case")) => true,
            (_, Token::Word(b"in" | b"instanceof" | b"as" | b"satisfies" | b"extends")) => false,
            (Previous::Brace, Token::Word(_)) => true,
            (Previous::Operand, Token::Word(_)) => new_line,
            _ => false,
        }
    }

    fn word(&mut self, word: &[u8]) -> Previous {
        if matches!(word, b"if" | b"do") {
            self.open.statement += self.open.expression - self.outside().expression;
            self.end_expression();
        }
        match word {
            b"if" | b"while" | b"for" | b"with" => Previous::HeadKeyword,
            b"do" | b"else" | b"return" | b"throw" | b"case" | b"new" | b"typeof" | b"void" | b"delete" | b"await"
            | b"yield" | b"in" | b"instanceof" | b"extends" | b"keyof" | b"readonly" => Previous::Operator,
            _ => Previous::Operand,
        }
    }

    fn punctuation(&mut self, text: &[u8]) -> Previous {
        match text {
            b"(" if self.previous == Previous::HeadKeyword => return self.enter(Bracket::Head),
            b"(" | b"[" | b"{" => return self.enter(Bracket::Plain),
            b")" | b"]" => return if self.close() == Bracket::Head { Previous::Operator } else { Previous::Operand },
            b"}" => {
                self.close();
                return Previous::Brace;
            }
            b";" => return Previous::Semicolon,
            b"." | b"?." => return Previous::Dot,
            b"!" | b"++" | b"--" if self.previous.is_operand() => return Previous::Operand,
            // A comma ends an expression, but not a list of type arguments.
            b"," => self.open = Open { angles: self.open.angles, statement: self.open.statement, ..self.outside() },
            b"=" | b"=>" | b"?" => self.open.operators += 1,
            b"<" => self.open.angles += 1,
            b">" | b">=" if self.open.angles > self.outside().angles => {
                self.open.angles -= 1;
                return Previous::Operand;
            }
            b"+" | b"*" | b"/" | b"%" | b"^" | b"&&" | b"||" | b"??" | b"==" | b"===" | b"!=" | b"!==" => {
                self.open.angles = self.outside().angles;
            }
            _ => {}
        }
        Previous::Operator
    }

    fn enter(&mut self, bracket: Bracket) -> Previous {
        self.brackets.push((bracket, self.open));
        Previous::Operator
    }

    fn close(&mut self) -> Bracket {
        let bracket;
        (bracket, self.open) = self.brackets.pop().unwrap_or((Bracket::Plain, self.open));
        bracket
    }

    fn end_expression(&mut self) {
        self.open = Open { statement: self.open.statement, ..self.outside() };
    }

    fn outside(&self) -> Open {
        self.brackets.last().map(|&(_, open)| open).unwrap_or_default()
    }

    fn is_in_template(&self) -> bool {
        matches!(self.brackets.last(), Some((Bracket::Substitution, _)))
    }
}
