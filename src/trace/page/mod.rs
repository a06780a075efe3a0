//! The page: a recording of every rule, and the player, in one file. The playground in `web` uses the same player.

mod recording;

use std::ops::Range;

use serde_json::{Map, Value, json};

use super::{MAX_PAGE_STEPS, Rule, Trace};
use crate::{Error, Settings};

/// The player's modules, each after those that it imports.
const MODULES: [&str; 19] = [
    include_str!("dom.js"),
    include_str!("address.js"),
    include_str!("recording.js"),
    include_str!("english.js"),
    include_str!("chinese.js"),
    include_str!("preferences.js"),
    include_str!("keys.js"),
    include_str!("help.js"),
    include_str!("methods.js"),
    include_str!("board.js"),
    include_str!("variables.js"),
    include_str!("stack.js"),
    include_str!("state.js"),
    include_str!("source.js"),
    include_str!("tree.js"),
    include_str!("gallery.js"),
    include_str!("transport.js"),
    include_str!("search.js"),
    include_str!("main.js"),
];

/// A rule's program in each language, by the ending of its file.
macro_rules! programs {
    ($rule:literal) => {
        programs!($rule: "py" "cpp" "cs" "rs")
    };
    ($rule:literal: $($ending:literal)*) => {
        json!({ $($ending: include_str!(concat!("../../../examples/", $rule, ".", $ending))),* })
    };
}

impl Trace {
    /// A self-contained HTML page that plays the search under every rule, and opens on this trace's.
    ///
    /// It fails with [`Error::TraceTooLong`] if any rule takes more than [`MAX_PAGE_STEPS`] events.
    pub fn page(&self) -> Result<String, Error> {
        let mut recordings = Map::new();
        for &rule in Rule::ALL {
            let whole = recording::record(&Trace { rule, ..*self }, 0..MAX_PAGE_STEPS as u64, &Settings::default())?;
            if whole["hasEnd"] == false {
                return Err(Error::TraceTooLong);
            }
            recordings.insert(rule.to_string(), whole);
        }
        let programs = json!({ "sets": programs!("sets"), "scan": programs!("scan"), "bits": programs!("bits") });
        let (rule, position) = (self.rule.to_string(), self.position());
        let mut data = json!({ "rule": rule, "position": position, "programs": programs });
        // Within the macro they would be copied.
        data["recordings"] = recordings.into();
        // With no `<` in it, nothing in the data can end its element.
        let data = data.to_string().replace('<', "\\u003c");
        Ok(include_str!("page.html")
            .replacen("/* style */", concat!(include_str!("base.css"), include_str!("player.css")), 1)
            .replacen("<!-- shared -->", include_str!("shared.html"), 1)
            .replacen("<!-- options -->", include_str!("options.html"), 1)
            .replacen("<!-- player -->", include_str!("player.html"), 1)
            .replacen("/* script */", &script(), 1)
            .replacen("/* data */", &data, 1))
    }

    /// These steps as the player reads them. It serves the playground, and its form changes with the player.
    #[doc(hidden)]
    pub fn recording(&self, steps: Range<u64>, settings: &Settings) -> Result<String, Error> {
        Ok(json!({ "position": self.position(), "packed": recording::record(self, steps, settings)? }).to_string())
    }

    fn position(&self) -> Value {
        let [open, placed, blocked] = [&self.open, &self.placed, &self.blocked].map(|masks| &masks[..self.size]);
        json!({ "size": self.size, "open": open, "placed": placed, "blocked": blocked })
    }
}

/// The modules as one. They then share a scope, so their imports go.
fn script() -> String {
    let lines = MODULES.iter().flat_map(|module| module.lines());
    lines.filter(|line| !line.starts_with("import ")).collect::<Vec<_>>().join("\n")
}
