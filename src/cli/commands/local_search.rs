//! `queens local-search`.

use std::io::{self, BufWriter, Write};

use anyhow::{Context, Result, ensure};

use crate::Error;
use crate::cli::arguments::{SeedArgument, TimeoutArgument, one_of, whole_number};
use crate::cli::exit::{self, Exit};
use crate::cli::input::ProblemArguments;
use crate::cli::output;
use crate::local_search::{self, LocalSearch, Method, Options};

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Arguments {
    #[command(flatten)]
    problem: ProblemArguments,
    /// The search to run
    #[arg(long, default_value = "min-conflicts", value_parser = one_of(Method::ALL))]
    method: Method,
    #[command(flatten)]
    seed: SeedArgument,
    /// Give up after so many steps, with exit code 3 [default: 10000]
    #[arg(long, value_name = "K", value_parser = whole_number(0..=usize::MAX))]
    steps: Option<usize>,
    /// For min-conflicts: the chance of a random move [default: 0.02]
    #[arg(long, value_name = "P")]
    noise: Option<f64>,
    /// For hill-climbing: the most moves in a row without a gain [default: 20]
    #[arg(long, value_name = "K", value_parser = whole_number(0..=u32::MAX as usize))]
    sideways: Option<usize>,
    /// For annealing: the first temperature [default: 2]
    #[arg(long, value_name = "T")]
    temperature: Option<f64>,
    /// For annealing: what each step multiplies the temperature by [default: 0.995]
    #[arg(long, value_name = "F")]
    cooling: Option<f64>,
    /// For genetic: the boards in a generation [default: 100]
    #[arg(long, value_name = "K", value_parser = whole_number(2..=1000))]
    population: Option<usize>,
    /// For genetic: the chance that one queen of a child moves at random [default: 0.8]
    #[arg(long, value_name = "P")]
    mutation: Option<f64>,
    /// Print each step as a line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    timeout: TimeoutArgument,
}

impl Arguments {
    fn options(&self) -> Result<Options> {
        let given = [
            ("noise", self.noise.is_some()),
            ("sideways", self.sideways.is_some()),
            ("temperature", self.temperature.is_some()),
            ("cooling", self.cooling.is_some()),
            ("population", self.population.is_some()),
            ("mutation", self.mutation.is_some()),
        ];
        let (method, own) = (self.method, self.method.options());
        for (name, is_given) in given {
            ensure!(
                !is_given || own.contains(&name),
                "--method {method} takes --{}, not --{name}",
                own.join(" and --")
            );
        }
        let mut options = Options::default();
        options.steps = self.steps.map_or(options.steps, |steps| steps as u64);
        options.noise = self.noise.unwrap_or(options.noise);
        options.sideways = self.sideways.map_or(options.sideways, |moves| moves as u32);
        options.temperature = self.temperature.unwrap_or(options.temperature);
        options.cooling = self.cooling.unwrap_or(options.cooling);
        options.population = self.population.unwrap_or(options.population);
        options.mutation = self.mutation.unwrap_or(options.mutation);
        Ok(options)
    }
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    let options = arguments.options()?;
    let (problem, control) = arguments.problem.load(local_search::MAX_SIZE, &arguments.timeout)?;
    let search = match LocalSearch::new(&problem, arguments.method, options, arguments.seed.or_new(false)) {
        Err(Error::NoOpenSquare(_)) => return Ok(exit::impossible(&problem, arguments.problem.base())),
        search => search?,
    };
    let mut out = BufWriter::new(io::stdout().lock());
    let mut last = None;
    for step in search {
        let line = if arguments.json { step.to_json() } else { step.to_string() } + "\n";
        // One write for a line, so that a timeout ends the log after a whole one.
        match control.writer(&mut out).write_all(line.as_bytes()) {
            Err(error) if error.kind() == io::ErrorKind::TimedOut => return Err(Error::TimedOut.into()),
            written => written.context(output::CANNOT_WRITE)?,
        }
        last = Some(step);
    }
    let last = last.expect("a search has a start");
    if last.conflicts == 0 && !arguments.json {
        let columns: String = last.columns.iter().map(|column| format!(" {column}")).collect();
        writeln!(out, "solution{columns}").context(output::CANNOT_WRITE)?;
    }
    out.flush().context(output::CANNOT_WRITE)?;
    if last.conflicts > 0 {
        output::tell(format_args!("gave up after {} steps, which proves nothing; `queens solve` decides", last.number));
        return Ok(Exit::OutOfTime);
    }
    Ok(Exit::Done)
}
