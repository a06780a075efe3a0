//! The page: a recording of every rule, and the player, in one file.

mod recording;

use serde_json::{Map, json};

use super::{Rule, Trace};
use crate::Error;

/// The player's modules, each after those that it imports.
const MODULES: [&str; 12] = [
    include_str!("dom.js"),
    include_str!("recording.js"),
    include_str!("english.js"),
    include_str!("chinese.js"),
    include_str!("board.js"),
    include_str!("stack.js"),
    include_str!("state.js"),
    include_str!("source.js"),
    include_str!("tree.js"),
    include_str!("gallery.js"),
    include_str!("player.js"),
    include_str!("controls.js"),
];

impl Trace {
    /// A self-contained HTML page that plays the search under every rule, and opens on this trace's.
    ///
    /// It fails with [`Error::TraceTooLong`] if any rule takes more than [`MAX_PAGE_STEPS`](super::MAX_PAGE_STEPS)
    /// events.
    pub fn page(&self) -> Result<String, Error> {
        let mut recordings = Map::new();
        for &rule in Rule::ALL {
            recordings.insert(rule.to_string(), recording::record(&Trace { rule, ..*self })?);
        }
        let data = json!({ "size": self.size, "rule": self.rule.to_string(), "recordings": recordings });
        // With no `<` in it, nothing in the data can end its element.
        let data = data.to_string().replace('<', "\\u003c");
        Ok(include_str!("page.html")
            .replacen("/* style */", include_str!("page.css"), 1)
            .replacen("/* script */", &script(), 1)
            .replacen("/* data */", &data, 1))
    }
}

/// The modules as one. They then share a scope, so their imports go.
fn script() -> String {
    let lines = MODULES.iter().flat_map(|module| module.lines());
    lines.filter(|line| !line.starts_with("import ")).collect::<Vec<_>>().join("\n")
}
