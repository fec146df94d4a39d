// Times a switch in Chromium's own trace, which sees work that a page puts off as well as work that it does at once.
import { setTimeout as sleep } from "node:timers/promises";
import { dropOnWorkshop, workshopOf } from "./workshop.js";
import { browser, inFreshPage, origin, publish } from "./site.js";

export const SWITCHES = ["recovery_verified", "worker_isolated", "named_canary"];
const ROUNDS = 3;
const FLIPS = 36;
/** How long each switch is watched after its first paint, in milliseconds. */
const REST = 600;
/** The trace's names for script, style, layout and paint. */
const WORK = ["FunctionCall", "RunMicrotasks", "UpdateLayoutTree", "Layout", "PrePaint", "Paint", "Commit"];

/** @typedef {{ name: string, pid: number, tid: number, ts: number, dur?: number }} TraceEvent In microseconds. */
/** @typedef {{ done: number, busy: number, painted: number }} Times In milliseconds. */

/** Clicks at the start of a frame, and waits until that frame is painted. @param {string} name */
async function flipAndMark(name) {
  const input = /** @type {HTMLInputElement} */ (document.getElementsByName(name)[0]);
  const { port1, port2 } = new MessageChannel();
  await new Promise(requestAnimationFrame);
  performance.mark("flipped");
  input.click();
  await new Promise((painted) => {
    port1.onmessage = painted;
    port2.postMessage(0);
  });
  performance.mark("painted");
}

/** @param {TraceEvent[]} trace @returns {Times[]} */
function timesIn(trace) {
  const marks = (/** @type {string} */ name) => trace.filter((event) => event.name === name);
  const [painted, rested] = [marks("painted"), marks("rested")];
  return marks("flipped").map(({ pid, tid, ts: start }, index) => {
    let [end, busy] = [start, 0];
    for (const { name, ts, dur = 0, ...thread } of trace) {
      if (thread.pid !== pid || thread.tid !== tid || !WORK.includes(name)) continue;
      if (ts + dur <= end || ts >= rested[index].ts) continue;
      busy += ts + dur - Math.max(ts, end);
      end = ts + dur;
    }
    return { done: (end - start) / 1000, busy: busy / 1000, painted: (painted[index].ts - start) / 1000 };
  });
}

/** @typedef {(page: import("playwright-core").Page) => Promise<unknown>} Opening */

/** @param {string} path @returns {Opening} */
const decideAt = (path) => async (page) => {
  await page.goto(`${origin}${path}#scenario=lab-canary`);
  await page.locator("footer").waitFor();
};

/** @param {Opening} open @param {string[]} names */
function flipsOn(open, names) {
  return inFreshPage({ slowdown: 4 }, async (page, devtools) => {
    // An animation lasts as long as its designer chose, however little work it is.
    await page.emulateMedia({ reducedMotion: "reduce" });
    await open(page);
    await sleep(REST);
    await browser.startTracing(page, { categories: ["devtools.timeline", "blink.user_timing"] });
    for (let flip = 0; flip < FLIPS; flip++) {
      await page.evaluate(flipAndMark, names[flip % names.length]);
      await sleep(REST);
      // Not through Playwright, whose own script would count as work.
      await devtools.send("Runtime.evaluate", { expression: "void performance.mark('rested')" });
    }
    /** @type {TraceEvent[]} */
    const trace = JSON.parse((await browser.stopTracing()).toString()).traceEvents;
    return timesIn(trace.sort((a, b) => a.ts - b.ts));
  });
}

/**
 * The times of bare checkboxes that change one word, the least that this machine can take, and then of each page.
 * @param {string[]} paths
 */
export async function switches(paths) {
  const boxes = SWITCHES.map((name) => `<input type="checkbox" name="${name}">`).join("");
  const script = "onchange = ({ target }) => (document.querySelector('footer').textContent = target.name)";
  publish("/checkboxes.html", `<!doctype html>${boxes}<footer>none</footer><script>${script}</script>`);
  const pages = ["/checkboxes.html", ...paths].map((path) => ({ path, times: /** @type {Times[]} */ ([]) }));
  for (let round = 0; round < ROUNDS; round++) {
    for (const { path, times } of pages) times.push(...(await flipsOn(decideAt(path), SWITCHES)));
  }
  return pages.map(({ times }) => times);
}

/** The times of a switch in Decide, then of withdrawing a tool in a workshop of 700 traces, then in one of 2,000 tools. */
export async function workshopChanges() {
  const offers = [0, 1, 2].map((index) => `tools[${index}].offered`);
  /** @type {Times[][]} */
  const times = [[], [], []];
  for (let round = 0; round < 2; round++) {
    times[0].push(...(await flipsOn(decideAt("/index.html"), SWITCHES)));
    times[1].push(...(await flipsOn((page) => dropOnWorkshop(page, workshopOf(700)), offers)));
    times[2].push(...(await flipsOn((page) => dropOnWorkshop(page, workshopOf(20, 2000)), offers)));
  }
  return times;
}
