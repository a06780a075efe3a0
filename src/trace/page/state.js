// The recorded variables of the running call.

/** @import { Clash, Rule, Step } from "./recording.js" */
/** @import { Child } from "./dom.js" */
import { byId, html, upTo } from "./dom.js";

/** @type {(value: number, kind?: string) => HTMLElement} */
const cell = (value, kind = "") => html("span", { class: `cell ${kind}` }, `${value}`);

/** @type {(name: string, ...contents: Child[]) => HTMLElement} */
const variable = (name, ...contents) =>
  html("div", { class: "variable", "data-variable": name }, name, html("div", { class: "cells" }, ...contents));

/** @type {(...lines: string[]) => HTMLElement} */
const working = (...lines) => html("div", { class: "working" }, lines.join("\n"));

/** @param {Step} step */
function setsState({ event, call: { row }, column, attacker, variables }) {
  /** @type {(name: string, line: Clash, own: number) => HTMLElement} */
  const set = (name, line, own) => {
    const kind = event === "remove" ? "gone" : event === "place" || attacker?.line === line ? "hit" : "";
    const members = event === "remove" ? [...variables[name], own].sort((a, b) => a - b) : variables[name];
    return variable(name, "{", ...members.map((member) => cell(member, member === own ? kind : "")), "}");
  };
  const at = column ?? NaN;
  const sums = [`sum        = ${row} + ${at} = ${row + at}`, `difference = ${row} − ${at} = ${row - at}`];
  return [
    set("columns", "column", at),
    set("sums", "rising", row + at),
    set("differences", "falling", row - at),
    variable("count", `${variables.count}`),
    working(...(column === null ? [] : sums)),
  ];
}

/** @param {Step} step */
function scanState({ event, call: { row }, column, attacker, variables: { queens, boards } }) {
  const marked = event === "place" ? row : attacker?.row;
  const cells = queens.map((at, earlier) => cell(at, earlier === marked ? "hit" : ""));
  if (event === "remove" && column !== null) cells.push(cell(column, "gone"));
  const lines = [];
  if (attacker && column !== null) {
    const [earlier, at] = [attacker.row, queens[attacker.row]];
    lines.push(`queens[${earlier}]     = ${at}`, `across        = |${column} − ${at}| = ${Math.abs(column - at)}`);
    if (attacker.line !== "column") lines.push(`row − earlier =  ${row} − ${earlier}  = ${row - earlier}`);
  }
  return [variable("queens", "[", ...cells, "]"), variable("boards.len", `${boards}`), working(...lines)];
}

/**
 * Bit 0 is on the left, like column 0 of the board.
 * @type {(step: Step, size: number) => HTMLElement[]}
 */
function bitsState({ event, column, variables }, size) {
  const masks = ["columns", "rising", "falling", "free"].map((name) => {
    const [mask] = variables[name];
    const cells = upTo(size).map((bit) => {
      const value = (mask >>> bit) & 1;
      const isQueen = name === "free" && bit === column && event !== "remove";
      return cell(value, isQueen ? "hit" : value ? "" : "off");
    });
    return variable(name, ...cells, html("small", {}, `= ${mask}`));
  });
  const ruler = variable("bit", ...upTo(size).map((bit) => cell(bit % 10, "off")), html("small"));
  return [ruler, ...masks, variable("count", `${variables.count}`)];
}

/** @type {(recording: {rule: Rule, size: number}, step: Step) => void} */
export function drawState({ rule, size }, step) {
  byId("state").className = `scrolls ${rule}`;
  byId("state").classList.toggle("crowded", size > 9);
  byId("state").replaceChildren(...{ sets: setsState, scan: scanState, bits: bitsState }[rule](step, size));
}
