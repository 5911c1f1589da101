//! The lines above the first row of a maze, as far as they show where the next maze begins.

use super::cursor::Cursor;
use super::row_pattern::{LineRole, RowPattern};
use crate::read::parser::line_kind;
use crate::syntax;

/// The maximum number of lines of integers above a grid: a size and two endpoints.
const MAX_NUMBER_LINES: usize = 4;
/// The number of leading text lines above a grid whose first words are recorded.
const MAX_KEYWORDS: usize = 32;
/// The largest side in a size header whose digits are in the same columns as those of the line
/// below. A larger number is more likely a row of digits without delimiters.
const MAX_ROW_SHAPED_SIDE: usize = 99;

/// The titles and numbers above a grid, and its first row.
#[derive(Default)]
pub struct Heading {
    /// The result of [`parse_keyword`] for each text line.
    pub keywords: Vec<String>,
    /// The integers of each line that has only integers. They start with the size header.
    pub number_lines: Vec<Vec<usize>>,
    /// The first row of the grid, or `None` if the input ends before a row.
    pub pattern: Option<RowPattern>,
}

impl Heading {
    /// Parses the lines at `cursor`, and advances `cursor` to the first row.
    pub fn parse(cursor: &mut Cursor) -> Self {
        let mut heading = Self::default();
        loop {
            let mut following = cursor.clone();
            let Some(line) = following.next() else { return heading };
            match LineRole::classify(line) {
                LineRole::Filler => {}
                LineRole::Text if !heading.is_letter_row(line, following.clone()) => {
                    if heading.keywords.len() < MAX_KEYWORDS {
                        heading.keywords.push(parse_keyword(line));
                    }
                }
                LineRole::Numbers(numbers)
                    if !heading.is_number_row(line, &numbers, following.clone()) =>
                {
                    heading.number_lines.push(numbers);
                }
                _ => return Self { pattern: Some(RowPattern::new(line)), ..heading },
            }
            *cursor = following;
        }
    }

    /// Returns true if `line`, which spells a word, is the first row of a maze of capital letters.
    fn is_letter_row(&self, line: &[u8], mut following: Cursor) -> bool {
        let is_packed_capitals =
            |line: &[u8]| !line.iter().any(|byte| matches!(byte, b'a'..=b'z' | b' ' | b':'));
        let shares_symbol = |next: &[u8]| next.iter().take(64).any(|byte| line.contains(byte));
        is_packed_capitals(line)
            && (self.matches_width(&RowPattern::new(line))
                || following.next().is_some_and(|next| {
                    next.len() == line.len() && is_packed_capitals(next) && shares_symbol(next)
                }))
    }

    /// Returns true if `line`, which holds `numbers`, is the first row.
    fn is_number_row(&self, line: &[u8], numbers: &[usize], mut following: Cursor) -> bool {
        if self.number_lines.len() == MAX_NUMBER_LINES || is_packed_row(line, following.clone()) {
            return true;
        }
        let pattern = RowPattern::new(line);
        let is_small_size = numbers.len() <= 2
            && numbers.iter().all(|side| (1..=MAX_ROW_SHAPED_SIDE).contains(side))
            && line_kind::is_size(&syntax::normalize(line));
        if is_small_size {
            return false;
        }
        let is_repeated = following.next().is_some_and(|next| pattern.has_same_shape(next));
        if self.number_lines.is_empty() {
            let is_size = !line.trim_ascii().starts_with(b"0") && numbers.get(1) != Some(&0);
            let is_binary_row = numbers.len() > 2 && numbers.iter().all(|&number| number <= 1);
            return is_repeated || !is_size || is_binary_row;
        }
        self.matches_width(&pattern) || is_repeated && numbers.len() != 2
    }

    /// Returns the two sides that the size header declares, in their written order.
    pub fn declared_size(&self) -> Option<(usize, usize)> {
        let get_numbers = |index: usize| self.number_lines.get(index).map(Vec::as_slice);
        match (get_numbers(0)?, get_numbers(1)) {
            (&[rows], Some(&[cols])) | (&[rows, cols, ..], _) => Some((rows, cols)),
            (numbers, _) => Some((numbers[0], numbers[0])),
        }
    }

    /// Returns true if either side of the size header is the width of `pattern`.
    fn matches_width(&self, pattern: &RowPattern) -> bool {
        self.declared_size()
            .is_some_and(|(rows, cols)| pattern.has_width(cols) || pattern.has_width(rows))
    }

    /// Returns true if either side of the size header is the width of the first row.
    pub fn has_matching_size(&self) -> bool {
        self.pattern.as_ref().is_some_and(|pattern| self.matches_width(pattern))
    }

    /// Returns the row count that the size header declares. The header may have the columns first.
    pub fn declared_row_count(&self) -> Option<usize> {
        let ((rows, cols), pattern) = (self.declared_size()?, self.pattern.as_ref()?);
        let is_transposed = !pattern.has_width(cols) && pattern.has_width(rows);
        Some(if is_transposed { cols } else { rows })
    }

    /// Returns true if `other` has as many lines of integers, with as many integers in each.
    pub fn has_same_number_layout(&self, other: &Self) -> bool {
        self.number_lines.iter().map(Vec::len).eq(other.number_lines.iter().map(Vec::len))
    }
}

/// Returns true if `line` is three or more digits, such as the wall `11111`, and the first of
/// `following` is as wide and has other symbols.
pub fn is_packed_row(line: &[u8], mut following: Cursor) -> bool {
    let digits = line.trim_ascii();
    digits.len() >= 3
        && digits.iter().all(u8::is_ascii_digit)
        && following.next().is_some_and(|next| {
            syntax::char_count(next.trim_ascii()) == digits.len()
                && !matches!(LineRole::classify(next), LineRole::Numbers(_))
        })
}

/// Returns the first word of `line` in lower case, which `Maze 1` and `Maze 2` have in common.
pub fn parse_keyword(line: &[u8]) -> String {
    let text = syntax::normalize(line);
    let mut words = text.split(|character: char| !character.is_alphabetic());
    words.find(|word| !word.is_empty()).unwrap_or_default().to_lowercase()
}
