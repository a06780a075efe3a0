//! What the user knows about a file.

use crate::format::Base;

/// What the user knows about a file. The default leaves everything to be detected.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ReadOptions {
    pub(super) size: Option<usize>,
    pub(super) base: Option<Base>,
    pub(super) diagonals: Option<usize>,
    spelling: Option<&'static str>,
}

impl ReadOptions {
    /// The size of every board. A board of another size has a [`Defect`](crate::format::Defect).
    #[must_use]
    pub fn with_size(self, size: impl Into<Option<usize>>) -> Self {
        ReadOptions { size: size.into(), ..self }
    }

    /// The base of lists of columns and of pairs. The CSPLib formats have their own, and ignore it.
    #[must_use]
    pub fn with_base(self, base: impl Into<Option<Base>>) -> Self {
        ReadOptions { base: base.into(), ..self }
    }

    /// Applies only the first `count` diagonals of an excluded-diagonals file.
    #[must_use]
    pub fn with_diagonals(self, count: impl Into<Option<usize>>) -> Self {
        ReadOptions { diagonals: count.into(), ..self }
    }

    /// How notes and errors name an option that would settle something, with `{}` for `size`, `base` or `diagonals`.
    ///
    /// The default is `the {} option`. A front end passes its own, so that its users read what they should type.
    #[must_use]
    pub fn with_spelling(self, pattern: &'static str) -> Self {
        ReadOptions { spelling: Some(pattern), ..self }
    }

    pub(super) fn name(&self, option: &str) -> String {
        self.spelling.unwrap_or("the {} option").replace("{}", option)
    }
}
