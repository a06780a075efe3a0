//! Making the contenders that most suites have.

use std::path::Path;

use anyhow::{Context, Result};

use crate::contest::{Contender, Step};
use crate::options::{Options, fill};

/// A contender for each variant of `queens WORDS`, with the steps that `steps` makes of its command.
pub fn variants(options: &Options, words: &str, steps: impl Fn(Vec<String>) -> Vec<Step>) -> Vec<Contender> {
    let contender = |flags| {
        let words = format!("{words} {flags}");
        Contender::new(format!("queens {words}"), steps(options.queens(&words, &[])))
    };
    options.variants().into_iter().map(contender).collect()
}

/// A contender for each rival whose template needs only the size.
pub fn rivals(options: &Options, size: usize, steps: impl Fn(Vec<String>) -> Vec<Step>) -> Result<Vec<Contender>> {
    let size = size.to_string();
    let contender = |template: &String| {
        Ok(Contender::rival(&template.replace("{n}", &size), steps(fill(template, &[("{n}", &size)])?)))
    };
    options.rivals.iter().map(contender).collect()
}

pub fn text(path: &Path) -> Result<&str> {
    path.to_str().with_context(|| format!("the path {path:?} is not Unicode"))
}
