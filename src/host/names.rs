//! Parsing the names of formats, back ends, engines and rules.

use std::fmt::Display;

/// A text that is not the name of a format, a back end, an engine or a rule. The message lists the names.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown {kind} {text:?}: the allowed values are {allowed}")]
pub struct ParseNameError {
    kind: &'static str,
    text: String,
    allowed: String,
}

/// The one of `all` that displays as `text`.
pub(crate) fn parse<T: Copy + Display>(kind: &'static str, text: &str, all: &[T]) -> Result<T, ParseNameError> {
    let names: Vec<_> = all.iter().map(T::to_string).collect();
    let found = names.iter().position(|name| name == text).map(|index| all[index]);
    found.ok_or_else(|| ParseNameError { kind, text: text.into(), allowed: names.join(", ") })
}
