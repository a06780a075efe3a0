//! What a method gives back.

/// How far a method got. By default, an answer is a column for each free row.
pub(super) enum Outcome<Answer = Vec<u32>> {
    Solved(Answer),
    Impossible,
    Undecided,
}

impl<Answer> Outcome<Answer> {
    pub fn is_undecided(&self) -> bool {
        matches!(self, Outcome::Undecided)
    }

    pub fn map<Other>(self, change: impl FnOnce(Answer) -> Other) -> Outcome<Other> {
        match self {
            Outcome::Solved(answer) => Outcome::Solved(change(answer)),
            Outcome::Impossible => Outcome::Impossible,
            Outcome::Undecided => Outcome::Undecided,
        }
    }
}
