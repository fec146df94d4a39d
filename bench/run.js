// Prints the benchmark as a Markdown table. Name measures as arguments to run only those.
import { coldOpens, decisions } from "./cedar.js";
import { batches, exhaustiveChecks, memory, switches, worlds } from "./page.js";
import { browser, close, files } from "./site.js";

const FRAME = 1000 / 60;

/** @param {number[]} values @param {number} share */
const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.round((values.length - 1) * share)];
/** @param {number} value */
const rounded = (value) => value.toLocaleString("en", { maximumSignificantDigits: 3 });
/** The median, then the lowest and the highest. @param {number[]} values @param {string} unit */
const spread = (values, unit = "ms") =>
  `${rounded(percentile(values, 0.5))} ${unit} (${rounded(percentile(values, 0))}–${rounded(percentile(values, 1))})`;
/** @param {number[]} top @param {number[]} bottom */
const ratio = (top, bottom) => percentile(top, 0.5) / percentile(bottom, 0.5);

/** @param {string} measure @param {string} result @param {boolean} meetsBar @param {string} detail */
function report(measure, result, meetsBar, detail) {
  console.log(`| ${measure} | ${result} | ${meetsBar ? "met" : "**missed**"} | ${detail} |`);
  if (!meetsBar) process.exitCode = 1;
}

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
      lab <= 350,
      `Cedar's module alone: ${cedar.toFixed(0)} KB`,
    );
  },
  async decision() {
    const { lab, cedar } = await decisions();
    report(
      "One decision with its reasons",
      `${rounded(ratio(cedar, lab))}x faster`,
      ratio(cedar, lab) >= 10,
      `${spread(lab, "µs")} against ${spread(cedar, "µs")}`,
    );
  },
  async open() {
    const { request } = await decisions();
    for (const network of [
      { latency: 150, megabits: 1.6 },
      { latency: 60, megabits: 9 },
    ]) {
      const { lab, cedar } = await coldOpens(network, request);
      report(
        `Cold open, 4G at ${network.megabits} Mbit/s`,
        `${rounded(ratio(cedar, lab))}x faster`,
        ratio(cedar, lab) >= 3,
        `${spread(lab)} against ${spread(cedar)}`,
      );
    }
  },
  async switch() {
    const { lab, bare } = await switches();
    const slow = percentile(lab, 0.95);
    report(
      "A switch to the painted verdict, 95th percentile",
      `${rounded(slow / FRAME)} frames`,
      slow <= 2 * FRAME,
      `${rounded(slow)} ms, against ${rounded(percentile(bare, 0.95))} ms for bare checkboxes; median ${spread(lab)}`,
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
};

console.log(
  `Chromium ${browser.version()}\n\n| Measure | Result | Bar | Medians, with the lowest and highest |\n|---|---|---|---|`,
);
const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(MEASURES);
try {
  for (const name of chosen) await MEASURES[name]();
} finally {
  await close();
}
