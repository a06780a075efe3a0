//! One of the equal parts of a count.

use std::fmt;
use std::str::FromStr;

use super::Error;

/// Part I of a count that is split into K parts of about equal cost. It is written `I/K`, and I counts from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shard {
    index: u64,
    shards: u64,
}

impl Shard {
    /// The whole count, `0/1`.
    pub const WHOLE: Shard = Shard { index: 0, shards: 1 };

    /// The most parts that a count can be split into.
    pub const MAX_SHARDS: u64 = super::constants::MAX_SHARDS;

    /// Part `index` of `shards`.
    pub fn new(index: u64, shards: u64) -> Result<Self, Error> {
        if index < shards && shards <= Self::MAX_SHARDS { Ok(Shard { index, shards }) } else { Err(Error::NoSuchShard) }
    }

    /// Which part this is: I.
    pub fn index(self) -> u64 {
        self.index
    }

    /// How many parts there are: K.
    pub fn shards(self) -> u64 {
        self.shards
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (index, shards) = text.split_once('/').ok_or(Error::NoSuchShard)?;
        let number = |text: &str| text.parse().map_err(|_| Error::NoSuchShard);
        Shard::new(number(index)?, number(shards)?)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.shards)
    }
}
