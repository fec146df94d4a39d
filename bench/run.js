// Prints the benchmark as a Markdown table. Usage: run.js [--baseline PATH] [MEASURE]...
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { decisions } from "./cedar.js";
import { fullClass, largeExercise } from "./class.js";
import { coldOpens } from "./open.js";
import { batches, exhaustiveChecks, memory, workshops, worlds } from "./page.js";
import { browser, close, files, publish } from "./site.js";
import { switches, workshopChanges } from "./switch.js";
import { largeLogs } from "./workshop.js";

const { values: options, positionals } = parseArgs({
  options: { baseline: { type: "string" } },
  allowPositionals: true,
});
if (options.baseline) publish("/baseline.html", readFileSync(options.baseline));
const PAGES = options.baseline ? ["/index.html", "/baseline.html"] : ["/index.html"];
const NO_BASELINE = "no `--baseline`";

/** @param {number[]} values @param {number} share */
const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.round((values.length - 1) * share)];
/** @param {number} value */
const rounded = (value) => value.toLocaleString("en", { maximumSignificantDigits: 3 });
/** The median, then the lowest and the highest. @param {number[]} values @param {string} unit */
const spread = (values, unit = "ms") =>
  `${rounded(percentile(values, 0.5))} ${unit} (${rounded(percentile(values, 0))}–${rounded(percentile(values, 1))})`;
/** @param {number[]} top @param {number[]} bottom */
const ratio = (top, bottom) => percentile(top, 0.5) / percentile(bottom, 0.5);

/**
 * @param {string} measure @param {string} result
 * @param {boolean | undefined} meetsBar Nothing, if the bar needs a baseline and there is none.
 * @param {string} detail
 */
function report(measure, result, meetsBar, detail, aim = "") {
  const bar = meetsBar === undefined ? "not measured" : meetsBar ? "met" : "**missed**";
  console.log(`| ${measure} | ${result} | ${bar} | ${aim} | ${detail} |`);
  if (meetsBar === false) process.exitCode = 1;
}

/** An aim is reported, but never fails the run. @param {string} words @param {boolean} isMet */
const aim = (words, isMet) => `${words}: ${isMet ? "met" : "missed"}`;

/** @param {string} name @param {{ usual: number[], tenfold: number[] }} times */
function reportScaling(name, { usual, tenfold }) {
  report(
    `${name}, ten times the size`,
    `${rounded(ratio(tenfold, usual))}x the time`,
    ratio(tenfold, usual) <= 12,
    `${spread(tenfold)} against ${spread(usual)}`,
  );
}

/** @type {Record<string, () => Promise<void>>} */
const MEASURES = {
  async size() {
    const [lab, cedar] = ["/index.html", "/cedar_wasm_bg.wasm"].map((path) => (files.get(path)?.length ?? NaN) / 1000);
    report(
      "The whole lab, gzipped",
      `${lab.toFixed(1)} KB`,
      lab <= 480,
      `Cedar's module alone: ${cedar.toFixed(0)} KB`,
      aim("350 KB", lab <= 350),
    );
  },
  async decision() {
    const { lab, cedar, replayed } = await decisions();
    report(
      "One decision with its reasons",
      `${rounded(ratio(cedar, lab))}x faster`,
      ratio(cedar, lab) >= 10,
      `${spread(lab, "µs")} against ${spread(cedar, "µs")}`,
    );
    report(
      "One replayed call",
      `${rounded(ratio(cedar, replayed))}x faster`,
      ratio(cedar, replayed) >= 10,
      `${spread(replayed, "µs")} against ${spread(cedar, "µs")}`,
    );
  },
  async open() {
    const { request } = await decisions();
    for (const { goal, ...network } of [
      { latency: 150, megabits: 1.6, goal: 5 },
      { latency: 60, megabits: 9, goal: 3 },
    ]) {
      const [cedar, lab, baseline] = await coldOpens(PAGES, network, request);
      report(
        `Cold open until Decide answers a switch, at ${network.megabits} Mbit/s`,
        baseline ? `${rounded(ratio(lab, baseline))}x the baseline's time` : NO_BASELINE,
        baseline && ratio(lab, baseline) <= 1,
        `${spread(lab)}; ${baseline ? `baseline ${spread(baseline)}; ` : ""}Cedar ${spread(cedar)}`,
        aim(`${rounded(ratio(cedar, lab))}x faster than Cedar, for ${goal}x`, ratio(cedar, lab) >= goal),
      );
    }
  },
  async switch() {
    const [bare, lab, baseline] = (await switches(PAGES)).map((times) => {
      const slow = (/** @type {keyof import("./switch.js").Times} */ key) =>
        percentile(
          times.map((one) => one[key]),
          0.95,
        );
      const [done, painted, busy] = [slow("done"), slow("painted"), slow("busy")];
      return { done, words: `${rounded(done)} ms (first paint ${rounded(painted)}, busy ${rounded(busy)})` };
    });
    report(
      "A switch until all its work is done, 95th percentile",
      baseline ? `${rounded(lab.done / baseline.done)}x the baseline's time` : NO_BASELINE,
      baseline && lab.done <= baseline.done / 2,
      `${lab.words}; ${baseline ? `baseline ${baseline.words}; ` : ""}bare checkboxes ${bare.words}`,
      aim(`${rounded(lab.done / bare.done)}x bare checkboxes, for 2x`, lab.done <= 2 * bare.done),
    );
  },
  async prove() {
    const { native, browser } = await exhaustiveChecks();
    report(
      "The exhaustive check, browser against native",
      `${rounded(ratio(browser, native))}x the time`,
      ratio(browser, native) <= 3,
      `${spread(browser)} against ${spread(native)}`,
    );
  },
  async memory() {
    const [early, late] = await memory();
    const growth = (late.wasm + late.heap) / (early.wasm + early.heap);
    const detail = `WebAssembly ${early.wasm} to ${late.wasm} KB; script heap ${early.heap} to ${late.heap} KB; DOM nodes ${early.nodes} to ${late.nodes}`;
    // To two decimal places: the script heap also holds the browser's own compiled code.
    report(
      "Memory after 10,000 edits against 1,000",
      `${growth.toFixed(2)}x`,
      growth < 1.005 && late.nodes <= early.nodes,
      detail,
    );
  },
  async world() {
    reportScaling("A world", await worlds());
  },
  async files() {
    const times = await batches();
    report("300 files", spread(times.usual), percentile(times.usual, 0.5) < 2000, "half submissions, half records");
    reportScaling("A batch of files", times);
  },
  async class() {
    const classes = [await fullClass(), await fullClass(), await fullClass()];
    const [empty, full] = [classes.flatMap((one) => one.empty), classes.flatMap((one) => one.full)];
    // The same, within the noise of a few milliseconds.
    report(
      "A key in the builder, with 5,000 hand-ins against none",
      `${rounded(ratio(full, empty))}x the time`,
      ratio(full, empty) <= 1.5,
      `${spread(full)} against ${spread(empty)}`,
    );
    const exercises = [await largeExercise(), await largeExercise(), await largeExercise()];
    for (const [name, runs] of Object.entries({ "5,000 codes": classes, "50 tasks with large worlds": exercises })) {
      const longest = runs.map((run) => run.longest);
      report(`${name}: the longest wait for a frame`, spread(longest), percentile(longest, 0.5) < 200, "");
    }
  },
  async change() {
    const [decide, traces, tools] = (await workshopChanges()).map((times) =>
      percentile(
        times.map(({ done }) => done),
        0.95,
      ),
    );
    report(
      "A change to a workshop of 700 traces, 95th percentile",
      `${rounded(traces / decide)}x a switch in Decide`,
      traces <= 3 * decide,
      `${rounded(traces)} ms against ${rounded(decide)} ms; with 2,000 tools, ${rounded(tools)} ms`,
    );
  },
  async calls() {
    const { times, memory } = await workshops();
    reportScaling("A workshop's calls", times);
    report(
      "A workshop's calls, ten times the size",
      `${rounded(ratio(memory.tenfold, memory.usual))}x the memory`,
      ratio(memory.tenfold, memory.usual) <= 12,
      `${spread(memory.tenfold, "KB")} against ${spread(memory.usual, "KB")}`,
    );
  },
  async log() {
    const runs = await largeLogs();
    const [longest, steps] = [runs.map((run) => run.longest), Math.min(...runs.map((run) => run.steps))];
    report(
      "A 50 MB log: the longest wait for a frame",
      spread(longest),
      percentile(longest, 0.5) < 200 && steps > 1,
      `${spread(runs.map((run) => run.time))} in all, with at least ${steps} steps of progress`,
    );
  },
};

const chosen = positionals.length ? positionals : Object.keys(MEASURES);
try {
  const unknown = chosen.find((name) => !Object.hasOwn(MEASURES, name));
  if (unknown) throw new Error(`"${unknown}" is no measure. Choose from: ${Object.keys(MEASURES).join(", ")}`);
  console.log(`Chromium ${browser.version()}\n\n| Measure | Result | Bar | Aim | Detail |\n|---|---|---|---|---|`);
  for (const name of chosen) await MEASURES[name]();
} finally {
  await close();
}
