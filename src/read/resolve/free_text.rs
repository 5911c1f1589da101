//! Interprets the text around a grid.
//!
//! A *directive* is a line in one of the few forms that are parsed exactly, such as `1 = wall` or
//! `start: 1,1`. All other text forms a [`Passage`], which is only tested for signs that it defines a
//! symbol or an endpoint, so that the caller can report an ambiguity instead of guessing.

use crate::geometry::Loc;
use crate::model::Role;
use crate::syntax::lexer::{is_keyword, parse_integer, parse_loc, split_tokens};
use crate::syntax::symbols::{canonical_symbol, is_binary_digit, marker_role, parse_number};

/// Only this many tokens of each line are examined.
const MAX_TOKENS_PER_LINE: usize = 4096;
/// Only this many tokens of a line decide whether it assigns an integer to a name, as `rows = 5`
/// does.
const MAX_ASSIGNMENT_TOKENS: usize = 8;

/// The names that a directive such as `start: 1,1` may use for an endpoint.
const ENDPOINT_NAMES: [(&str, Role); 4] =
    [("start", Role::Start), ("goal", Role::Goal), ("end", Role::Goal), ("exit", Role::Goal)];
/// Words that may introduce an endpoint in a [`Passage`].
const ENDPOINT_WORDS: [&str; 16] = [
    "start", "begin", "source", "src", "origin", "entrance", "entry", "from", "goal", "end",
    "exit", "finish", "target", "destination", "dest", "dst",
];
/// Words that locate a cell without coordinates.
const POSITION_WORDS: [&str; 12] = [
    "top", "bottom", "left", "right", "corner", "centre", "center", "middle", "north", "south",
    "east", "west",
];
/// Tokens that may stand between the name of an endpoint and its cell index.
const CONNECTING_TOKENS: [&str; 8] = [":", "=", "is", "at", "in", "cell", "node", "index"];
/// Stems of the words that mean a wall in a [`Passage`].
const WALL_STEMS: [&str; 3] = ["wall", "obstacle", "blocked"];

/// The kind of cell that a symbol stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Terrain {
    Floor,
    Wall,
}

/// Returns the symbols that `line` defines if the whole line is a terrain directive, such as
/// `1 = wall, 0 = path`, `wall: 1` or `walls are 1`. It may be a comment, or follow `Legend:`.
pub fn parse_terrain_directive(line: &str) -> Option<Vec<(String, Terrain)>> {
    let uncommented = line.trim_matches(['/', '*']).trim_start_matches(['#', '%']);
    let (label, after_label) = uncommented.split_once(':').unwrap_or_default();
    let has_legend_label = label.trim().eq_ignore_ascii_case("legend");
    // The raw line is tried first, because the `#` of `# = wall` is a symbol.
    parse_terrain_clauses(line)
        .or_else(|| parse_terrain_clauses(if has_legend_label { after_label } else { uncommented }))
}

/// Returns the definitions, such as `1 = wall`, in the comma-separated `text`. Returns `None` if
/// there is none, or if another clause is not of the form `S = start`.
fn parse_terrain_clauses(text: &str) -> Option<Vec<(String, Terrain)>> {
    let clauses = text.trim_end_matches('.').split(", ").filter(|clause| !is_marker_clause(clause));
    let definitions: Vec<_> = clauses.map(parse_terrain_clause).collect::<Option<_>>()?;
    (!definitions.is_empty()).then_some(definitions)
}

/// Returns true if `clause` gives a marker its default meaning, as `S = start` does.
fn is_marker_clause(clause: &str) -> bool {
    let Some((symbol, name)) = clause.split_once('=') else { return false };
    parse_endpoint_name(name.trim()).is_some_and(|role| marker_role(unquote(symbol)) == Some(role))
}

/// Returns the symbol that a `clause` such as `1 = wall` or `wall: 1` defines, and its terrain.
fn parse_terrain_clause(clause: &str) -> Option<(String, Terrain)> {
    let clause = clause.trim();
    let is_wall_name = |name| parse_terrain_name(name) == Some(Terrain::Wall);
    // A constant, as in `WALL = '#'`. If its value is a number, it may be a counter instead.
    if let Some((name, value)) = clause.split_once('=')
        && is_wall_name(name)
    {
        let symbol = parse_symbol(value)?;
        return parse_number(&symbol).is_none().then_some((symbol, Terrain::Wall));
    }
    if let Some((symbol, name)) = clause.rsplit_once('=').or_else(|| clause.split_once(" is ")) {
        return Some((parse_symbol(symbol)?, parse_terrain_name(name)?));
    }
    // A setting such as `path: 1` may mean anything, so only a wall is accepted with the name first.
    let (name, value) = clause.split_once(':').or_else(|| clause.split_once(" are "))?;
    is_wall_name(name).then_some((parse_symbol(value)?, Terrain::Wall))
}

/// Returns the terrain that the possibly quoted `name` stands for, in any case.
fn parse_terrain_name(name: &str) -> Option<Terrain> {
    match &*unquote(name).to_lowercase() {
        "wall" | "walls" => Some(Terrain::Wall),
        "path" | "floor" | "open" | "free" => Some(Terrain::Floor),
        _ => None,
    }
}

/// If `line` has a JSON member `"wall"` whose value is a symbol, returns that symbol and the line
/// without the member.
pub fn extract_wall_member(line: &str) -> Option<(String, String)> {
    let (before_member, after_key) = line.split_once("\"wall\"")?;
    let after_colon = after_key.trim_start().strip_prefix(':')?;
    let value_len = after_colon.find([',', '}']).unwrap_or(after_colon.len());
    let (value, after_member) = after_colon.split_at(value_len);
    Some((parse_symbol(value)?, format!("{before_member}{after_member}")))
}

/// Returns `text` without surrounding whitespace and one pair of quotes.
fn unquote(text: &str) -> &str {
    let text = text.trim();
    let strip_quotes = |quote| text.strip_circumfix(quote, quote);
    strip_quotes('"').or_else(|| strip_quotes('\'')).unwrap_or(text)
}

/// Returns the canonical form of `text` if it is one possibly quoted character or number.
fn parse_symbol(text: &str) -> Option<String> {
    let text = unquote(text);
    let is_symbol = text.chars().count() == 1 || parse_number(text).is_some();
    is_symbol.then(|| canonical_symbol(text).into())
}

/// Returns the endpoint that `line` declares if the whole line is a directive such as `start: 1,1`.
pub fn parse_endpoint_directive(line: &str) -> Option<(Role, Loc)> {
    let name_len = line.bytes().position(|byte| !byte.is_ascii_alphabetic())?;
    let (name, after_name) = line.split_at(name_len);
    let role = parse_endpoint_name(name)?;
    let coordinates = after_name.trim_start_matches([' ', '\t', ':', '=']);
    Some((role, parse_loc(coordinates.as_bytes())?))
}

/// Returns the role of `name` if it is one of the [`ENDPOINT_NAMES`], in any case.
fn parse_endpoint_name(name: &str) -> Option<Role> {
    let entry = ENDPOINT_NAMES.iter().find(|(keyword, _)| name.eq_ignore_ascii_case(keyword));
    entry.map(|&(_, role)| role)
}

/// Returns the role of `token` if it starts with one of the [`ENDPOINT_NAMES`], as `startRow` does.
fn parse_endpoint_prefix(token: &str) -> Option<Role> {
    ENDPOINT_NAMES.iter().find_map(|&(keyword, role)| {
        token.get(..keyword.len())?.eq_ignore_ascii_case(keyword).then_some(role)
    })
}

/// Returns true if `token` is one of [`ENDPOINT_WORDS`], perhaps inflected (`starting`) or as the
/// first part of an identifier (`sourceIndex`, `target_cell`).
fn is_endpoint_word(token: &str) -> bool {
    ENDPOINT_WORDS.iter().any(|word| {
        token.split_at_checked(word.len()).is_some_and(|(stem, suffix)| {
            stem.eq_ignore_ascii_case(word)
                && (matches!(suffix, "s" | "es" | "ing") || !suffix.starts_with(char::is_lowercase))
        })
    })
}

/// Returns the characters of `line` that stand alone, as the symbols of a legend do.
pub fn find_standalone_symbols(line: &str) -> impl Iterator<Item = &str> {
    let words =
        line.split(|character: char| character.is_whitespace() || "\"'`=:,;()".contains(character));
    words.filter(|word| word.chars().count() == 1)
}

/// Returns the value of `token` if it is a non-negative integer in any spelling, such as `3` or
/// `3.0`.
fn parse_integer_token(token: &str) -> Option<usize> {
    parse_integer(canonical_symbol(token).as_bytes())
}

/// Returns true if `token` starts with a letter.
fn is_word(token: &str) -> bool {
    token.starts_with(char::is_alphabetic)
}

/// Consecutive lines outside the grid that belong together (see [`Self::is_continuation`]) and are
/// not exactly parsed directives such as `start: 1,1`.
pub struct Passage<'a> {
    tokens: Vec<&'a str>,
}

impl<'a> Passage<'a> {
    /// Tokenizes `lines`.
    pub fn from_lines(lines: impl Iterator<Item = &'a str>) -> Self {
        let tokens = lines.flat_map(|line| split_tokens(line).take(MAX_TOKENS_PER_LINE)).collect();
        Self { tokens }
    }

    /// Returns true if `next_line` belongs to the same passage as `line`: `line` is incomplete, or
    /// both assign an integer to a name.
    pub fn is_continuation(line: &str, next_line: &str) -> bool {
        let is_integer_assignment = |line| {
            let tokens = split_tokens(line).take(MAX_ASSIGNMENT_TOKENS);
            let tokens: Vec<_> = tokens.filter(|&token| token != ";").collect();
            matches!(tokens[..], [.., _, "=" | ":", value] if parse_integer_token(value).is_some())
        };
        line.ends_with(['[', '{', '(', ',', ':'])
            || is_integer_assignment(line) && is_integer_assignment(next_line)
    }

    /// Returns true if some word, or a part of a snake-case name, starts with one of
    /// [`WALL_STEMS`].
    pub fn mentions_wall(&self) -> bool {
        let is_wall_word = |word: &str| WALL_STEMS.iter().any(|stem| word.starts_with(stem));
        self.tokens.iter().any(|token| token.to_lowercase().split('_').any(is_wall_word))
    }

    /// Returns true if the passage names the binary digits in words, as in `0s` or `zeros`.
    pub fn names_digit_in_words(&self) -> bool {
        self.contains_keyword(&["0s", "1s", "zeros", "zeroes", "ones"])
            || self.contains_keyword(&["zero", "one"]) && self.mentions_wall()
    }

    /// Returns true if some word is assigned `0` or `1`, as in `Barrier: 0`. The first number of a
    /// list, as in `src: 0, 6`, does not count.
    pub fn assigns_digit(&self) -> bool {
        let starts_with_integer = |tokens: &[&str]| {
            let first_token = tokens.iter().find(|&&token| token != ",");
            first_token.is_some_and(|token| parse_integer_token(token).is_some())
        };
        (0..self.tokens.len()).any(|index| match &self.tokens[index..] {
            [name, ":" | "=" | "：", value, following @ ..] => {
                is_word(name) && is_binary_digit(value) && !starts_with_integer(following)
            }
            _ => false,
        })
    }

    /// Returns true if the passage may locate an endpoint in words, as in `finish at bottom left`,
    /// or by one number of at most `cell_count`, as in `"source": 2`.
    pub fn describes_endpoint(&self, cell_count: usize) -> bool {
        let precedes_cell_index = |token_index: usize| {
            self.tokens[token_index + 1..]
                .iter()
                .find(|token| !CONNECTING_TOKENS.contains(&&*token.to_lowercase()))
                .and_then(|token| parse_integer_token(token))
                .is_some_and(|cell_index| cell_index <= cell_count)
        };
        let has_position_word = self.contains_keyword(&POSITION_WORDS);
        (0..self.tokens.len())
            .filter(|&index| is_endpoint_word(self.tokens[index]))
            .any(|index| has_position_word || precedes_cell_index(index))
    }

    /// Returns true if some token is one of `keywords`, ignoring ASCII case.
    fn contains_keyword(&self, keywords: &[&str]) -> bool {
        self.tokens.iter().any(|token| is_keyword(token, keywords))
    }

    /// Returns the digits whose meaning the passage may define: every single digit if it mentions a
    /// wall, and otherwise each `0` or `1` in a phrase that looks like a definition.
    pub fn find_ambiguous_digits(&self) -> Vec<&'a str> {
        if self.mentions_wall() {
            let is_digit = |token: &&str| matches!(token.as_bytes(), [b'0'..=b'9']);
            return self.tokens.iter().copied().filter(is_digit).collect();
        }
        let indices = (0..self.tokens.len()).filter(|&index| self.is_defined_digit(index));
        indices.map(|index| self.tokens[index]).collect()
    }

    /// Returns true if the token at `index` is a binary digit that is given a meaning, as in
    /// `1: blocked`, `1 is free` and `path = 1`, but not in `Maze 1: open field`.
    fn is_defined_digit(&self, index: usize) -> bool {
        if !is_binary_digit(self.tokens[index]) {
            return false;
        }
        let (preceding, following) = (&self.tokens[..index], &self.tokens[index + 1..]);
        match (preceding, following) {
            ([.., name, "=" | ":"], _) if parse_terrain_name(name).is_some() => true,
            (_, ["=", meaning, ..]) => is_word(meaning),
            _ => {
                let starts_phrase = preceding.last().is_none_or(|token| "#%/*(:".contains(token));
                let meaning = following.iter().find(|token| !":->".contains(*token));
                starts_phrase && meaning.is_some_and(|token| is_word(token))
            }
        }
    }

    /// Returns true if the passage assigns a value to an endpoint name, such as `startRow`.
    pub fn assigns_endpoint(&self) -> bool {
        self.tokens.array_windows().any(|[name, operator]| {
            parse_endpoint_prefix(name).is_some() && matches!(*operator, ":" | "=")
        })
    }

    /// Returns true if the passage gives a marker the opposite of its default role, as `A = goal`
    /// and `E is the entrance` do.
    pub fn reverses_marker(&self) -> bool {
        let is_filler = |token: &&&str| is_keyword(token, &["the", "-", ">"]);
        let tokens: Vec<_> = self.tokens.iter().filter(|token| !is_filler(token)).collect();
        tokens.array_windows().any(|[symbol, operator, name]| {
            let role = if is_keyword(name, &["entrance", "entry"]) {
                Some(Role::Start)
            } else {
                parse_endpoint_name(name)
            };
            let roles = marker_role(symbol).zip(role);
            is_keyword(operator, &["=", ":", "is"])
                && roles.is_some_and(|(default, declared)| default != declared)
        })
    }

    /// Returns true if the passage names the axes in the order `x, y`.
    pub fn names_x_y(&self) -> bool {
        self.tokens.array_windows().any(|[first, comma, second]| {
            is_keyword(first, &["x"]) && *comma == "," && is_keyword(second, &["y"])
        })
    }

    /// Returns true if the passage assigns an endpoint or contains a possible coordinate.
    pub fn may_contain_endpoint(&self) -> bool {
        self.assigns_endpoint() || !self.find_integers().is_empty()
    }

    /// Returns true if the passage only numbers the columns, as `// 0 1 2 3` does.
    pub fn is_column_ruler(&self) -> bool {
        let integers = self.find_integers();
        let are_consecutive = integers
            .array_windows()
            .all(|[(_, value), (_, next_value)]| next_value.wrapping_sub(*value) == 1);
        integers.len() > 2 && are_consecutive && !self.tokens.iter().any(|token| is_word(token))
    }

    /// Returns the non-negative integers that may be coordinates. The first two integers after a
    /// name such as `start` are paired with that name's role. If the passage may define a digit, as
    /// in `1: blocked`, only the integers of a list count.
    pub fn find_integers(&self) -> Vec<(Option<Role>, usize)> {
        let may_be_legend = !self.find_ambiguous_digits().is_empty();
        let is_integer_at = |index: usize| {
            self.tokens.get(index).is_some_and(|token| parse_integer_token(token).is_some())
        };
        let mut integers = Vec::new();
        let (mut last_role, mut count_since_role) = (None, 0);
        for (index, token) in self.tokens.iter().enumerate() {
            if let Some(role) = parse_endpoint_prefix(token) {
                // In `start, goal = (0, 0), (1, 2)`, the first pair is not that of the last name.
                let is_name_list =
                    count_since_role == 0 && last_role.is_some_and(|last| last != role);
                (last_role, count_since_role) = ((!is_name_list).then_some(role), 0);
            }
            let Some(value) = parse_integer_token(token) else { continue };
            // The neighbours in a list are two tokens away, because a comma is a token.
            let is_in_list = is_integer_at(index + 2) || is_integer_at(index.wrapping_sub(2));
            let is_negative = self.tokens[..index].last() == Some(&"-");
            if !is_negative && (is_in_list || !may_be_legend) {
                integers.push((last_role.filter(|_| count_since_role < 2), value));
                count_since_role += 1;
            }
        }
        integers
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_directive_form_defines_the_wall() {
        for line in ["1 = wall", "// wall: 1", "walls are 1.", "Legend: 1 is wall, S = start"] {
            assert_eq!(
                parse_terrain_directive(line),
                Some(vec![("1".into(), Terrain::Wall)]),
                "{line}"
            );
        }
    }

    #[test]
    fn counters_and_settings_are_not_directives() {
        for line in ["walls = 1", "path: 1", "1 = wall, maybe", "S = start"] {
            assert_eq!(parse_terrain_directive(line), None, "{line}");
        }
    }

    #[test]
    fn endpoint_directive_requires_exactly_two_integers() {
        assert_eq!(parse_endpoint_directive("Exit = (3, 4)"), Some((Role::Goal, Loc::new(3, 4))));
        assert_eq!(parse_endpoint_directive("start: 3, 4, 5"), None);
    }

    #[test]
    fn two_integers_after_an_endpoint_name_have_its_role() {
        let passage = Passage::from_lines(["seed 7 startCell 2, 3 size 9 offset -4"].into_iter());
        let start = Some(Role::Start);
        assert_eq!(passage.find_integers(), [(None, 7), (start, 2), (start, 3), (None, 9)]);
    }
}
