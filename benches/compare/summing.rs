//! A program that uses the library to sum over every solution. The benchmark starts a copy of itself as that program.

use std::env;
use std::ops::ControlFlow;

use anyhow::{Result, bail};
use queens::list::Listing;
use queens::{Problem, Settings, Solution};

const SUM: &str = "--sum";

/// The command that prints the sum of every column of every solution, by the call `visit` or `iter`.
pub fn command(call: &str, size: usize, threads: usize) -> Result<Vec<String>> {
    let program = env::current_exe()?.to_string_lossy().into_owned();
    Ok(vec![program, SUM.into(), call.into(), size.to_string(), threads.to_string()])
}

/// Acts as that program, if that is why this process was started.
pub fn serve() -> Option<Result<()>> {
    let arguments = Vec::from_iter(env::args().skip(1));
    (arguments.first()? == SUM).then(|| sum(&arguments[1..]))
}

fn sum(arguments: &[String]) -> Result<()> {
    let [call, size, threads] = arguments else { bail!("expected a call, a size and a number of threads") };
    let (listing, settings) =
        (Listing::new(&Problem::new(size.parse()?)?)?, Settings::default().with_threads(threads.parse()?)?);
    let mut total = 0;
    let mut add = |solution: &Solution| total += u64::from(solution.columns().iter().sum::<u32>());
    if call == "visit" {
        let _: ControlFlow<()> = listing.visit(&settings, |solution| {
            add(solution);
            ControlFlow::Continue(())
        })?;
    } else {
        listing.iter(&settings).try_for_each(|solution| solution.map(|solution| add(&solution)))?;
    }
    println!("{total}");
    Ok(())
}
