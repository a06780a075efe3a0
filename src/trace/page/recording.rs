//! One rule's steps, packed small. `recording.js` unpacks them.
//!
//! A *site* is a line of the search that reports an event. The *tape* is a string of numbers: for each step its site,
//! the event's own fields, and each of the site's variables as a length and that many items.

use std::ops::ControlFlow;

use serde_json::{Value, json};

use crate::limits::MAX_PAGE_STEPS;
use crate::trace::event::line_name;
use crate::trace::tracer::Step;
use crate::trace::{Event, Rule, Trace};
use crate::{Error, Line};

#[derive(Default)]
struct Recording {
    steps: usize,
    sites: Vec<Site>,
    tape: String,
}

#[derive(PartialEq)]
struct Site {
    event: &'static str,
    line: u32,
    clash: Option<Line>,
    variables: Vec<&'static str>,
}

pub fn record(trace: &Trace) -> Result<Value, Error> {
    let mut recording = Recording::default();
    if trace.run_steps(|step| recording.add(step)).is_break() {
        return Err(Error::TraceTooLong);
    }
    let source = match trace.rule {
        Rule::Sets => include_str!("../sets.rs"),
        Rule::Scan => include_str!("../scan.rs"),
        Rule::Bits => include_str!("../bits.rs"),
    };
    let site = |site: &Site| {
        let clash = site.clash.map(line_name);
        json!({ "event": site.event, "line": site.line, "clash": clash, "variables": site.variables })
    };
    let sites: Vec<_> = recording.sites.iter().map(site).collect();
    Ok(json!({ "source": source.lines().collect::<Vec<_>>(), "sites": sites, "tape": recording.tape }))
}

impl Recording {
    fn add(&mut self, step: &Step) -> ControlFlow<()> {
        if self.steps == MAX_PAGE_STEPS {
            return ControlFlow::Break(());
        }
        self.steps += 1;
        let (variables, lists): (_, Vec<_>) = step.variables.iter().flat_map(|(name, value)| value.lists(name)).unzip();
        let (field, clash) = match step.event {
            Event::Try { square } | Event::Place { square } | Event::Remove { square } => {
                (Some(square.column as i64), None)
            }
            Event::Reject { attacker, line, .. } => (Some(attacker.row as i64), Some(line)),
            Event::Return { value, .. } => (Some(value as i64), None),
            Event::Call { .. } | Event::Solution { .. } => (None, None),
        };
        let site = self.number_of(Site { event: step.event.name(), line: step.line, clash, variables });
        let lists = lists.into_iter().flat_map(|list| [list.len() as i64].into_iter().chain(list));
        [site as i64].into_iter().chain(field).chain(lists).for_each(|number| self.write(number));
        ControlFlow::Continue(())
    }

    fn number_of(&mut self, site: Site) -> usize {
        self.sites.iter().position(|known| *known == site).unwrap_or_else(|| {
            self.sites.push(site);
            self.sites.len() - 1
        })
    }

    /// 0, −1, 1, −2, … become 0, 1, 2, 3, … and are written in base 26, lowest digit first. A capital ends a number.
    fn write(&mut self, number: i64) {
        let mut rest = 2 * number.unsigned_abs() - u64::from(number < 0);
        while rest >= 26 {
            self.tape.push(char::from(b'a' + (rest % 26) as u8));
            rest /= 26;
        }
        self.tape.push(char::from(b'A' + rest as u8));
    }
}
