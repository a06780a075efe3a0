// The search tree as far as it has grown. It is spread over the whole width, so it tightens as it grows.

/** @import { Call, Recording, Step } from "./recording.js" */
import { byId, svg } from "./dom.js";
import { framesAt } from "./recording.js";

/** @typedef {{call: Call, x: number, y: number}} TreeNode */

/**
 * Leaves stand side by side, and every other node stands over the middle of its leaves.
 * @type {(recording: Recording, step: Step) => {nodes: TreeNode[], gap: number, radius: number}}
 */
function layOutTree({ calls, size }, step) {
  const grown = calls.slice(0, step.calls);
  let leaf = -1;
  const first = grown.map(({ row }, number) => (number > 0 && row > grown[number - 1].row ? leaf : ++leaf));
  const last = [...first];
  for (const { caller, number } of grown.toReversed()) {
    if (caller) last[caller.call.number] = Math.max(last[caller.call.number], last[number]);
  }
  const { width, height } = byId("tree").getBoundingClientRect();
  const across = Math.min((width - 24) / (leaf + 1), 56);
  const down = Math.min((height - 22) / Math.max(size, 1), 48);
  const nodes = grown.map((call) => ({
    call,
    x: Math.round(10 * (width / 2 + (across * (first[call.number] + last[call.number] - leaf)) / 2)) / 10,
    y: Math.round(10 + call.row * down),
  }));
  return { nodes, gap: Math.min(across, down), radius: Math.min(down / 2 + 1, 7) };
}

/** @type {(node: TreeNode, radius: number, kind: string) => SVGElement} */
function nodeShape({ call, x, y }, radius, kind) {
  const label = call.caller && radius >= 6 ? `${call.caller.column}` : "";
  return svg("g", { class: kind }, svg("circle", { cx: x, cy: y, r: radius }), svg("text", { x, y }, label));
}

/** @type {(recording: Recording, step: Step) => void} */
export function drawTree(recording, step) {
  const { nodes, gap, radius } = layOutTree(recording, step);
  const open = framesAt(step).map(({ call }) => nodes[call.number]);
  const solved = recording.solutions.slice(0, step.solutions).map(({ call }) => nodes[call.number]);
  const dead = nodes.filter(({ call }) => call.children === 0 && call.row < recording.size && call.end < step.index);
  const marked = new Set([...open, ...solved, ...dead]);
  const labelled = gap >= 14 ? nodes.filter((node) => !marked.has(node)) : [];
  const [cross, diamond] = [Math.min(gap / 3, 3.5), Math.min(Math.max(gap / 2, 3.5), 7)];
  /** @param {TreeNode} node */
  const branch = ({ call: { caller }, x, y }) =>
    caller ? `M${nodes[caller.call.number].x} ${nodes[caller.call.number].y}L${x} ${y}` : "";
  /** @param {TreeNode} node */
  const crossAt = ({ x, y }) => `M${x - cross} ${y - cross}l${2 * cross} ${2 * cross}m0 ${-2 * cross}l${-2 * cross} ${2 * cross}`;
  /** @param {TreeNode} node */
  const diamondAt = ({ x, y }) => `M${x} ${y - diamond}l${diamond} ${diamond} ${-diamond} ${diamond} ${-diamond} ${-diamond}z`;
  byId("tree").replaceChildren(
    svg("path", { class: "branches", "stroke-width": gap < 3 ? 0.6 : 1, d: nodes.map(branch).join("") }),
    svg("path", { class: "dead", d: gap >= 4 ? dead.map(crossAt).join("") : "" }),
    svg("path", { class: "solved", d: solved.map(diamondAt).join("") }),
    svg("path", { class: "path", d: open.map(branch).join("") }),
    ...labelled.map((node) => nodeShape(node, radius, "closed")),
    ...open.map((node) => nodeShape(node, radius, "open")),
  );
}

/**
 * The call whose node is under the pointer, if there is one.
 * @type {(recording: Recording, step: Step, pointer: MouseEvent) => Call | null}
 */
export function callUnder(recording, step, { clientX, clientY }) {
  const { left, top } = byId("tree").getBoundingClientRect();
  /** @param {TreeNode} node */
  const distance = ({ x, y }) => Math.hypot(left + x - clientX, top + y - clientY);
  const nearest = layOutTree(recording, step).nodes.reduce((a, b) => (distance(b) < distance(a) ? b : a));
  return distance(nearest) < 16 ? nearest.call : null;
}
