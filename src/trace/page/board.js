// The board, drawn with squares 100 units wide.

/** @import { Recording, Step } from "./recording.js" */
/** @import { Words } from "./english.js" */
import { byId, svg, upTo } from "./dom.js";
import { queensAt } from "./recording.js";

/** @type {(row: number, column: number) => string} */
export const squareName = (row, column) => `(${row},${column})`;

/**
 * The outline of every square that `chosen` accepts.
 * @type {(size: number, width: number, chosen: (row: number, column: number) => boolean) => string}
 */
export const squaresPath = (size, width, chosen) =>
  upTo(size)
    .flatMap((row) => upTo(size).map((column) => [row, column]))
    .filter(([row, column]) => chosen(row, column))
    .map(([row, column]) => `M${column * width} ${row * width}h${width}v${width}h${-width}z`)
    .join("");

/** @type {(row: number, column: number) => boolean} */
export const isDark = (row, column) => (row + column) % 2 === 1;

/** @type {(row: number, column: number, kind: string) => SVGElement} */
const queenShape = (row, column, kind) => svg("use", { href: "#queen", x: column * 100, y: row * 100, class: kind });

/** @type {(row: number, column: number) => SVGElement} */
const focusShape = (row, column) =>
  svg("rect", { class: "focus", x: column * 100 + 4, y: row * 100 + 4, width: 92, height: 92, rx: 10 });

/**
 * What the step does to its square.
 * @type {(step: Step, queens: number[]) => SVGElement[]}
 */
function stepMarks({ event, call: { row }, column, attacker }, queens) {
  if (column === null) return [];
  const [x, y] = [column * 100 + 50, row * 100 + 50];
  const marks = [focusShape(row, column)];
  if (event === "try") marks.push(svg("text", { class: "question", x, y }, "?"));
  if (event === "remove") marks.push(queenShape(row, column, "lifted"));
  if (attacker) {
    const from = queens[attacker.row];
    // The line ends at the square's edge, so that it does not run into the cross.
    const d = `M${from * 100 + 50} ${attacker.row * 100 + 50}L${x - 46 * Math.sign(column - from)} ${y - 46}`;
    marks.push(
      svg("path", { class: "clash", id: "clash", d }),
      focusShape(attacker.row, from),
      svg("path", { class: "clash", d: `M${x - 20} ${y - 20}l40 40m0 -40l-40 40` }),
    );
  }
  return marks;
}

/** @type {(recording: Recording, step: Step, words: Words) => void} */
export function drawBoard({ size }, step, words) {
  const queens = queensAt(step);
  const side = size * 100;
  const letter = Math.max(size, 3) * 4.4;
  /** @type {(row: number, column: number) => boolean} */
  const isAttacked = (row, column) =>
    queens[row] !== column &&
    queens.some((at, from) => from === row || at === column || Math.abs(at - column) === Math.abs(from - row));
  /** @type {(number: number, current: number | null, x: number, y: number) => SVGElement} */
  const coordinate = (number, current, x, y) =>
    svg("text", { x, y, "font-size": Math.min(letter, 64), class: number === current ? "current" : "" }, `${number}`);
  /** @param {number} row */
  const isFresh = (row) => step.event === "solution" || (step.event === "place" && row === step.call.row);

  const board = byId("board");
  const margin = letter * 1.7;
  board.setAttribute("viewBox", `${-margin} ${-margin} ${side + margin + 4} ${side + margin + 4}`);
  board.setAttribute("aria-label", words.boardName(queens.map((column, row) => squareName(row, column))));
  board.replaceChildren(
    svg("rect", { class: "light", width: side, height: side }),
    svg("path", { class: "dark", d: squaresPath(size, 100, isDark) }),
    svg("path", { class: "attacked", d: step.event === "solution" ? "" : squaresPath(size, 100, isAttacked) }),
    ...upTo(size).map((row) => coordinate(row, step.call.row, -letter * 0.8, row * 100 + 50)),
    ...upTo(size).map((column) => coordinate(column, step.column, column * 100 + 50, -letter * 0.8)),
    ...(step.call.row < size ? [svg("rect", { class: "row", y: step.call.row * 100, width: side, height: 100 })] : []),
    ...stepMarks(step, queens),
    ...queens.map((column, row) => queenShape(row, column, isFresh(row) ? "queen fresh" : "queen")),
  );
}
