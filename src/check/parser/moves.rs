//! Parses the moves in a line: `RRDD`, `E E S S`, `right, down` or `→↓`.

use super::free_text::FreeText;
use super::step_list::{StepList, StepLists};
use crate::geometry::Diagonal;
use crate::geometry::Direction::{self, Down, Left, Right, Up};
use crate::syntax;
use crate::syntax::lexer::{Scanner, is_keyword, split_ascii_words};

/// The names of each cardinal direction, in the order of [`Direction::ALL`].
const DIRECTION_NAMES: [[&str; 2]; 4] =
    [["up", "north"], ["down", "south"], ["left", "west"], ["right", "east"]];
/// The arrow of each direction, in the order of [`Direction::ALL`].
const DIRECTION_ARROWS: [&str; 8] = ["↑", "↓", "←", "→", "↖", "↗", "↙", "↘"];
/// Verbs that may introduce a move, or stand between two moves.
const MOVE_VERBS: [&str; 6] = ["move", "moved", "moving", "go", "going", "step"];
/// Words other than [`MOVE_VERBS`] that may stand between two moves.
const SEPARATOR_WORDS: [&str; 3] = ["then", "and", "→"];
/// Punctuation that may stand between two moves.
const SEPARATOR_BYTES: &[u8] = b" \t\r\n,;.-_=>|[]{}\"'`";
/// The number of consecutive moves from which a list inside a sentence counts as a route.
const MIN_MOVES_IN_SENTENCE: usize = 3;
/// How many bytes before a list of compass letters are searched for a lowercase letter. In
/// all-uppercase text, `NEW` is a word and not three moves.
const CASE_LOOKBEHIND_BYTES: usize = 40;

/// One step of a route that is written as directions.
#[derive(Clone, Copy)]
pub struct Move {
    pub direction: Direction,
    /// Whether this is the last move of its word in the answer's text. A route cannot end inside a
    /// word such as `DDRR`.
    pub is_word_end: bool,
}

/// A way to write directions. All moves of one list use the same notation.
#[derive(Clone, Copy, PartialEq)]
enum Notation {
    /// One byte per move, from an alphabet in the order up, down, left, right.
    Letters(&'static [u8; 4]),
    /// The [`DIRECTION_NAMES`].
    Names,
    /// The [`DIRECTION_ARROWS`].
    Arrows,
}

const UPPERCASE_INITIALS: Notation = Notation::Letters(b"UDLR");
const UPPERCASE_COMPASS: Notation = Notation::Letters(b"NSWE");
const ASCII_ARROWS: Notation = Notation::Letters(b"^v<>");
/// All notations, in the order in which they are tried.
const NOTATIONS: [Notation; 7] = [
    UPPERCASE_INITIALS,
    UPPERCASE_COMPASS,
    Notation::Letters(b"udlr"),
    Notation::Letters(b"nswe"),
    ASCII_ARROWS,
    Notation::Names,
    Notation::Arrows,
];

/// Returns the cardinal direction that `word` names in any case, such as `up` or `North`.
pub fn parse_direction_name(word: &[u8]) -> Option<Direction> {
    DIRECTION_NAMES.iter().position(|names| is_keyword(word, names)).map(Direction::from_bits)
}

/// Returns the direction that `text` names, as in `down to` or `D`, if it names exactly one.
pub fn find_single_direction(text: &[u8]) -> Option<Direction> {
    let mut directions = split_ascii_words(text).filter_map(|word| match word {
        &[letter] => parse_letter(letter, b"UDLR"),
        _ => parse_direction_name(word),
    });
    directions.next().filter(|_| directions.next().is_none())
}

/// Returns the runs of moves in `line`, such as `RRDD`, that either fill the line after a label
/// such as `Path:`, or cannot be ordinary words of a sentence.
pub fn parse_move_lists(line: &[u8], diagonal: Diagonal) -> StepLists<'_, Move> {
    let mut lists = Vec::new();
    let (mut label_start, mut offset) = (0, 0);
    while offset < line.len() {
        let remaining = &line[offset..];
        let Some(matched) = match_any_notation(remaining, diagonal) else {
            offset += peek_word(remaining).len();
            continue;
        };
        let label = &line[label_start..offset];
        let ends_line = matches!(remaining[matched.len_with_separators..], [] | [b'(', ..]);
        let is_unambiguous = ends_line && introduces_route(label, matched.moves.len());
        offset += matched.len;
        if !matched.is_ascii_decoration()
            && (is_unambiguous || matched.is_distinct_from_words(label))
        {
            lists.push(StepList {
                label,
                steps: matched.moves,
                is_unambiguous,
                is_reversed: false,
            });
            label_start = offset;
        }
    }
    StepLists { lists, trailing_text: &line[label_start..] }
}

/// Returns the moves at the start of the non-empty `text`, in the first notation that matches.
fn match_any_notation(text: &[u8], diagonal: Diagonal) -> Option<MoveMatch> {
    // Fast path: the first byte rules out most words of free text and most cells of a grid.
    let starts_with_initial = matches!(
        text[0].to_ascii_lowercase(),
        b'u' | b'd' | b'l' | b'r' | b'n' | b's' | b'w' | b'e' | b'v'
    );
    // In UTF-8, each arrow starts with E2 86.
    if !starts_with_initial && !matches!(text, [b'^' | b'<' | b'>', ..] | [0xe2, 0x86, ..]) {
        return None;
    }
    NOTATIONS.iter().find_map(|notation| notation.match_moves(text, diagonal))
}

/// Returns the leading ASCII letters of `text`, or else its first character.
fn peek_word(text: &[u8]) -> &[u8] {
    Scanner::new(text).consume_word_or_char()
}

/// Returns true if `move_count` moves after `label` are a route. A single move needs a more
/// specific label, because one letter or word is often free text.
fn introduces_route(label: &[u8], move_count: usize) -> bool {
    let label = syntax::trim_end(label, b",->|[{\"'`");
    let last_word = label.rsplit(|byte| !byte.is_ascii_alphabetic()).next().unwrap_or_default();
    match label {
        // No label, or a step number.
        [] | [.., b'0'..=b'9', b'.' | b')' | b':'] => true,
        [.., b':' | b'='] => move_count > 1 || FreeText::new(label).mentions_route(),
        _ => is_keyword(last_word, &MOVE_VERBS) || move_count > 1 && last_word == b"is",
    }
}

/// The longest prefix of a text that parses as moves in one notation.
struct MoveMatch {
    notation: Notation,
    moves: Vec<Move>,
    /// The length in bytes through the last move.
    len: usize,
    /// The length in bytes through the separators after the last move.
    len_with_separators: usize,
}

impl MoveMatch {
    /// Returns true for ASCII arrows along only one axis, such as the prompt `>>>` or the error
    /// marker `^^^`.
    fn is_ascii_decoration(&self) -> bool {
        let uses_axis =
            |axis: [Direction; 2]| self.moves.iter().any(|step| axis.contains(&step.direction));
        self.notation == ASCII_ARROWS && !(uses_axis([Up, Down]) && uses_axis([Left, Right]))
    }

    /// Returns true if the moves cannot be ordinary words after `label`. `see` and `dull` are
    /// words, and so is `NEW` in uppercase text.
    fn is_distinct_from_words(&self, label: &[u8]) -> bool {
        let is_distinct_notation = match self.notation {
            UPPERCASE_COMPASS => {
                label.iter().rev().take(CASE_LOOKBEHIND_BYTES).any(u8::is_ascii_lowercase)
            }
            Notation::Letters(_) => self.notation == UPPERCASE_INITIALS,
            Notation::Names | Notation::Arrows => true,
        };
        is_distinct_notation && self.moves.len() >= MIN_MOVES_IN_SENTENCE
    }
}

impl Notation {
    /// Returns the moves in this notation at the start of `text`, or `None` if there are none.
    fn match_moves(self, text: &[u8], diagonal: Diagonal) -> Option<MoveMatch> {
        let mut moves = Vec::new();
        let (mut last_move_end, mut offset) = (0, 0);
        while offset < text.len() {
            let remaining = &text[offset..];
            let word = peek_word(remaining);
            if let Some(len) = self.push_word_moves(word, remaining, diagonal, &mut moves) {
                offset += len;
                last_move_end = offset;
            } else if last_move_end > 0 && is_separator(word) {
                offset += word.len();
            } else {
                break;
            }
        }
        (last_move_end > 0).then_some(MoveMatch {
            notation: self,
            moves,
            len: last_move_end,
            len_with_separators: offset,
        })
    }

    /// Appends the moves of `word`, the first word of `text`, to `moves` and returns the number of
    /// bytes of `text` that they occupy. Returns `None` and appends nothing if `word` is not in
    /// this notation.
    fn push_word_moves(
        self,
        word: &[u8],
        text: &[u8],
        diagonal: Diagonal,
        moves: &mut Vec<Move>,
    ) -> Option<usize> {
        let diagonal_move =
            if diagonal == Diagonal::None { None } else { self.parse_diagonal_move(word, text) };
        let (last_direction, len) = match self {
            _ if let Some(diagonal_move) = diagonal_move => diagonal_move,
            Self::Names => (parse_direction_name(word)?, word.len()),
            Self::Arrows => {
                let index = DIRECTION_ARROWS.iter().position(|arrow| arrow.as_bytes() == word)?;
                (Direction::from_bits(index), word.len())
            }
            Self::Letters(alphabet) => {
                if !word.iter().all(|letter| alphabet.contains(letter)) {
                    return None;
                }
                let to_direction =
                    |letter| parse_letter(letter, alphabet).expect("the letter is in the alphabet");
                let (&last_letter, leading_letters) = word.split_last()?;
                let to_move =
                    |&letter| Move { direction: to_direction(letter), is_word_end: false };
                moves.extend(leading_letters.iter().map(to_move));
                (to_direction(last_letter), word.len())
            }
        };
        moves.push(Move { direction: last_direction, is_word_end: true });
        Some(len)
    }

    /// Returns the diagonal move at the start of `text`, such as `DR`, `southeast` or `down-right`,
    /// and its length in bytes. `word` is the first word of `text`.
    fn parse_diagonal_move(self, word: &[u8], text: &[u8]) -> Option<(Direction, usize)> {
        let (vertical, horizontal, len) = match (self, word, &text[word.len()..]) {
            (Self::Letters(alphabet), &[first_letter, second_letter], _) => {
                (parse_letter(first_letter, alphabet)?, parse_letter(second_letter, alphabet)?, 2)
            }
            (Self::Names, _, [b'-' | b'_', after_hyphen @ ..]) => {
                let second_word = peek_word(after_hyphen);
                let len = word.len() + 1 + second_word.len();
                (parse_direction_name(word)?, parse_direction_name(second_word)?, len)
            }
            (Self::Names, ..) => {
                let mut prefix_lens = "up".len()..word.len().min("north".len() + 1);
                prefix_lens.find_map(|prefix_len| {
                    let (prefix, suffix) = word.split_at(prefix_len);
                    Some((parse_direction_name(prefix)?, parse_direction_name(suffix)?, word.len()))
                })?
            }
            _ => return None,
        };
        let direction = match (vertical, horizontal) {
            (Up, Left) => Direction::UpLeft,
            (Up, Right) => Direction::UpRight,
            (Down, Left) => Direction::DownLeft,
            (Down, Right) => Direction::DownRight,
            _ => return None,
        };
        Some((direction, len))
    }
}

/// Returns the direction of `letter` in `alphabet`, which is ordered up, down, left, right.
fn parse_letter(letter: u8, alphabet: &[u8; 4]) -> Option<Direction> {
    alphabet.iter().position(|&entry| entry == letter).map(Direction::from_bits)
}

/// Returns true if the non-empty `word` may stand between two moves.
fn is_separator(word: &[u8]) -> bool {
    SEPARATOR_BYTES.contains(&word[0])
        || is_keyword(word, &SEPARATOR_WORDS)
        || is_keyword(word, &MOVE_VERBS)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns the directions of all moves in `line`.
    fn parse_directions(line: &str, diagonal: Diagonal) -> Vec<Direction> {
        let lists = parse_move_lists(line.as_bytes(), diagonal).lists;
        lists.iter().flat_map(|list| &list.steps).map(|step| step.direction).collect()
    }

    #[test]
    fn all_notations_give_the_same_directions() {
        for line in ["Path: RRD", "e e s", "right, right, then go Down", "→→↓", ">>v"] {
            assert_eq!(parse_directions(line, Diagonal::None), [Right, Right, Down], "{line}");
        }
    }

    #[test]
    fn ordinary_words_and_prompts_are_not_moves() {
        for line in ["we see a dull maze", "A NEW MAZE", ">>>", "Mode: D"] {
            assert_eq!(parse_directions(line, Diagonal::None), [], "{line}");
        }
    }

    #[test]
    fn two_letters_are_one_move_only_with_diagonals() {
        assert_eq!(parse_directions("DR", Diagonal::None), [Down, Right]);
        for line in ["DR", "southeast", "down-right"] {
            assert_eq!(parse_directions(line, Diagonal::King), [Direction::DownRight], "{line}");
        }
    }
}
