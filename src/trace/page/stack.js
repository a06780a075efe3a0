// The call stack, with the running call on top.

/** @import { Recording, Rule, Step, Variables } from "./recording.js" */
/** @import { Words } from "./english.js" */
import { squareName } from "./board.js";
import { byId, html } from "./dom.js";
import { framesAt } from "./recording.js";

/**
 * The arguments as they were passed. Those that every call shares may appear by name alone.
 * @type {Record<Rule, (passed: Variables) => string>}
 */
const ARGUMENTS = {
  sets: ({ n, row, count }) => `n=${n}, row=${row}, count=${count}, used`,
  scan: ({ n, row, queens }) => `n=${n}, row=${row}, queens=[${queens}], boards`,
  bits: ({ columns, rising, falling }) => `all, columns=${columns}, rising=${rising}, falling=${falling}`,
};

/** @type {(recording: Recording, frame: Step, words: Words) => HTMLElement} */
function loopState({ rule, size }, { call, column, event, variables }, { labels }) {
  if (column !== null) {
    if (rule !== "bits") return html("code", {}, `column = ${column}`);
    // This function has no `row`, so the square tells which row a frame is.
    return html("span", {}, html("code", {}, `free=${variables.free} queen=${2 ** column}`), ` ${squareName(call.row, column)}`);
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
