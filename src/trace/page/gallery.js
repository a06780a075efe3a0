// The solutions found so far.

/** @import { Recording, Step } from "./recording.js" */
/** @import { Words } from "./english.js" */
import { isDark, squaresPath } from "./board.js";
import { byId, html, reveal, svg } from "./dom.js";
import { queensAt } from "./recording.js";

/** @type {(recording: Recording, words: Words, seek: (index: number) => void) => void} */
export function loadGallery({ size, solutions }, words, seek) {
  const dark = squaresPath(size, 1, isDark);
  const buttons = solutions.map((solution) => {
    const dots = queensAt(solution).map((column, row) => `M${column + 0.5} ${row + 0.5}h0`).join("");
    const shapes = [svg("path", { class: "dark", d: dark }), svg("path", { class: "queens", d: dots })];
    const picture = svg("svg", { viewBox: `0 0 ${size} ${size}` }, ...shapes);
    const button = html("button", { "aria-label": words.solutionName(solution.solutions) }, picture, `${solution.solutions}`);
    button.addEventListener("click", () => seek(solution.index));
    return button;
  });
  byId("gallery").replaceChildren(...buttons);
}

/** @type {(step: Step, words: Words) => void} */
export function drawGallery(step, { labels }) {
  const buttons = /** @type {HTMLElement[]} */ ([...byId("gallery").children]);
  const newest = buttons[step.solutions - 1];
  const hasGrown = newest?.hidden;
  buttons.forEach((button, index) => {
    button.ariaCurrent = String(button === newest && step.event === "solution");
    button.hidden = index >= step.solutions;
  });
  byId("gallery-note").textContent = newest ? labels.galleryNote : labels.galleryEmpty;
  if (hasGrown) reveal(byId("gallery"), newest, newest);
}
