// Small tools for building the page. Text always goes in as text, never as markup.

/** @typedef {Record<string, string | number>} Attributes */
/** @typedef {Node | string} Child */

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @type {(tag: string, attributes?: Attributes, ...children: Child[]) => HTMLElement} */
export const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: Child[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {number} length */
export const upTo = (length) => Array.from({ length }, (_, index) => index);

/**
 * Scrolls `pane`, and never the page, by as little as shows the elements from `first` to `last`.
 * @param {HTMLElement} pane
 * @param {HTMLElement} first
 * @param {HTMLElement} last wins if they do not all fit
 */
export function reveal(pane, first, last) {
  const margin = 4;
  const least = last.offsetTop + last.offsetHeight + margin - pane.clientHeight;
  pane.scrollTop = Math.max(least, Math.min(pane.scrollTop, first.offsetTop - margin));
}
