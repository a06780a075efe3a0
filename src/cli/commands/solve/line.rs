//! A run as one line: the fields of a JSON object, or fields between tabs. A large board is never held as text.

use std::fmt::{self, Display};

use serde_json::Value;

use crate::Problem;
use crate::format::Base;
use crate::solve::Decision;

pub fn joined(columns: &[u32], base: Base, separator: &str) -> impl Display {
    fmt::from_fn(move |f| {
        let numbers = columns.iter().map(|column| column + u32::from(base == Base::One));
        numbers.enumerate().try_for_each(|(row, column)| write!(f, "{}{column}", if row > 0 { separator } else { "" }))
    })
}

pub fn json_fields(problem: &Problem, decision: &Decision, base: Base) -> impl Display {
    fmt::from_fn(move |f| {
        write!(f, r#""n":{},"status":"{}","columns":"#, problem.size(), decision.status())?;
        match decision.solution() {
            Some(solution) => write!(f, "[{}]", joined(solution.columns(), base, ","))?,
            None => write!(f, "null")?,
        }
        if !decision.prefix.is_empty() {
            write!(f, r#","prefix":[{}]"#, joined(&decision.prefix, base, ","))?;
        }
        let (seconds, method) = (decision.time.as_secs_f64(), Value::from(decision.method));
        write!(f, r#","seconds":{seconds:.6},"steps":{},"method":{method}"#, decision.steps)
    })
}

/// The same fields, for a run that `error` ended before it had a report.
pub fn json_fields_of_failure(status: &str, error: &anyhow::Error) -> String {
    let error = Value::from(format!("{error:#}"));
    format!(r#""n":null,"status":"{status}","columns":null,"seconds":null,"steps":null,"method":null,"error":{error}"#)
}

pub fn text_fields(decision: &Decision, base: Base) -> impl Display {
    let columns = joined(decision.solution().map_or(&decision.prefix, |solution| solution.columns()), base, " ");
    let (status, seconds, method) = (decision.status(), decision.time.as_secs_f64(), decision.method.unwrap_or(""));
    fmt::from_fn(move |f| write!(f, "{status}\t{seconds:.6}\t{}\t{method}\t{columns}", decision.steps))
}
