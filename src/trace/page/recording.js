// Unpacks what recording.rs wrote, and finds steps in it. No search happens here: every step was recorded.

/** @typedef {"sets" | "scan" | "bits"} Rule */
/** @typedef {"call" | "try" | "reject" | "place" | "solution" | "remove" | "return"} EventName */
/** @typedef {"column" | "rising" | "falling"} Clash */
/** @typedef {{event: EventName, line: number, clash: Clash | null, variables: string[]}} Site */
/** @typedef {{source: string[], sites: Site[], tape: string}} Packed */
/** @typedef {{size: number, rule: Rule, recordings: Record<Rule, Packed>}} Data */
/** @typedef {Record<string, number[]>} Variables A number is a list of one. */

/**
 * @typedef {object} Call A frame of the stack, and a node of the tree.
 * @property {number} number its place in the order of the calls
 * @property {number} row
 * @property {Step | null} caller the step at which the frame below waits
 * @property {number} start the index of its first step
 * @property {number} end the index of its return, or Infinity if the recording stops first
 * @property {number} children how many calls it makes
 */

/**
 * @typedef {object} Step
 * @property {number} index
 * @property {EventName} event
 * @property {number} line
 * @property {Call} call
 * @property {number | null} column the loop's current column, or null outside the loop
 * @property {{row: number, line: Clash} | null} attacker
 * @property {number | null} value what a return hands back
 * @property {Variables} variables
 * @property {number} tries so far, like the next three
 * @property {number} placements
 * @property {number} solutions
 * @property {number} calls
 */

/**
 * @typedef {object} Recording
 * @property {Rule} rule
 * @property {number} size
 * @property {string[]} source
 * @property {number} recursion the line of the recursive call
 * @property {Step[]} steps
 * @property {Call[]} calls
 * @property {Step[]} solutions
 */

/** @param {string} tape */
function tapeReader(tape) {
  let position = 0;
  const number = () => {
    let folded = 0;
    for (let weight = 1; ; weight *= 26) {
      const code = tape.charCodeAt(position++);
      folded += weight * ((code & 31) - 1);
      if (code < "a".charCodeAt(0)) return folded % 2 ? -(folded + 1) / 2 : folded / 2;
    }
  };
  return { number, list: () => Array.from({ length: number() }, number), more: () => position < tape.length };
}

/** @type {(data: Data, rule: Rule) => Recording} */
export function unpack(data, rule) {
  const { source, sites, tape } = data.recordings[rule];
  const recursion = source.findLastIndex((line) => line.includes("solve(")) + 1;
  /** @type {Recording} */
  const recording = { rule, size: data.size, source, recursion, steps: [], calls: [], solutions: [] };
  const { steps, calls, solutions } = recording;
  const read = tapeReader(tape);
  let [tries, placements] = [0, 0];
  /** @type {Step | null} The latest step of the frame that runs next. */
  let latest = null;
  while (read.more()) {
    const { event, line, clash, variables: names } = sites[read.number()];
    const index = steps.length;
    if (event === "call") {
      if (latest) latest.call.children++;
      const row = latest ? latest.call.row + 1 : 0;
      calls.push({ number: calls.length, row, caller: latest, start: index, end: Infinity, children: 0 });
      latest = null;
    }
    /** @type {Call} */
    const call = latest?.call ?? calls[calls.length - 1];
    const field = event === "call" || event === "solution" ? null : read.number();
    /** @type {Variables} */
    let variables = latest?.variables ?? {};
    if (names.length) variables = { ...variables, ...Object.fromEntries(names.map((name) => [name, read.list()])) };
    if (event === "try") tries++;
    if (event === "place") placements++;
    /** @type {Step} */
    const step = {
      index, event, line, call, variables, tries, placements,
      column: event === "return" ? null : clash && latest ? latest.column : field,
      attacker: clash && field !== null ? { row: field, line: clash } : null,
      value: event === "return" ? field : null,
      solutions: solutions.length + Number(event === "solution"),
      calls: calls.length,
    };
    steps.push(step);
    if (event === "solution") solutions.push(step);
    if (event === "return") call.end = index;
    latest = event === "return" ? call.caller : step;
  }
  return recording;
}

/**
 * The step at which each frame of the stack stands, from the first call up to `step` itself.
 * @type {(step: Step) => Step[]}
 */
export const framesAt = (step) => [...(step.call.caller ? framesAt(step.call.caller) : []), step];

/**
 * The column of each queen on the board.
 * @type {(step: Step) => number[]}
 */
export const queensAt = (step) =>
  framesAt(step).flatMap(({ event, column }) => (event === "place" && column !== null ? [column] : []));

/**
 * The next step in this call or one that waits for it, passing over any call that it makes.
 * @type {(recording: Recording, step: Step) => number}
 */
export function stepOver({ steps }, step) {
  const next = steps[step.index + 1];
  return next?.event === "call" ? next.call.end + 1 : step.index + 1;
}

/**
 * The index in `recording` of the moment that `step` shows under another rule.
 * The rules share every step but tries and rejects, so those are matched by their square.
 * @type {(recording: Recording, step: Step) => number}
 */
export function sameMoment({ steps, calls }, step) {
  const call = calls[step.call.number];
  if (step.event === "return") return call.end;
  const order = ["call", "solution", "try", "reject", "place", "remove"];
  /** @param {Step} other */
  const rank = (other) => (other.column ?? -1) * order.length + order.indexOf(other.event);
  const own = steps.slice(call.start, call.end).filter((other) => other.call === call);
  return own.findLast((other) => rank(other) <= rank(step))?.index ?? call.start;
}
