// The call stack, with the running call on top.

/** @import { Recording, Rule, Step, Variables } from "./recording.js" */
/** @import { Words } from "./english.js" */
import { byId, html } from "./dom.js";
import { framesAt } from "./recording.js";

/**
 * The arguments as they were passed. Those that every call shares appear by name, and in the state panel.
 * @type {Record<Rule, (passed: Variables) => string>}
 */
const ARGUMENTS = {
  sets: ({ n, row, count }) => `n=${n}, row=${row}, count=${count}, used`,
  scan: ({ n, row, queens }) => `n=${n}, row=${row}, queens=[${queens}], boards`,
  bits: ({ all, columns, rising, falling }) => `all=${all}, columns=${columns}, rising=${rising}, falling=${falling}`,
};

/** @type {(recording: Recording, frame: Step, words: Words) => HTMLElement} */
function loopState({ rule, size }, { call, column, event, variables }, { labels }) {
  if (column !== null) {
    return html("code", {}, rule === "bits" ? `queen=${2 ** column} free=${variables.free}` : `column = ${column}`);
  }
  return html("span", {}, call.row === size ? labels.noLoop : event === "call" ? labels.beforeLoop : labels.afterLoop);
}

/** @type {(recording: Recording, step: Step, words: Words) => void} */
export function drawStack(recording, step, words) {
  const frames = framesAt(step).map((frame) => {
    const { row, start } = frame.call;
    const result = frame.value === null ? "" : ` → ${frame.value}`;
    const signature = `solve(${ARGUMENTS[recording.rule](recording.steps[start].variables)})${result}`;
    const target = row === 0 ? words.labels.returnsToStart : words.returnsTo(row - 1, recording.recursion);
    const details = html("div", {}, loopState(recording, frame, words), html("span", {}, target));
    return html("li", {}, html("code", {}, signature), details);
  });
  byId("stack").replaceChildren(...frames.reverse());
  byId("stack").scrollTop = 0;
}
