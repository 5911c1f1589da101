//! The result of splitting one line into lists of steps and the text between them. A step is a cell
//! or a move.

/// Consecutive steps (cells or moves) in one line, with only separators between them.
pub struct StepList<'a, Step> {
    /// The text between the previous list, or the start of the line, and this list.
    pub label: &'a [u8],
    /// The cells or moves in order. There is at least one.
    pub steps: Vec<Step>,
    /// Whether the list can only be a route. Unbracketed numbers may instead be a row of the maze,
    /// and moves may be words of a sentence.
    pub is_unambiguous: bool,
    /// Whether the arrows between the steps point right to left, as when a program prints each
    /// cell's predecessor, from the goal to the start.
    pub is_reversed: bool,
}

/// The runs of cells or moves ([`StepList`]) in one line.
pub struct StepLists<'a, Step> {
    /// The runs of cells or moves, from left to right.
    pub lists: Vec<StepList<'a, Step>>,
    /// The text after the last cell or move, or the whole line if it has none.
    pub trailing_text: &'a [u8],
}

impl<'a, Step> StepLists<'a, Step> {
    /// Returns the total number of steps in all lists.
    pub fn step_count(&self) -> usize {
        self.lists.iter().map(|list| list.steps.len()).sum()
    }

    /// Returns the non-empty parts of the line that are outside the lists.
    pub fn text_fragments(&self) -> impl Iterator<Item = &'a [u8]> {
        let labels = self.lists.iter().map(|list| list.label);
        labels.chain([self.trailing_text]).filter(|text| !text.is_empty())
    }
}
