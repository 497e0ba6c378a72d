//! The tokens of an order text: numbers, suffixes, options and parentheses.

use super::{Options, OrderError};

pub(super) struct Scanner<'a> {
    text: &'a str,
    at: usize,
}

/// The `*n.m.k*` after a letter.
#[derive(Clone, Copy)]
pub(super) struct Suffix {
    pub size: Option<u32>,
    pub degree: Option<u32>,
    pub nesting: u32,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Scanner<'a> {
        Scanner { text, at: 0 }
    }

    pub fn error(&self, cause: impl Into<String>) -> OrderError {
        OrderError { text: self.text.into(), cause: cause.into() }
    }

    /// The text read so far.
    pub fn behind(&self) -> &'a str {
        &self.text[..self.at]
    }

    fn peek(&self) -> Option<char> {
        self.text[self.at..].chars().next()
    }

    pub fn take(&mut self) -> Option<char> {
        self.peek().inspect(|next| self.at += next.len_utf8())
    }

    pub fn eat(&mut self, wanted: char) -> bool {
        self.peek() == Some(wanted) && self.take().is_some()
    }

    fn number(&mut self) -> Option<u32> {
        let mut number = None;
        while let Some(digit) = self.peek().and_then(|next| next.to_digit(10)) {
            number = Some(number.unwrap_or(0u32).saturating_mul(10).saturating_add(digit));
            self.at += 1;
        }
        number
    }

    pub fn suffix(&mut self) -> Suffix {
        let mut starred = self.eat('*');
        let size = self.number();
        let [degree, nesting] = [(); 2].map(|()| self.eat('.').then(|| self.number()).flatten());
        starred |= self.eat('*');
        let star = starred.then_some(9);
        Suffix { size, degree: degree.or(star), nesting: nesting.or(star).unwrap_or(0) }
    }

    /// The text between the parentheses that come next, if they do.
    pub fn parenthesized(&mut self) -> Result<Option<&'a str>, OrderError> {
        if !self.eat('(') {
            return Ok(None);
        }
        let (start, mut depth) = (self.at, 1);
        while depth > 0 {
            match self.take() {
                Some('(') => depth += 1,
                Some(')') => depth -= 1,
                Some(_) => {}
                None => return Err(self.error("( without )")),
            }
        }
        Ok(Some(&self.text[start..self.at - 1]))
    }

    /// The `[...]` that comes next, if one does.
    pub fn options(&mut self) -> Result<Option<Options>, OrderError> {
        if !self.eat('[') {
            return Ok(None);
        }
        let mut options = Options::default();
        let mut has_limit = false;
        loop {
            if let Some(least) = self.number() {
                (options.least, options.most) = (least, least);
            }
            let next = self.take();
            if matches!(next, Some('*' | '+' | '?' | ':'))
                && std::mem::replace(&mut has_limit, true)
            {
                return Err(self.error("a second limit in [...]"));
            }
            match next {
                Some(']') => return Ok(Some(options)),
                Some('A') => options.flags.assume = true,
                Some('B') => options.flags.batch = true,
                Some('S') => options.flags.single_move = true,
                Some('O') => options.optimal = true,
                Some('o') => options.lenient = true,
                Some('*') => (options.least, options.most) = (0, 0),
                Some('+') => (options.least, options.most) = (1, 0),
                Some('?') => (options.least, options.most) = (0, 1),
                Some(':') if self.eat('*') => options.most = 0,
                Some(':') => options.most = self.number().unwrap_or(options.most),
                Some(other) => return Err(self.error(format!("unknown group option {other}"))),
                None => return Err(self.error("[ without ]")),
            }
        }
    }
}
