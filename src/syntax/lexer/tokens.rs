//! The tokens of a program's log output, in which every number must be found.

use super::Scanner;

/// A numeric literal with at least this many separators, such as the `:` of `12:30:00`, is a date,
/// a time of day or a version.
const MIN_TIMESTAMP_JOINERS: usize = 2;

/// A decimal number, with the precision at which it is printed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Decimal {
    /// The signed value.
    pub value: f64,
    /// The number of digits after the decimal point.
    pub fraction_digits: usize,
}

/// A word, a number or a punctuation character.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token<'a> {
    /// A run of letters. `routeLength`, `route_length` and `17moves` each have two tokens.
    Word(&'a [u8]),
    /// A number such as `-3`, `2.83`, `1e-5` or `1,024`.
    Number(Decimal),
    /// The first byte of any other character.
    Punctuation(u8),
}

/// Returns the tokens of `text`. Whitespace, quotes, underscores, file names, timestamps and a
/// comma between two numbers yield no token.
pub fn tokenize(text: &[u8]) -> impl Iterator<Item = Token<'_>> {
    let mut scanner = Scanner::new(text);
    std::iter::from_fn(move || {
        loop {
            let preceding_text = &text[..text.len() - scanner.remaining.len()];
            let is_word_start = !preceding_text.last().is_some_and(|&byte| is_file_name_byte(byte));
            if is_word_start && scanner.skip_file_name_or_timestamp() {
                continue;
            }
            let follows_digit = preceding_text.last().is_some_and(u8::is_ascii_digit);
            match *scanner.remaining {
                [] => return None,
                [b'0'..=b'9', ..] => return Some(Token::Number(scanner.consume_decimal())),
                [b'-' | b'.', b'0'..=b'9', ..] if is_word_start => {
                    return Some(Token::Number(scanner.consume_decimal()));
                }
                [b',', b'0'..=b'9', ..] | [b',', b' ', b'0'..=b'9', ..] if follows_digit => {}
                [b'a'..=b'z' | b'A'..=b'Z', ..] => {
                    return Some(Token::Word(scanner.consume_camel_case_word()));
                }
                [b' ' | b'\t' | b'\r' | b'\n' | b'"' | b'\'' | b'`' | b'_', ..] => {}
                _ => return Some(Token::Punctuation(scanner.consume_char()[0])),
            }
            scanner.consume_bytes(1);
        }
    })
}

/// Returns true if `byte` may occur in a file name.
fn is_file_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"_-./\\".contains(&byte)
}

impl<'a> Scanner<'a> {
    /// Advances past a timestamp, or a file name such as `maze2.txt`. Returns false if the cursor
    /// is at neither.
    fn skip_file_name_or_timestamp(&mut self) -> bool {
        let name = { *self }.consume_while(is_file_name_byte);
        let has_extension = name.array_windows().any(|&[before, dot, after]| {
            before.is_ascii_alphanumeric() && dot == b'.' && after.is_ascii_lowercase()
        });
        let len = if has_extension { name.len() } else { measure_timestamp(self.remaining) };
        !self.consume_bytes(len).is_empty()
    }

    /// Consumes uppercase letters and the lowercase letters that follow them.
    fn consume_camel_case_word(&mut self) -> &'a [u8] {
        let text = self.remaining;
        let len = self.consume_while(|byte| byte.is_ascii_uppercase()).len()
            + self.consume_while(|byte| byte.is_ascii_lowercase()).len();
        &text[..len]
    }

    /// Consumes the number at the cursor, which must be at a digit or one byte before a digit.
    fn consume_decimal(&mut self) -> Decimal {
        let text = self.remaining;
        let is_digit = |byte: u8| byte.is_ascii_digit();
        self.consume_byte_if(|byte| byte == b'-');
        self.consume_while(is_digit);
        while let [b',', tail @ ..] = self.remaining
            && Scanner::new(tail).consume_while(is_digit).len() == 3
        {
            self.consume_bytes(",000".len());
        }
        let mut fraction_digits = 0;
        if let [b'.', b'0'..=b'9', ..] = self.remaining {
            self.consume_bytes(1);
            fraction_digits = self.consume_while(is_digit).len();
        }
        if let [b'e' | b'E', b'-' | b'+', b'0'..=b'9', ..] = self.remaining {
            self.consume_bytes(2);
            self.consume_while(is_digit);
        }
        let literal = String::from_utf8_lossy(&text[..text.len() - self.remaining.len()]);
        let value = literal.replace(',', "").parse().expect("the literal has decimal syntax");
        Decimal { value, fraction_digits }
    }
}

/// Returns the length of the date, time of day or version at the start of `text`, or else 0.
fn measure_timestamp(text: &[u8]) -> usize {
    let mut scanner = Scanner::new(text);
    let mut joiner_count = 0;
    while scanner.scan_integer().is_some()
        && let [b'-' | b':' | b'/' | b'.' | b'T', b'0'..=b'9', ..] = scanner.remaining
    {
        scanner.consume_bytes(1);
        joiner_count += 1;
    }
    if joiner_count >= MIN_TIMESTAMP_JOINERS { text.len() - scanner.remaining.len() } else { 0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn collect_values(text: &str) -> Vec<f64> {
        let to_value = |token| match token {
            Token::Number(number) => Some(number.value),
            _ => None,
        };
        tokenize(text.as_bytes()).filter_map(to_value).collect()
    }

    #[test]
    fn numbers_are_found_in_any_notation_and_inside_words() {
        let values = collect_values("-3 .5 1,024 1e-2 17moves len9 2x3 0,1 7.");
        assert_eq!(values, [-3.0, 0.5, 1024.0, 0.01, 17.0, 9.0, 2.0, 3.0, 0.0, 1.0, 7.0]);
    }

    #[test]
    fn timestamps_and_file_names_have_no_numbers() {
        assert_eq!(collect_values("2027-01-04T12:30:05.1 in/7/maze2.txt 1.2.3 4"), [4.0]);
    }

    #[test]
    fn identifiers_are_split_into_words() {
        let words = ["route", "Length", "max", "len"].map(|word| Token::Word(word.as_bytes()));
        assert_eq!(tokenize(b"routeLength \"max_len\"").collect::<Vec<_>>(), words);
    }
}
