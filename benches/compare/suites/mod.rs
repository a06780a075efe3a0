//! What is timed. Each suite prints one table for each size.

mod boards;
mod completing;
mod counting;
mod journals;

use std::path::Path;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;

use crate::contest::{Contender, Step};
use crate::options::{Options, fill};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Suite {
    /// Count the solutions
    Count,
    /// Project the cost of a count
    Estimate,
    /// List every solution
    List,
    /// Check a file of every solution
    Check,
    /// Construct a solution, and search for a random one of a tenth of the size, beside `seq`
    Solve,
    /// Find the lexicographically first solution
    First,
    /// Complete a board with a queen in one row of a hundred
    FewPlaced,
    /// Complete a board with ten rows left
    FewLeft,
    /// Decide a folder of instances
    Instances,
    /// Count plainly, with a journal, and shard by shard
    Journal,
    /// Count the first shard of a very large board
    Shard,
    /// Merge the records of many shards
    Merge,
}

impl Suite {
    pub fn run(self, options: &Options) -> Result<()> {
        let has_no_rivals = matches!(self, Suite::Journal | Suite::Shard | Suite::Merge);
        ensure!(options.rivals.is_empty() || !has_no_rivals, "this suite takes no rivals");
        type Table = fn(usize, &Options, &Path) -> Result<()>;
        let (table, quick_sizes): (Table, &[usize]) = match self {
            Suite::Count => (counting::count, &[8, 16, 18]),
            Suite::Estimate => (counting::estimate, &[19]),
            Suite::List => (boards::list, &[15]),
            Suite::Check => (boards::check, &[14]),
            Suite::Solve => (boards::solve, &[10_000_000]),
            Suite::First => (boards::first, &[32]),
            Suite::FewPlaced => (completing::few_placed, &[100_000]),
            Suite::FewLeft => (completing::few_left, &[2550]),
            Suite::Instances => return completing::instances(options, tempfile::tempdir()?.path()),
            Suite::Journal => (journals::overhead, &[18]),
            Suite::Shard => (journals::shard, &[24]),
            Suite::Merge => (journals::merge, &[28]),
        };
        let sizes = if options.sizes.is_empty() { quick_sizes } else { &options.sizes };
        sizes.iter().try_for_each(|&size| table(size, options, tempfile::tempdir()?.path()))
    }
}

/// A contender for each variant of `queens WORDS`, with the steps that `steps` makes of its command.
fn variants(options: &Options, words: &str, steps: impl Fn(Vec<String>) -> Vec<Step>) -> Vec<Contender> {
    let contender = |flags| {
        let words = format!("{words} {flags}");
        Contender::new(format!("queens {words}"), steps(options.queens(&words, &[])))
    };
    options.variants().into_iter().map(contender).collect()
}

/// A contender for each rival whose template needs only the size.
fn rivals(options: &Options, size: usize, steps: impl Fn(Vec<String>) -> Vec<Step>) -> Result<Vec<Contender>> {
    let size = size.to_string();
    let contender = |template: &String| {
        Ok(Contender::rival(&template.replace("{n}", &size), steps(fill(template, &[("{n}", &size)])?)))
    };
    options.rivals.iter().map(contender).collect()
}

fn text(path: &Path) -> Result<&str> {
    path.to_str().with_context(|| format!("the path {path:?} is not Unicode"))
}
