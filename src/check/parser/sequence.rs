//! Joins the step lists of successive lines into sequences.

use super::free_text::{FreeText, Topic};
use super::moves::{Move, find_single_direction, parse_direction_name};
use super::step_list::{StepList, StepLists};
use crate::geometry::Direction;
use crate::syntax::lexer::{Coordinates, contains_letter, split_ascii_words};

/// Cells or moves that continue each other across lines: the concatenation of one or more
/// [`StepList`]s. It may hold several routes.
pub struct StepSequence<'a, Step> {
    /// The cells or moves in order. There is at least one.
    pub steps: Vec<Step>,
    /// The line and the first step of each concatenated [`StepList`], in ascending order.
    list_origins: Vec<ListOrigin>,
    /// What the label of the first [`StepList`], such as `Path:`, says that the steps are.
    pub topic: Topic,
    /// [`StepList::is_unambiguous`] of the first list of steps in this sequence.
    pub is_unambiguous: bool,
    /// Whether any list of steps in this sequence has [`StepList::is_reversed`].
    pub is_reversed: bool,
    /// Whether the first [`StepList`] is a single cell or move, as when a program prints one step
    /// per line.
    pub starts_with_single_step: bool,
    /// Whether two of the concatenated [`StepList`]s have a line of other text between them, or
    /// have different labels such as `Path:` and `Visited:`. They may then not belong to one route.
    pub may_join_unrelated_lists: bool,
    /// The directions that are named beside cells, as in `down to (1,0)`, each with the number of
    /// cells before that word.
    pub direction_words: Vec<(usize, Direction)>,
    /// The text before the last [`StepList`] in its line, such as `Step 3:`.
    last_label: &'a [u8],
    /// [`LineContext::line_ordinal`] of the line that contains the last [`StepList`].
    last_line_ordinal: usize,
}

/// Maps one [`StepList`] of a [`StepSequence`] to the line that contains the list.
struct ListOrigin {
    /// The index in [`StepSequence::steps`] of the first step of the [`StepList`].
    step_index: usize,
    line_number: usize,
}

/// The line that contains the [`StepList`]s that are being appended to a [`StepSequence`].
pub struct LineContext<'a> {
    /// The 1-based line number in the answer.
    pub line_number: usize,
    /// The 1-based rank among the non-empty lines, so that adjacent lines differ by 1.
    pub line_ordinal: usize,
    /// The previous non-empty line, which may be a heading.
    pub previous_line: &'a [u8],
    /// The text of the line without its cells.
    pub free_text: &'a FreeText,
}

/// Appends each of `lists` to the last of `sequences` if that list of cells continues that
/// sequence, and otherwise starts a new sequence.
pub fn append_cells<'a>(
    sequences: &mut Vec<StepSequence<'a, Coordinates>>,
    StepLists { lists, trailing_text }: StepLists<'a, Coordinates>,
    context: &LineContext,
) {
    let list_count = lists.len();
    for (list_index, mut list) in lists.into_iter().enumerate() {
        let label = list.label;
        let mut preceding_cell_count = 0;
        match sequences.last_mut() {
            Some(sequence) if sequence.is_continued_by(&list, context) => {
                preceding_cell_count = sequence.steps.len();
                // In lines such as `(0,0) -> (0,1)`, each line repeats the previous cell.
                if sequence.steps.last() == list.steps.first() {
                    list.steps.remove(0);
                }
                sequence.append_list(list, context);
            }
            _ => sequences.push(StepSequence::new(list, context)),
        }
        let sequence = sequences.last_mut().expect("a list has been appended");
        let suffix = if list_index + 1 == list_count { trailing_text } else { &[] };
        for (cell_count, text) in [(preceding_cell_count, label), (sequence.steps.len(), suffix)] {
            let word = find_single_direction(text).map(|direction| (cell_count, direction));
            sequence.direction_words.extend(word);
        }
    }
}

/// Like [`append_cells`], for moves. A [`StepList`] continues a sequence if it is on the next line
/// and has no label. Single moves continue each other across any text.
pub fn append_moves<'a>(
    sequences: &mut Vec<StepSequence<'a, Move>>,
    lists: Vec<StepList<'a, Move>>,
    context: &LineContext,
) {
    for list in lists {
        match sequences.last_mut() {
            Some(sequence)
                if sequence.is_next_single_step(&list)
                    || sequence.is_continued_on_next_line(&list, context) =>
            {
                sequence.append_list(list, context);
            }
            _ => sequences.push(StepSequence::new(list, context)),
        }
    }
}

impl<'a, Step> StepSequence<'a, Step> {
    /// Returns a sequence of only `list`. A list without a label takes its topic from a heading on
    /// the previous line.
    fn new(list: StepList<'a, Step>, context: &LineContext) -> Self {
        let is_under_heading =
            !contains_letter(list.label) && context.previous_line.ends_with(b":");
        let label = if is_under_heading { context.previous_line } else { list.label };
        Self {
            list_origins: vec![ListOrigin { step_index: 0, line_number: context.line_number }],
            topic: Topic::from_label(label, context.free_text),
            is_unambiguous: list.is_unambiguous,
            is_reversed: list.is_reversed,
            starts_with_single_step: list.steps.len() == 1,
            may_join_unrelated_lists: false,
            direction_words: Vec::new(),
            steps: list.steps,
            last_label: list.label,
            last_line_ordinal: context.line_ordinal,
        }
    }

    /// Returns the number of the line that contains the step at `step_index`.
    pub fn line_of_step(&self, step_index: usize) -> usize {
        let list_count =
            self.list_origins.partition_point(|origin| origin.step_index <= step_index);
        self.list_origins[list_count - 1].line_number
    }

    /// Appends the steps of `list`, and records in [`Self::may_join_unrelated_lists`] whether the list may be
    /// unrelated to the earlier steps.
    fn append_list(&mut self, list: StepList<'a, Step>, context: &LineContext) {
        // Only the first list carries a label such as `Path:`, so the second may differ from it.
        let follows_route_label = self.topic == Topic::Route && self.list_origins.len() == 1;
        self.may_join_unrelated_lists |= !self.has_equivalent_label(&list) && !follows_route_label;
        self.may_join_unrelated_lists |= !self.is_on_same_or_next_line(context);
        self.list_origins
            .push(ListOrigin { step_index: self.steps.len(), line_number: context.line_number });
        self.is_reversed |= list.is_reversed;
        self.steps.extend(list.steps);
        (self.last_label, self.last_line_ordinal) = (list.label, context.line_ordinal);
    }

    /// Returns true if `list` has the same label as the last [`StepList`] of this sequence, apart
    /// from numbers and directions.
    fn has_equivalent_label(&self, list: &StepList<Step>) -> bool {
        self.last_label == list.label
            || split_invariant_words(self.last_label).eq(split_invariant_words(list.label))
    }

    /// Returns true if no non-empty line lies between the last step of this sequence and the line
    /// of `context`.
    fn is_on_same_or_next_line(&self, context: &LineContext) -> bool {
        context.line_ordinal <= self.last_line_ordinal + 1
    }

    /// Returns true if `list` and the first [`StepList`] of this sequence each have exactly one
    /// cell or move.
    fn is_next_single_step(&self, list: &StepList<Step>) -> bool {
        self.starts_with_single_step && list.steps.len() == 1
    }

    /// Returns true if `list` is on the line after the last step of this sequence, and has no
    /// letter in its label.
    fn is_continued_on_next_line(&self, list: &StepList<Step>, context: &LineContext) -> bool {
        context.line_ordinal == self.last_line_ordinal + 1 && !contains_letter(list.label)
    }
}

impl StepSequence<'_, Coordinates> {
    /// Returns true if the cells of `list` belong to this sequence.
    fn is_continued_by(&self, list: &StepList<Coordinates>, context: &LineContext) -> bool {
        let (first_cell, last_cell) = (self.steps[0], self.steps[self.steps.len() - 1]);
        let next_cell = list.steps[0];
        let is_within_one_move = last_cell.row.abs_diff(next_cell.row) <= 1
            && last_cell.col.abs_diff(next_cell.col) <= 1;
        let has_equivalent_label = self.has_equivalent_label(list);

        let may_backtrack =
            is_within_one_move && has_equivalent_label && self.is_next_single_step(list);
        let restarts = next_cell == first_cell && next_cell != last_cell && !may_backtrack;
        let has_new_route_label = !has_equivalent_label
            && Topic::from_label(list.label, context.free_text) == Topic::Route;
        if restarts || has_new_route_label {
            return false;
        }
        if !is_within_one_move {
            // A jump is kept, and later reported, only among cells that are clearly one list.
            return has_equivalent_label
                && self.is_on_same_or_next_line(context)
                && self.steps.len() > 1;
        }
        if has_equivalent_label {
            return true;
        }
        let is_in_same_sentence =
            context.line_ordinal == self.last_line_ordinal && list.steps.len() == 1;
        match self.topic {
            Topic::Route | Topic::Other => {
                is_in_same_sentence
                    || self.is_next_single_step(list)
                    || self.is_continued_on_next_line(list, context)
            }
            // `From (0,0) to (0,1)` names the endpoints, unless `From (0,1)` follows.
            Topic::Endpoints => {
                let repeats_last_cell = next_cell == last_cell && self.steps.len() > 1;
                is_in_same_sentence || repeats_last_cell && self.is_next_single_step(list)
            }
            Topic::Search => false,
        }
    }
}

/// Returns the words of `label` without the numbers, single letters and direction names that vary
/// from step to step.
fn split_invariant_words(label: &[u8]) -> impl Iterator<Item = &[u8]> {
    split_ascii_words(label).filter(|word| word.len() > 1 && parse_direction_name(word).is_none())
}
