// The rule's source file, with the line that reported the step marked.

/** @import { Recording, Step } from "./recording.js" */
import { byId, html, reveal } from "./dom.js";

const TOKENS = /(\/\/.*|\b(?:as|else|fn|for|if|in|let|mut|pub|return|struct|type|use|while)\b)/;

/** @param {string} line */
const reports = (line) => line.trim().startsWith("trace.") && !line.includes("trace.returns");

/** @param {Recording} recording */
export function loadSource({ source }) {
  const lines = source.map((line, index) => {
    const text = line.trimStart();
    const parts = text.split(TOKENS).map((part, position) =>
      position % 2 === 0 ? part : html("span", { class: part.startsWith("//") ? "comment" : "keyword" }, part));
    const code = html("code", { style: `--indent: ${line.length - text.length}` }, ...parts);
    return html("div", { class: reports(line) ? "line observer" : "line" }, html("span", { class: "number" }, `${index + 1}`), code);
  });
  byId("source").replaceChildren(...lines);
  // Start at the recursive function: where it fits, the pane never has to move again.
  byId("source").scrollTop = lines[source.findIndex((line) => line.startsWith("fn solve(")) - 1].offsetTop;
}

/** @type {(recording: Recording, step: Step) => void} */
export function drawSource({ source, recursion }, step) {
  // The lines since the previous report, blank line or end of a block do the work that this one reports.
  const boundary = source.slice(0, step.line - 1).findLastIndex((line) => reports(line) || /^\s*}?$|^\/\/\//.test(line));
  const lines = /** @type {HTMLElement[]} */ ([...byId("source").children]);
  lines.forEach(({ classList }, index) => {
    classList.toggle("current", index + 1 === step.line);
    classList.toggle("leading", index > boundary && index + 1 < step.line);
    classList.toggle("waiting", index + 1 === recursion && step.call.row > 0);
  });
  reveal(byId("source"), lines[boundary + 1], lines[step.line - 1]);
}
