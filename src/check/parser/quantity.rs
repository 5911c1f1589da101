//! Explains the numbers and null values in free text.
//!
//! A number is exempt only if its context identifies it as something other than a route length.
//! Every other number must equal a route length, so a missing keyword never makes an answer valid.

use super::ParserOptions;
use super::free_text::{
    ENDPOINT_WORDS, FreeText, MEASURE_WORDS, ROUTE_WORDS, SEARCH_STEMS, contains_keyword,
    is_filler_word, is_measure_vocabulary, split_english_words,
};
use crate::syntax::lexer::{Decimal, Token, is_keyword, tokenize};

/// Words that name a quantity other than a route length, in addition to the words that start with
/// [`SEARCH_STEMS`].
#[rustfmt::skip]
const NON_LENGTH_QUANTITY_WORDS: &[&str] = &[
    "time", "runtime", "elapsed", "duration", "timestamp", "memory", "queue", "stack", "frontier",
    "tried", "searched", "checked", "examined", "processed", "generated", "enqueued", "pushed",
    "popped", "iteration", "iterations", "calls", "backtracks", "turns", "paths", "routes",
    "solutions", "manhattan", "euclidean", "heuristic", "wall", "walls", "density", "seed", "file",
    "filename", "version", "id", "index", "base", "row", "col", "column", "parent",
    "diagonal", "debug", "error", "errors", "warning", "warnings",
];
/// Units of time and memory.
#[rustfmt::skip]
const UNIT_WORDS: &[&str] = &[
    "s", "ms", "us", "ns", "sec", "secs", "second", "seconds", "millis", "milliseconds",
    "microseconds", "nanoseconds", "bytes", "kb", "mb", "kib", "mib",
];
/// Words beside a dimension of the maze.
const SIZE_WORDS: &[&str] =
    &["size", "dimensions", "rows", "cols", "columns", "width", "height", "x", "by"];
/// Words that deny a result.
const NULL_WORDS: &[&str] =
    &["none", "null", "nil", "false", "inf", "infinity", "failed", "failure"];
/// How many words before a number, apart from filler words, may name its quantity.
const MAX_LABEL_WORDS: usize = 3;
/// The maximum number of tokens in a clause of an answer's text. A longer clause is split, which
/// bounds memory use.
const MAX_CLAUSE_TOKENS: usize = 256;
/// The first bytes of `µ` and of `×` in UTF-8.
const LATIN_1_LEAD_BYTES: [u8; 2] = [0xc2, 0xc3];

/// A number that must be the length of a route, because nothing else explains it.
pub struct DeclaredLength {
    pub number: Decimal,
    /// The line that contains the number.
    pub line_number: usize,
    /// Whether the number is labelled as the length. `Length: 14` is, whereas `14 steps` may count
    /// the steps of the search.
    pub is_certain: bool,
}

/// What the cells or moves in a line imply about the other numbers in that line.
#[derive(Clone, Copy, Default)]
pub struct StepContext {
    /// Whether the line has cells or moves after a leading number, which may be an ordinal.
    pub starts_with_number: bool,
    /// The 0-based index of the line's only cell in its [`StepSequence`](super::StepSequence). A
    /// number in the line may repeat that index.
    pub cell_index: Option<usize>,
}

/// Collects the numbers and null values of an answer that no label identifies as another quantity,
/// such as a time. Each such number must be a route length.
#[derive(Default)]
pub struct QuantityScanner {
    pub declared_lengths: Vec<DeclaredLength>,
    /// The line of the first null value that may deny the route, as in `success: false`.
    pub null_value_line: Option<usize>,
    /// The greatest ordinal so far, as in `Step 3:`. The next ordinal may exceed it by 1.
    max_ordinal: f64,
}

impl QuantityScanner {
    /// Records the numbers and null values that no label identifies as another quantity.
    /// `fragments` are the free text of the line `line_number`.
    pub fn scan_line(
        &mut self,
        fragments: &[&[u8]],
        line_number: usize,
        steps: StepContext,
        options: &ParserOptions,
    ) {
        let mut tokens = fragments.iter().flat_map(|fragment| tokenize(fragment)).peekable();
        let mut clause = Vec::new();
        while let Some(token) = tokens.next() {
            let ends_clause = match token {
                // The parenthetical in `Time (ms): 4` is part of the label.
                Token::Punctuation(b')') => !tokens.peek().is_some_and(is_assignment),
                Token::Punctuation(byte) => b",;|.!".contains(&byte),
                _ => is_word_in(&token, &["and", "but"]),
            };
            if !ends_clause {
                clause.push(token);
            }
            if ends_clause || tokens.peek().is_none() || clause.len() == MAX_CLAUSE_TOKENS {
                self.scan_clause(&clause, line_number, steps, options);
                clause.clear();
            }
        }
    }

    /// Like [`Self::scan_line`], for one `clause` of the line `line_number`.
    fn scan_clause(
        &mut self,
        clause: &[Token],
        line_number: usize,
        steps: StepContext,
        options: &ParserOptions,
    ) {
        let mut label_start = 0;
        for (index, token) in clause.iter().enumerate() {
            let Some(before) = clause.get(label_start..index) else { continue };
            let context = ValueContext { before, after: &clause[index + 1..] };
            let &Token::Number(number) = token else {
                if is_word_in(token, NULL_WORDS) && !context.has_non_length_label() {
                    self.null_value_line.get_or_insert(line_number);
                }
                continue;
            };
            let value = number.value;
            if context.is_ordinal(steps) && (0.0..=self.max_ordinal + 1.0).contains(&value) {
                // The label continues, as in `Length of path 1: 4`.
                self.max_ordinal = self.max_ordinal.max(value);
                continue;
            }
            let is_maze_size = context.is_maze_size(value, options);
            // In `Size: 5 6`, the label applies to both numbers.
            if is_maze_size && matches!(context.after, [Token::Number(_), ..]) {
                continue;
            }
            let suffix_len = context.count_non_length_suffix_tokens();
            label_start = index + 1 + suffix_len.unwrap_or(0);
            let is_cell_index = steps
                .cell_index
                .is_some_and(|index| value == index as f64 || value == (index + 1) as f64);
            let is_explained = suffix_len.is_some()
                || is_cell_index
                || context.has_non_length_label()
                || is_maze_size;
            if !is_explained {
                let is_certain = context.has_length_label();
                self.declared_lengths.push(DeclaredLength { number, line_number, is_certain });
            }
        }
    }
}

/// The tokens of a clause on each side of a number or a null value.
struct ValueContext<'a> {
    /// The tokens before the value. They start after the previous number and its unit, such as
    /// `3 ms`.
    before: &'a [Token<'a>],
    after: &'a [Token<'a>],
}

impl ValueContext<'_> {
    /// Returns the lowercase words of the label before the value, such as `Path length:`, from last
    /// to first. Words before an earlier `:` or `=` are excluded.
    fn label_words(&self) -> impl Iterator<Item = String> {
        let tokens = self.before.iter().rev().skip_while(|token| !matches!(token, Token::Word(_)));
        tokens.take_while(|token| !is_assignment(token)).filter_map(|token| match token {
            Token::Word(word) => Some(String::from_utf8_lossy(word).to_lowercase()),
            _ => None,
        })
    }

    /// Returns true if the words before the value name a quantity other than a route length, as
    /// `Time:` does, and no later word of them names the route.
    fn has_non_length_label(&self) -> bool {
        let counts_moves = self.after.first().is_some_and(|unit| is_word_in(unit, MEASURE_WORDS));
        let is_title =
            self.before.last().is_some_and(|word| is_word_in(word, &["maze", "test", "case"]));
        // In `The path visits 12 cells`, the route is the subject.
        let mut verb_phrase =
            self.label_words().skip_while(|word| !is_search_word(word.as_bytes()));
        if verb_phrase.nth(1).is_some_and(|subject| names_result(&subject)) {
            return false;
        }
        let mut words = self
            .label_words()
            .take_while(|word| !names_result(word))
            .filter(|word| is_non_length_quantity(word.as_bytes()) || !is_filler_word(word))
            .take(MAX_LABEL_WORDS);
        !counts_moves && (is_title || words.any(|word| is_non_length_quantity(word.as_bytes())))
    }

    /// Returns the number of following tokens that explain the value, as in `3 ms`,
    /// `5 nodes visited` and `Visited 5 of 9`, or that complete the coordinates in `Start: 0 0`.
    fn count_non_length_suffix_tokens(&self) -> Option<usize> {
        let is_number = |token: &Token| matches!(token, Token::Number(_));
        let suffix_len = match self.after {
            [Token::Punctuation(b'%'), ..] => 1,
            [Token::Punctuation(byte), Token::Word(b"s"), ..]
                if LATIN_1_LEAD_BYTES.contains(byte) =>
            {
                2
            }
            [unit, ..] if is_word_in(unit, UNIT_WORDS) => 1,
            [Token::Word(b"of") | Token::Punctuation(b'/'), Token::Number(_), ..] => {
                return self.has_non_length_label().then_some(2);
            }
            [Token::Number(_), ..] => {
                let label = self.label_words().next()?;
                return (is_keyword(&label, ENDPOINT_WORDS) && !is_keyword(&label, SIZE_WORDS))
                    .then_some(1);
            }
            _ => {
                let words = self.after.iter().take_while(|token| matches!(token, Token::Word(_)));
                let word_count = words.clone().count();
                let len = 1 + words
                    .take(MAX_LABEL_WORDS)
                    .take_while(|word| !is_word_in(word, MEASURE_WORDS))
                    .position(
                        |word| matches!(word, Token::Word(word) if is_non_length_quantity(word)),
                    )?;
                // Words before a `:` label the next value, unless a capital starts that label only
                // after them, as in `3 nodes visited Hops: 14`.
                let is_capitalized =
                    |index: usize| matches!(self.after[index], Token::Word([b'A'..=b'Z', ..]));
                let ends_before_label =
                    len < word_count && !is_capitalized(0) && is_capitalized(len);
                let labels_next_value =
                    self.after.get(word_count).is_some_and(is_assignment) && !ends_before_label;
                let is_suffix = !labels_next_value
                    && !self.after.get(len).is_some_and(is_number)
                    && !self.before.last().is_some_and(is_assignment)
                    && !self.has_length_label()
                    && !self.label_words().any(|word| names_result(&word));
                return is_suffix.then_some(len);
            }
        };
        (!self.after.get(suffix_len).is_some_and(is_assignment)).then_some(suffix_len)
    }

    /// Returns true if the value numbers an item, as in `Path 2:`, `Step 2` or `2. down`.
    fn is_ordinal(&self, steps: StepContext) -> bool {
        match (self.before, self.after) {
            ([.., word], _) if is_word_in(word, &["length", "len"]) => false,
            (_, [Token::Punctuation(b':'), ..]) | ([.., Token::Punctuation(b'#')], _) => true,
            ([.., word], _) if is_word_in(word, &["step", "move"]) => true,
            ([] | [Token::Punctuation(_)], _) => steps.starts_with_number,
            _ => false,
        }
    }

    /// Returns true if `value` is a dimension or the area of the maze, and is labelled as a size.
    fn is_maze_size(&self, value: f64, &ParserOptions { rows, cols, .. }: &ParserOptions) -> bool {
        let is_size_token = |token: &Token| match token {
            Token::Punctuation(byte) => LATIN_1_LEAD_BYTES.contains(byte),
            _ => is_word_in(token, SIZE_WORDS),
        };
        [rows, cols, rows * cols].iter().any(|&size| size as f64 == value)
            && self.before.iter().chain(self.after.first()).any(is_size_token)
            && !self.label_words().any(|word| names_result(&word))
    }

    /// Returns true if the words before the value include `length`, and none of them suggests the
    /// length of something other than the route.
    fn has_length_label(&self) -> bool {
        let is_neutral = |word: String| {
            is_measure_vocabulary(&word) && !is_keyword(word, &["maze", "grid", "search"])
        };
        self.label_words().any(|word| is_keyword(word, &["length", "len", "pathlength"]))
            && self.label_words().all(is_neutral)
            && !matches!(self.after, [Token::Number(_), ..])
            && !self.is_ordinal(StepContext::default())
    }
}

/// Returns true if `label`, such as a JSON key, names something other than the route.
pub fn names_non_length_quantity(label: &[u8]) -> bool {
    let tokens: Vec<_> = tokenize(label).take(MAX_CLAUSE_TOKENS).collect();
    ValueContext { before: &tokens, after: &[] }.has_non_length_label()
}

/// Returns true if `text`, which has `length_count` numbers that may be route lengths, declares a
/// length, and no word after its first label could be part of a route. Clauses about other
/// quantities are ignored.
pub fn is_length_only(text: &FreeText, length_count: usize) -> bool {
    let is_relevant = |clause: &&str| {
        contains_keyword(clause, MEASURE_WORDS)
            || !split_english_words(clause).any(|word| is_non_length_quantity(word.as_bytes()))
    };
    let clauses = text.as_str().split([';', '(', ')', '|']).flat_map(|part| part.split(", "));
    let relevant_text = clauses.filter(is_relevant).collect::<Vec<_>>().join(" ");
    let after_label = relevant_text.split_once(':').map_or(&*relevant_text, |(_, value)| value);
    // Each length is itself an unrecognized word.
    let unrecognized_count =
        split_english_words(after_label).filter(|word| !is_measure_vocabulary(word)).count();
    let declares_length = text.as_str().parse::<f64>().is_ok()
        || contains_keyword(&relevant_text, MEASURE_WORDS)
        || text.mentions_route() && contains_keyword(&relevant_text, &["cells", "size"]);
    declares_length && unrecognized_count <= length_count
}

/// Returns true if a length without a route is a complete answer after `start_label`.
///
/// The result is false for `Path:`, whose last occurrence may be in `Length of Path: 9`, below a
/// route that was therefore skipped.
pub fn may_precede_lone_length(start_label: Option<&str>) -> bool {
    let label = FreeText::new(start_label.unwrap_or_default().as_bytes());
    !label.mentions_route() || contains_keyword(label.as_str(), MEASURE_WORDS)
}

/// Returns true if `word` names a quantity other than a route length.
fn is_non_length_quantity(word: &[u8]) -> bool {
    is_keyword(word, NON_LENGTH_QUANTITY_WORDS)
        || word.len() > 1 && is_keyword(word, UNIT_WORDS)
        || is_search_word(word)
}

/// Returns true if `word` starts with one of the [`SEARCH_STEMS`].
fn is_search_word(word: &[u8]) -> bool {
    SEARCH_STEMS
        .iter()
        .any(|stem| word.get(..stem.len()).is_some_and(|prefix| is_keyword(prefix, &[stem])))
}

/// Returns true if `word` names the route or the answer. A plural such as `paths` names the number
/// of routes instead.
fn names_result(word: &str) -> bool {
    (is_keyword(word, ROUTE_WORDS) || is_keyword(word, &["shortest", "answer", "result"]))
        && !is_non_length_quantity(word.as_bytes())
}

fn is_word_in(token: &Token, keywords: &[&str]) -> bool {
    matches!(token, Token::Word(word) if is_keyword(word, keywords))
}

fn is_assignment(token: &Token) -> bool {
    matches!(token, Token::Punctuation(b':' | b'='))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns the value and the certainty of each [`DeclaredLength`] of `line`, in a 5x6 maze.
    fn scan_text(line: &str) -> Vec<(f64, bool)> {
        let mut scanner = QuantityScanner::default();
        let options = ParserOptions { rows: 5, cols: 6, ..ParserOptions::default() };
        scanner.scan_line(&[line.as_bytes()], 1, StepContext::default(), &options);
        let lengths = scanner.declared_lengths.iter();
        lengths.map(|length| (length.number.value, length.is_certain)).collect()
    }

    #[test]
    fn number_labelled_as_the_length_is_certain() {
        for line in ["The length of the path is 14.", "Length (in moves): 14", "routeLength=14"] {
            assert_eq!(scan_text(line), [(14.0, true)], "{line}");
        }
    }

    #[test]
    fn label_of_an_adjacent_number_explains_nothing() {
        for line in ["Hops: 14 Time: 3", "3 nodes visited Hops: 14", "14 hops visiting 30 cells"] {
            assert_eq!(scan_text(line), [(14.0, false)], "{line}");
        }
    }

    #[test]
    fn other_quantities_and_the_maze_size_are_explained() {
        for line in ["Time (ms): 3", "7 µs", "Visited 9 of 30 cells (30%)", "5 × 6", "5 rows"] {
            assert_eq!(scan_text(line), [], "{line}");
        }
    }
}
