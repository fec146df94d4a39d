// Times a switch in Chromium's own trace, which sees work that a page puts off as well as work that it does at once.
import { setTimeout as sleep } from "node:timers/promises";
import { LAB, PAGES, browser, inFreshPage } from "./site.js";
import { inTurns } from "./turns.js";
import { openDecide } from "./views.js";
import { dropOnWorkshop, workshopOf } from "./workshop.js";

export const SWITCHES = ["recovery_verified", "worker_isolated", "named_canary"];
const GATES = ["gate_scope", "gate_recovery", "gate_approval"];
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

/** @param {string} path */
const flipsInDecide = (path, names = SWITCHES) => flipsOn((page) => openDecide(page, path), names);

/** The times of a switch in the lab, and then in the baseline. @param {"fact" | "gate"} kind */
export async function switches(kind) {
  const pages = await inTurns(3, PAGES, (path) => flipsInDecide(path, kind === "fact" ? SWITCHES : GATES));
  return pages.map((rounds) => rounds.flat());
}

/** The times of a switch in Decide, then of withdrawing a tool in a workshop of 700 traces, then in one of 2,000 tools. */
export async function workshopChanges() {
  const offers = [0, 1, 2].map((index) => `tools[${index}].offered`);
  const flipsIn = (/** @type {string} */ workshop) => flipsOn((page) => dropOnWorkshop(page, LAB, workshop), offers);
  const jobs = [() => flipsInDecide(LAB), () => flipsIn(workshopOf(700)), () => flipsIn(workshopOf(20, 2000))];
  return (await inTurns(2, jobs, (job) => job())).map((rounds) => rounds.flat());
}
