//! What an audit found.

use std::fmt;

use crate::journal::summary::percent;
use crate::journal::{Damage, Record};

/// What [`audit`](fn@super::audit) found. It displays as one line.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Audit {
    /// The size of the board, unless no line is sound.
    pub size: Option<usize>,
    /// The records in the journals.
    pub records: u64,
    /// Those that were recomputed.
    pub recomputed: u64,
    /// For a sample, how many different records it recomputed before it passed over any. The later ones lean to the cheap.
    pub fair_draws: Option<u64>,
    /// The share of the journals' work that those cover, by its expected cost. It is 1 only when they cover all.
    pub share_of_journal: f64,
    /// The same, as a share of the whole count.
    pub share_of_count: f64,
    /// Each record whose value is not the one recomputed, in the order of the files.
    pub disagreements: Vec<Disagreement>,
    /// The records that contradict each other, in the same order. Some are wrong, whether or not they were recomputed.
    pub conflicting: Vec<Record>,
    /// Whether the records add up to another total than the published one, or to more than 128 bits.
    pub has_wrong_total: bool,
    /// The files with lines that were left out.
    pub damage: Vec<Damage>,
    /// Why the audit ended early: its [`Control`](crate::Control), or an error after it had found a disagreement.
    pub stopped: Option<crate::Error>,
}

impl Audit {
    /// Whether some record is known to be wrong.
    pub fn has_failed(&self) -> bool {
        !self.disagreements.is_empty() || !self.conflicting.is_empty() || self.has_wrong_total
    }
}

/// A record with a sound checksum, and another value than its units have.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Disagreement {
    /// The record, and where it stands.
    pub record: Record,
    /// What its units add up to.
    pub recomputed: u128,
    /// Whether a device found that, and the CPU had no time to confirm it.
    pub is_by_device_alone: bool,
}

impl fmt::Display for Disagreement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let doubt = if self.is_by_device_alone { " on a device, which the CPU has not confirmed" } else { "" };
        write!(f, "{}, but recomputing gives {}{doubt}", self.record, self.recomputed)
    }
}

impl fmt::Display for Audit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Audit { records, recomputed, .. } = *self;
        let Some(size) = self.size.filter(|_| records > 0) else {
            return write!(f, "found no journal records that are sound");
        };
        match self.disagreements.len() {
            0 if let [first, others @ ..] = &self.conflicting[..] => {
                let others = others.len();
                return write!(
                    f,
                    "failed: {first}, and is in a conflict with {others} more, which there was no time to settle"
                );
            }
            0 if self.has_wrong_total => {
                return write!(
                    f,
                    "failed: the {records} records add up to a wrong total, though the {recomputed} that were recomputed agree"
                );
            }
            0 if recomputed == 0 => return write!(f, "none of the {records} records was recomputed in that time"),
            0 => write!(f, "ok: {recomputed} of {records} records recomputed, and all agree")?,
            1 => write!(f, "failed: {recomputed} of {records} records recomputed, and 1 disagrees")?,
            wrong => write!(f, "failed: {recomputed} of {records} records recomputed, and {wrong} disagree")?,
        }
        let [journal, count] = [self.share_of_journal, self.share_of_count]
            .map(|share| if share < 1e-4 { format!("{:.1e}%", 100.0 * share) } else { percent(share) });
        write!(f, "; that is {journal} of the journal's work, and {count} of Q({size})")?;
        if let Some(draws) = self.fair_draws.filter(|&draws| draws < recomputed && recomputed < records) {
            write!(f, "; it passed over long records, so only {draws} are fair draws")?;
        }
        match self.damage.iter().map(|damage| damage.lines).sum::<u64>() {
            0 => Ok(()),
            1 => write!(f, "; 1 damaged line is left out"),
            lines => write!(f, "; {lines} damaged lines are left out"),
        }
    }
}
