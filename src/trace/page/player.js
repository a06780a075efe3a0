// The player: which step is shown, under which rule, in which language. Everything drawn follows from those three.

/** @import { Data, Recording, Rule, Step } from "./recording.js" */
/** @import { Facts, Words } from "./english.js" */
import { drawBoard, squareName } from "./board.js";
import { byId, html } from "./dom.js";
import { drawGallery, loadGallery } from "./gallery.js";
import { queensAt, sameMoment, unpack } from "./recording.js";
import { drawSource, loadSource } from "./source.js";
import { drawStack } from "./stack.js";
import { drawState } from "./state.js";
import { drawTree } from "./tree.js";

/** @type {(recording: Recording, step: Step) => Facts} */
function factsOf({ rule, size, recursion }, step) {
  const { call: { row, children }, attacker, solutions } = step;
  const column = step.column ?? 0;
  return {
    rule, size, recursion, row, column, solutions,
    square: squareName(row, column),
    attacker: attacker ? squareName(attacker.row, queensAt(step)[attacker.row]) : "",
    clash: attacker?.line ?? "column",
    value: step.value ?? 0,
    deadEnd: children === 0,
  };
}

export class Player {
  /** Steps a second. */
  speed = 2;
  /** The pending animation frame, while playing. */
  #frame = 0;
  /** @type {Partial<Record<Rule, Recording>>} */
  #unpacked = {};
  #data;
  #drawControls;

  /**
   * @param {Data} data
   * @param {Words} words
   * @param {() => void} drawControls
   */
  constructor(data, words, drawControls) {
    this.#data = data;
    this.#drawControls = drawControls;
    this.words = words;
    this.recording = this.#recordingOf(data.rule);
    this.step = this.recording.steps[0];
  }

  get lastIndex() {
    return this.recording.steps.length - 1;
  }

  get isPlaying() {
    return this.#frame !== 0;
  }

  /** @param {number} index any number: the nearest step is shown, and playing stops */
  seek(index) {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#show(index);
  }

  /** @param {Rule} rule */
  setRule(rule) {
    this.recording = this.#recordingOf(rule);
    this.step = this.recording.steps[sameMoment(this.recording, this.step)];
    this.load();
  }

  playOrPause() {
    if (this.isPlaying) return this.seek(this.step.index);
    let before = performance.now();
    let owed = 0;
    const tick = () => {
      const now = performance.now();
      // A hidden tab gets no frames, and must not leap ahead when it is shown again.
      owed += (Math.min(now - before, 250) / 1000) * this.speed;
      before = now;
      const index = this.step.index + Math.floor(owed);
      owed %= 1;
      if (index >= this.lastIndex) return this.seek(index);
      this.#frame = requestAnimationFrame(tick);
      if (index !== this.step.index) this.#show(index);
    };
    this.#frame = requestAnimationFrame(tick);
    this.#show(this.step.index === this.lastIndex ? 0 : this.step.index);
  }

  /** Builds the parts that change only with the rule or the language, then draws. */
  load() {
    loadSource(this.recording);
    loadGallery(this.recording, this.words, (index) => this.seek(index));
    this.draw();
  }

  draw() {
    const { recording, step, words } = this;
    // The tree measures its panel first and the scrolling panes come last, so the browser lays out as little as it can.
    drawTree(recording, step);
    this.#drawControls();
    document.body.dataset.event = step.event;
    byId("narration").ariaLive = this.isPlaying ? "off" : "polite";
    byId("event").textContent = words.events[step.event];
    byId("sentence").textContent = words.sentences[step.event](factsOf(recording, step));
    const counters = { tries: step.tries, placements: step.placements, solutions: step.solutions, depth: step.call.row };
    const names = /** @type {(keyof typeof counters)[]} */ (Object.keys(counters));
    byId("counters").replaceChildren(...names.map((name) =>
      html("div", {}, html("dt", {}, words.labels[name]), html("dd", { id: name }, `${counters[name]}`))));
    drawBoard(recording, step, words);
    drawState(recording, step);
    drawStack(recording, step, words);
    drawSource(recording, step);
    drawGallery(step, words);
  }

  /** @param {number} index */
  #show(index) {
    this.step = this.recording.steps[Math.max(0, Math.min(index, this.lastIndex))];
    this.draw();
  }

  /** @param {Rule} rule */
  #recordingOf(rule) {
    return (this.#unpacked[rule] ??= unpack(this.#data, rule));
  }
}
