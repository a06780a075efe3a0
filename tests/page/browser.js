// Opens pages that the binary named by $QUEENS writes, from disk, in the Chromium on PATH.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

/** @import { BrowserContextOptions, Page } from "playwright-core" */

const executablePath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium")).find(existsSync);
assert(executablePath, "chromium is not on PATH");
assert(process.env.QUEENS, "QUEENS must name the queens binary");

const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
const folder = mkdtempSync(join(tmpdir(), "queens-page-"));
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** @param {string} trace the arguments of `queens trace` */
export const eventsOf = (trace) =>
  execFileSync(process.env.QUEENS, ["trace", ...trace.split(" "), "--json"], { encoding: "utf8", maxBuffer: 1 << 26 })
    .trimEnd().split("\n").map((line) => JSON.parse(line));

/**
 * Runs `use` on a page, and fails if the page logs anything or asks for anything but its own file.
 * @param {string} trace the arguments of `queens trace`
 * @param {BrowserContextOptions} options
 * @param {(page: Page) => Promise<void>} use
 */
export async function withPage(trace, options, use) {
  const file = join(folder, "page.html");
  execFileSync(process.env.QUEENS, ["trace", ...trace.split(" "), "--html", file]);
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, locale: "en-GB", ...options });
  const [complaints, requests] = [[], []];
  page.on("console", (message) => complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.stack));
  page.on("request", (request) => requests.push(request.url()));
  try {
    await page.goto(pathToFileURL(file).href);
    await use(page);
  } finally {
    await page.close();
    assert.deepEqual(complaints, []);
  }
  assert.deepEqual(requests, [pathToFileURL(file).href]);
}

/** @type {(page: Page) => Promise<number>} The index of the step shown. */
export const indexOf = async (page) => Number(await page.inputValue("#scrubber"));

/** @type {(page: Page, index: number) => Promise<void>} */
export const scrub = (page, index) => page.fill("#scrubber", `${index}`);

/**
 * What the page shows at each of `indices`.
 * @param {Page} page
 * @param {number[]} indices
 */
export const viewsAt = (page, indices) => page.evaluate((indices) => indices.map((index) => {
  const scrubber = document.querySelector("#scrubber");
  scrubber.value = index;
  scrubber.dispatchEvent(new Event("input"));
  const all = (selector) => [...document.querySelectorAll(selector)];
  const texts = (selector) => all(selector).map((element) => element.textContent);
  const corners = (selector) => all(selector).flatMap((path) =>
    [...path.getAttribute("d").matchAll(/M(\d+) (\d+)/g)].map(([, x, y]) => [Math.floor(y / 100), Math.floor(x / 100)]));
  const numbers = ({ dataset: { variable } }) => {
    const cells = texts(`[data-variable="${variable}"] .cell:not(.gone)`).map(Number);
    return [variable, cells];
  };
  return {
    event: texts("#event")[0],
    sentence: texts("#sentence")[0],
    text: texts("#player, main > :not(#source-panel)").join(" "),
    counters: texts("#counters dd").map(Number),
    queens: all("#board .queen").map((queen) => queen.getAttribute("x") / 100),
    attacked: corners("#board .attacked"),
    clashFrom: corners("#clash"),
    frames: texts("#stack li"),
    line: texts("#source .current code"),
    cells: Object.fromEntries(all("[data-variable]").map(numbers)),
    branches: all("#tree .branches")[0].getAttribute("d").split("M").length - 1,
    gallery: all("#gallery button:not([hidden])").length,
  };
}), indices);
