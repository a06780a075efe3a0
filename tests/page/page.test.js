// Drives the page as a learner would, and holds it to the events of `queens trace --json`.

import assert from "node:assert/strict";
import { test } from "node:test";

import { eventsOf, indexOf, scrub, viewsAt, withPage } from "./browser.js";

const RULES = ["sets", "scan", "bits"];
const HAN = /\p{Script=Han}/u;

/** @param {number} length */
const upTo = (length) => [...Array(length).keys()];
/** @param {number[]} numbers */
const sorted = (numbers) => numbers.toSorted((a, b) => a - b);

/** @type {Record<string, (queens: number[], row: number, size: number) => Record<string, number[]>>} */
const EXPECTED_CELLS = {
  sets: (queens) => ({
    columns: sorted(queens),
    sums: sorted(queens.map((column, row) => row + column)),
    differences: sorted(queens.map((column, row) => row - column)),
  }),
  scan: (queens) => ({ queens }),
  bits(queens, row, size) {
    const mask = (slope) => upTo(size).map((bit) => Number(queens.slice(0, row).some((at, from) => at + slope * (row - from) === bit)));
    return { columns: mask(0), rising: mask(-1), falling: mask(1) };
  },
};

for (const rule of RULES) {
  test(`${rule}: every step shows its event`, () => withPage(`5 --rule ${rule}`, {}, async (page) => {
    const events = eventsOf(`5 --rule ${rule}`);
    assert.equal(await page.getAttribute("#scrubber", "max"), `${events.length - 1}`);
    const views = await viewsAt(page, upTo(events.length));
    const queens = [];
    const seen = { call: 0, try: 0, reject: 0, place: 0, solution: 0, remove: 0, return: 0 };
    events.forEach(({ event, row, column, attacker, value }, index) => {
      const view = views[index];
      seen[event]++;
      if (event === "place") queens.push(column);
      if (event === "remove") queens.pop();
      assert.equal(view.event, event);
      assert.deepEqual(view.counters, [seen.try, seen.place, seen.solution, row]);
      assert.deepEqual([view.frames.length, view.branches, view.gallery], [row + 1, seen.call - 1, seen.solution]);
      assert.deepEqual(view.queens, queens);
      assert.deepEqual(view.clashFrom, attacker ? [[attacker.row, attacker.column]] : []);
      assert.match(view.line.join("\n"), new RegExp(`^(return )?trace\\.${event.replace("try", "tries")}.*$`));
      assert.deepEqual(view.cells, { ...view.cells, ...EXPECTED_CELLS[rule](queens, row, 5) });
      if (column !== undefined) {
        assert(view.sentence.includes(`(${row},${column})`), view.sentence);
        const loop = rule === "bits" ? `queen=${2 ** column} (${row},${column})` : `column = ${column}`;
        assert(view.frames[0].includes(loop), view.frames[0]);
      }
      if (event === "try") {
        assert.equal(view.attacked.some((square) => `${square}` === `${[row, column]}`), events[index + 1].event === "reject");
      }
      if (event === "return") assert(view.frames[0].includes(`→ ${value}`), view.frames[0]);
      if (row > 0) assert(view.frames[0].includes(`returns to row ${row - 1}`), view.frames[0]);
    });
    const line = views[3].frames[0].match(/line (\d+)/)[1];
    assert.match(await page.textContent(`#source .line:nth-child(${line})`), /^\d+(count \+?= )?solve\(.*\?;$/);
  }));
}

test("going back gives the identical page", () => withPage("8", {}, async (page) => {
  const picture = () => page.locator("body").evaluate((body) => body.outerHTML.split("<script")[0]);
  for (const index of [0, 2113, 20_000, 37_690]) {
    await scrub(page, index);
    const before = await picture();
    for (const key of ["ArrowRight", "ArrowLeft"]) {
      for (let presses = 0; presses < 4; presses++) await page.keyboard.press(key);
      assert.equal((await picture()) === before, key === "ArrowLeft");
    }
    await page.keyboard.press("End");
    assert.deepEqual(await page.locator("#counters dd").allTextContents(), ["15720", "2056", "92", "0"]);
    await scrub(page, index);
    assert((await picture()) === before);
  }
}));

for (const trace of ["4", "4 --first"]) {
  test(`trace ${trace}: buttons and keys move like a debugger`, () => withPage(trace, {}, async (page) => {
    const events = eventsOf(trace);
    const next = (from, wanted) => {
      const found = events.findIndex((event, index) => index > from && wanted(event));
      return found < 0 ? events.length - 1 : found;
    };
    const moves = {
      back: ["ArrowLeft", (from) => Math.max(from - 1, 0)],
      forward: ["ArrowRight", (from) => next(from, () => true)],
      over: ["o", (from) => next(from, ({ row }) => row <= events[from].row)],
      out: ["u", (from) => next(from, ({ row }) => row < events[from].row)],
      nextSolution: ["n", (from) => next(from, ({ event }) => event === "solution")],
    };
    const starts = [...upTo(events.length).filter((index) => index % 5 === 0 || events[index].event === "solution"), events.length - 1];
    assert.equal(new Set(starts.map((index) => events[index].event)).size, 7);
    for (const [action, [key, expected]] of Object.entries(moves)) {
      const landings = await page.evaluate(([key, starts]) => starts.map((start) => {
        const scrubber = document.querySelector("#scrubber");
        scrubber.value = start;
        scrubber.dispatchEvent(new Event("input"));
        document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
        return scrubber.valueAsNumber;
      }), [key, starts]);
      assert.deepEqual(landings, starts.map(expected), action);
      await scrub(page, 9);
      await page.click(`[data-action="${action}"]`);
      assert.equal(await indexOf(page), expected(9), action);
    }
  }));
}

test("the gallery, the tree and the scrubber jump to a moment", () => withPage("6", {}, async (page) => {
  const events = eventsOf("6");
  const solutions = upTo(events.length).filter((index) => events[index].event === "solution");
  await page.keyboard.press("End");
  await page.getByRole("button", { name: "Solution 3" }).click();
  assert.equal(await indexOf(page), solutions[2]);
  await page.keyboard.press("p");
  assert.equal(await indexOf(page), solutions[1]);
  await page.locator("#tree .open").nth(2).click();
  assert.equal(await indexOf(page), events.slice(0, solutions[1]).findLastIndex(({ event, row }) => event === "call" && row === 2));
  await page.click("#scrubber");
  assert(Math.abs((await indexOf(page)) / events.length - 0.5) < 0.02);
  for (const [key, index] of [["Home", 0], ["]", Math.ceil(events.length / 100)], ["[", 0]]) {
    await page.keyboard.press(key);
    assert.equal(await indexOf(page), index);
  }
}));

test("the browser keeps its shortcuts, but a key typed with AltGr counts", () => withPage("4", {}, async (page) => {
  for (const modifierAltGraph of [false, true]) {
    await page.evaluate((key) => document.body.dispatchEvent(new KeyboardEvent("keydown", key)),
      { key: "]", ctrlKey: true, altKey: true, modifierAltGraph, bubbles: true });
    assert.equal((await indexOf(page)) > 0, modifierAltGraph);
  }
}));

test("it plays at the chosen speed, pauses, and stops at the end", () => withPage("4", {}, async (page) => {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  await page.click('[data-action="forward"]');
  await page.keyboard.press("+");
  await page.keyboard.press("Space");
  await page.clock.runFor(1100);
  assert.deepEqual([await indexOf(page), await page.textContent("#play")], [6, "Pause"]);
  await page.click("#play");
  await page.clock.runFor(1000);
  assert.deepEqual([await indexOf(page), await page.textContent("#play")], [6, "Play"]);
  await page.selectOption("#speed", "1000");
  await page.keyboard.press("Space");
  await page.clock.runFor(1000);
  assert.deepEqual([await indexOf(page), await page.textContent("#play")], [eventsOf("4").length - 1, "Play"]);
}));

test("switching the rule keeps the moment", () => withPage("6", {}, async (page) => {
  const events = eventsOf("6");
  for (const event of ["call", "place", "solution", "remove", "return"]) {
    const start = events.findIndex((other, index) => index > 300 && other.event === event);
    const [before] = await viewsAt(page, [start]);
    for (const rule of ["scan", "bits", "sets"]) {
      await page.click(`[data-action="${rule}"]`);
      assert.equal(await page.textContent('[aria-pressed="true"] code'), rule);
      const [after] = await viewsAt(page, [await indexOf(page)]);
      assert.deepEqual([after.event, after.queens, after.branches], [event, before.queens, before.branches]);
    }
    assert.equal(await indexOf(page), start);
  }
  await page.keyboard.press("3");
  assert.match(await page.textContent("#source"), /wrapping_neg/);
}));

test("the language follows the browser, and can be switched", async () => {
  for (const [locale, tags] of [["zh-CN", ["zh-Hans", "en"]], ["en-US", ["en", "zh-Hans"]], ["fr-FR", ["en", "zh-Hans"]]]) {
    await withPage("4", { locale }, async (page) => {
      for (const tag of tags) {
        assert.equal(await page.getAttribute("html", "lang"), tag);
        assert.equal(HAN.test(await page.title()), tag !== "en");
        assert.equal(HAN.test(await page.textContent("#sentence")), tag !== "en");
        await page.click('[data-action="language"]');
      }
    });
  }
});

for (const trace of ["0", "1", "3", "4 --first"]) {
  test(`trace ${trace}: every step has its words in both languages`, () => withPage(trace, {}, async (page) => {
    for (const isChinese of [false, true]) {
      for (const key of ["1", "2", "3"]) {
        await page.keyboard.press(key);
        for (const { sentence, text } of await viewsAt(page, upTo(Number(await page.getAttribute("#scrubber", "max")) + 1))) {
          assert.equal(HAN.test(sentence), isChinese, sentence);
          assert.doesNotMatch(text, /undefined|null|NaN/);
        }
      }
      await page.keyboard.press("l");
    }
  }));
}

test("it fits phones and laptops, in light and dark", async () => {
  for (const [width, height, colorScheme] of [[320, 640, "light"], [390, 800, "dark"], [820, 1100, "light"], [1280, 600, "dark"]]) {
    await withPage("8 --first", { viewport: { width, height }, colorScheme }, async (page) => {
      const isDark = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor.match(/\d+/)[0] < 128);
      assert.equal(await isDark(), colorScheme === "dark");
      await page.keyboard.press("End");
      for (const key of ["2", "3", "l", "t"]) {
        await page.keyboard.press(key);
        const [across, down] = await page.locator("html").evaluate((root) => [root.scrollWidth, root.scrollHeight]);
        assert(across <= width && (width < 1100 || down <= height), `${across}×${down} in ${width}×${height}`);
        const [pane, newest] = await Promise.all(["#gallery", "#gallery button"].map((part) => page.locator(part).boundingBox()));
        assert(newest.y >= pane.y && newest.y + newest.height <= pane.y + pane.height, `a solution is cut off at ${width}`);
        const buttons = await page.locator("#buttons").boundingBox();
        assert(buttons.y >= 0 && buttons.y + buttons.height <= height);
      }
      assert.equal(await isDark(), colorScheme !== "dark");
      await page.keyboard.press("?");
      assert(await page.isVisible("#keys"));
    });
  }
});
