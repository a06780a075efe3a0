// Starts the page, and connects the buttons and keys to the player.

/** @import { Words } from "./english.js" */
import { chinese } from "./chinese.js";
import { byId, html } from "./dom.js";
import { english } from "./english.js";
import { Player } from "./player.js";
import { stepOver } from "./recording.js";
import { callUnder } from "./tree.js";

/** @typedef {keyof typeof ACTIONS} Action */
/** @typedef {keyof Words["labels"]} Label */

const SPEEDS = [1, 2, 5, 15, 50, 200, 1000, 5000];

const scrubber = /** @type {HTMLInputElement} */ (byId("scrubber"));
const speedMenu = /** @type {HTMLSelectElement} */ (byId("speed"));
const preferred = navigator.languages.find((tag) => /^(zh|en)\b/i.test(tag)) ?? "en";
const player = new Player(JSON.parse(byId("data").textContent), /^zh/i.test(preferred) ? chinese : english, drawControls);

const ACTIONS = {
  play: () => player.playOrPause(),
  back: () => player.seek(player.step.index - 1),
  forward: () => player.seek(player.step.index + 1),
  over: () => player.seek(stepOver(player.recording, player.step)),
  out: () => player.seek(player.step.call.end + 1),
  nextSolution: () => player.seek(player.recording.solutions[player.step.solutions]?.index ?? Infinity),
  previousSolution: () => player.seek(player.recording.solutions.findLast(({ index }) => index < player.step.index)?.index ?? 0),
  first: () => player.seek(0),
  last: () => player.seek(Infinity),
  leapBack: () => player.seek(player.step.index - Math.ceil(player.lastIndex / 100)),
  leapForward: () => player.seek(player.step.index + Math.ceil(player.lastIndex / 100)),
  slower: () => changeSpeed(-1),
  faster: () => changeSpeed(1),
  sets: () => player.setRule("sets"),
  scan: () => player.setRule("scan"),
  bits: () => player.setRule("bits"),
  language: () => setLanguage(player.words === english ? chinese : english),
  theme: switchTheme,
  help: () => byId("help").togglePopover(),
};

/** @type {[Label, Record<string, Action>][]} Each line of the help, with its keys. */
const KEYS = [
  ["play", { Space: "play" }],
  ["back", { "←": "back" }],
  ["forward", { "→": "forward" }],
  ["over", { O: "over" }],
  ["out", { U: "out" }],
  ["nextSolution", { N: "nextSolution" }],
  ["previousSolution", { P: "previousSolution" }],
  ["leap", { "[": "leapBack", "]": "leapForward" }],
  ["ends", { Home: "first", End: "last" }],
  ["speeds", { "-": "slower", "+": "faster" }],
  ["rule", { 1: "sets", 2: "scan", 3: "bits" }],
  ["language", { L: "language" }],
  ["theme", { T: "theme" }],
  ["help", { "?": "help" }],
];
const BINDINGS = new Map(KEYS.flatMap(([, keys]) => Object.entries(keys)));

/** @type {Record<string, string>} */
const KEY_NAMES = { " ": "Space", ArrowLeft: "←", ArrowRight: "→", "=": "+", Home: "Home", End: "End" };

/** @param {string} name */
const withData = (name) =>
  [...document.querySelectorAll(`[data-${name}]`)].map((element) => ({ element, value: element.getAttribute(`data-${name}`) }));

/** @param {number} notches */
function changeSpeed(notches) {
  player.speed = SPEEDS[SPEEDS.indexOf(player.speed) + notches] ?? player.speed;
  drawControls();
}

function switchTheme() {
  const { dataset } = document.documentElement;
  const isDarkNow = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDarkNow ? "light" : "dark";
}

/** @param {Words} words */
function setLanguage(words) {
  const { labels } = words;
  player.words = words;
  document.documentElement.lang = words.tag;
  document.title = byId("title").textContent = words.title(player.recording.size);
  for (const { element, value } of withData("text")) element.textContent = labels[/** @type {Label} */ (value)];
  for (const { element, value } of withData("name")) element.ariaLabel = labels[/** @type {Label} */ (value)];
  for (const [label, keys] of KEYS) {
    for (const [key, action] of Object.entries(keys)) {
      document.querySelector(`[data-action="${action}"]`)?.setAttribute("title", `${labels[label]} (${key})`);
    }
  }
  byId("keys").replaceChildren(...KEYS.flatMap(([label, keys]) =>
    [html("dt", {}, ...Object.keys(keys).map((key) => html("kbd", {}, key))), html("dd", {}, labels[label])]));
  speedMenu.replaceChildren(...SPEEDS.map((speed) => html("option", { value: speed }, words.perSecond(speed))));
  player.load();
}

function drawControls() {
  const { step, lastIndex, isPlaying, recording, words } = player;
  const total = `${lastIndex + 1}`;
  scrubber.max = `${lastIndex}`;
  scrubber.value = `${step.index}`;
  if (speedMenu.value !== `${player.speed}`) speedMenu.value = `${player.speed}`;
  byId("position").textContent = `${`${step.index + 1}`.padStart(total.length)} / ${total}`;
  byId("play").classList.toggle("running", isPlaying);
  const playText = isPlaying ? words.labels.pause : words.labels.play;
  if (byId("play-text").textContent !== playText) byId("play-text").textContent = playText;
  const atEnd = step.index === lastIndex;
  /** @type {Record<string, boolean>} */
  const idle = { back: step.index === 0, forward: atEnd, over: atEnd, out: atEnd, nextSolution: atEnd };
  for (const { element, value } of withData("action")) {
    if (element.parentElement === byId("rules")) element.ariaPressed = String(value === recording.rule);
    else element.ariaDisabled = String(idle[value ?? ""] ?? false);
  }
}

for (const { element, value } of withData("action")) element.addEventListener("click", ACTIONS[/** @type {Action} */ (value)]);
scrubber.addEventListener("input", () => player.seek(scrubber.valueAsNumber));
speedMenu.addEventListener("change", () => (player.speed = Number(speedMenu.value)));
byId("tree").addEventListener("click", (pointer) => {
  const call = callUnder(player.recording, player.step, pointer);
  if (call) player.seek(call.start);
});

// Space presses a button that was reached with Tab. After a click with a pointer it should still play and pause.
document.addEventListener("click", ({ detail, target }) => {
  if (detail > 0 && target instanceof Element) target.closest("button")?.blur();
});
document.addEventListener("keydown", (event) => {
  // Many layouts type [ and ] with AltGr, which Windows reports as Ctrl and Alt.
  if ((event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph")) return;
  if (event.key === " " && event.target instanceof HTMLButtonElement) return;
  const action = BINDINGS.get(KEY_NAMES[event.key] ?? event.key.toUpperCase());
  if (!action) return;
  event.preventDefault();
  ACTIONS[action]();
});

setLanguage(player.words);
new ResizeObserver(() => player.draw()).observe(byId("tree-panel"));
