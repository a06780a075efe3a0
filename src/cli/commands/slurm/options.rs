//! Reading the user's options for sbatch, as sbatch will.

/// Whether sbatch would read `option` as the long one of this `name`. It also knows one by its `shortest` beginning.
fn is_long(option: &str, name: &str, shortest: usize) -> bool {
    let given = option.split('=').next().unwrap_or(option);
    given.len() >= shortest && name.starts_with(given)
}

/// What follows `letter`, if `option` is that short one. Options that take no value may stand before it, as in `-vM`.
fn after_short(option: &str, letter: char) -> Option<&str> {
    option.strip_prefix('-')?.trim_start_matches(['H', 'O', 'Q', 's', 'v', 'W']).strip_prefix(letter)
}

pub fn replaces_the_job(option: &str) -> bool {
    after_short(option, 'a').is_some() || is_long(option, "--array", 4) || is_long(option, "--wrap", 4)
}

/// Whether they ask for memory, which they can do in only one way at a time.
pub fn ask_for_memory(options: &[String]) -> bool {
    let asks = |option: &String| is_long(option, "--mem", 5) || is_long(option, "--mem-per-gpu", 11);
    options.iter().any(asks) || ask_for_memory_per_cpu(options)
}

pub fn ask_for_memory_per_cpu(options: &[String]) -> bool {
    options.iter().any(|option| is_long(option, "--mem-per-cpu", 11))
}

/// Whether they or the environment ask for GPUs, in any of sbatch's ways.
pub fn ask_for_gpus(options: &[String]) -> bool {
    let asks = |option: &String| option.starts_with("--gpus") || after_short(option, 'G').is_some();
    let resources = ["--gres", "--tres-per-task"].map(|name| last_value(options, None, name, name.len()));
    let mut resources = resources.into_iter().flatten().chain(variable("SBATCH_GRES"));
    options.iter().any(asks)
        || resources.any(|list| list.contains("gpu"))
        || ["", "_PER_NODE", "_PER_SOCKET", "_PER_TASK"]
            .iter()
            .any(|end| variable(&format!("SBATCH_GPUS{end}")).is_some())
}

/// The list of clusters that they or the environment name, with commas between.
pub fn clusters(options: &[String]) -> Option<String> {
    let given = last_value(options, Some('M'), "--clusters", 9);
    given.or_else(|| variable("SBATCH_CLUSTERS")).or_else(|| variable("SLURM_CLUSTERS"))
}

/// The value that they give last to the option with this `letter` or long `name`.
fn last_value(options: &[String], letter: Option<char>, name: &str, shortest: usize) -> Option<String> {
    let value = |(at, option): (usize, &String)| {
        let attached = match letter.and_then(|letter| after_short(option, letter)) {
            Some(rest) => Some(rest).filter(|rest| !rest.is_empty()),
            None if is_long(option, name, shortest) => option.split_once('=').map(|(_, value)| value),
            None => return None,
        };
        attached.or(options.get(at + 1).map(String::as_str)).map(String::from)
    };
    options.iter().enumerate().rev().find_map(value)
}

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}
