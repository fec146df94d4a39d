// Prints the benchmark as a Markdown table, and exits with 1 if a bar is missed.
import { firstFigures } from "./article.js";
import { decisions } from "./cedar.js";
import { fullClasses, largeExercises, manySittings, usualBatches } from "./class.js";
import { memoryAfterEdits } from "./memory.js";
import { CEDAR_PAGE, coldOpens } from "./open.js";
import { options } from "./options.js";
import { commandTimes, starredPlaces, typing } from "./policies.js";
import { exhaustiveChecks } from "./prove.js";
import { batches, workshops, worlds } from "./scaling.js";
import { FIGURE_PAGE, LAB, PAGES, browser, close, files } from "./site.js";
import { switches, workshopChanges } from "./switch.js";
import { largeLogs } from "./workshop.js";

const SLOW_NETWORK = { latency: 150, megabits: 1.6 };
const NO_BASELINE = "no `--baseline`";
/** The bar for "as before". On a busy machine, a page measured against itself can be a third off. */
const WITHIN_NOISE = 1.5;

/** @param {number[]} values @param {number} share */
const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.round((values.length - 1) * share)];
/** @param {number} value */
const rounded = (value) => value.toLocaleString("en", { maximumSignificantDigits: 3 });
/** The median, then the lowest and the highest. @param {number[]} values @param {string} unit */
const spread = (values, unit = "ms") =>
  `${rounded(percentile(values, 0.5))} ${unit} (${rounded(percentile(values, 0))}–${rounded(percentile(values, 1))})`;
/** @param {number[]} top @param {number[]} bottom */
const ratio = (top, bottom) => percentile(top, 0.5) / percentile(bottom, 0.5);

/** @template {string} Key @param {Record<Key, number>[][]} contenders @param {Key} key */
const only = (contenders, key) => contenders.map((rounds) => rounds.map((round) => round[key]));

/**
 * @param {string} measure @param {string} result @param {string} bar
 * @param {boolean | undefined} meetsBar Nothing, if the bar needs a baseline and there is none.
 * @param {string} detail
 */
function report(measure, result, bar, meetsBar, detail) {
  const standing = meetsBar === undefined ? "not measured" : meetsBar ? "met" : "**missed**";
  console.log(`| ${measure} | ${result} | ${bar}: ${standing} | ${detail} |`);
  if (meetsBar === false) process.exitCode = 1;
}

/** Compares two medians. @param {string} measure @param {number[][]} values @param {number} most */
function reportRatio(measure, [top, bottom], most, unit = "ms") {
  if (!bottom) return report(measure, NO_BASELINE, `${most}x`, undefined, spread(top, unit));
  const times = ratio(top, bottom);
  report(
    measure,
    `${rounded(times)}x`,
    `${most}x`,
    times <= most,
    `${spread(top, unit)} against ${spread(bottom, unit)}`,
  );
}

/** @param {string} name @param {import("./scaling.js").Cost[][]} costs */
function reportScaling(name, [usual, tenfold]) {
  reportRatio(`Ten times ${name}: time`, only([tenfold, usual], "time"), 12);
  reportRatio(`Ten times ${name}: memory`, only([tenfold, usual], "memory"), 12, "KB");
}

/** @param {string} name @param {{ longest: number }[][]} pages */
const reportLongestWait = (name, pages) =>
  reportRatio(`${name}: the longest wait for a frame, against the baseline`, only(pages, "longest"), WITHIN_NOISE);

/** @param {import("./switch.js").Times[]} flips @param {keyof import("./switch.js").Times} key */
const slow = (flips, key = "done") =>
  percentile(
    flips.map((flip) => flip[key]),
    0.95,
  );

/** @type {Record<string, () => Promise<void>>} */
const MEASURES = {
  async size() {
    const kilobytes = (/** @type {string} */ path) => Math.round((files.get(path)?.length ?? NaN) / 1000);
    const [small, lab, cedar] = [FIGURE_PAGE, LAB, "/cedar_wasm_bg.wasm"].map(kilobytes);
    // An aim, which fails nothing.
    const aim = `Aim of 600 KB: ${small <= 600 ? "met" : "missed"}`;
    console.log(
      `| The small page, gzipped | ${small} KB | ${aim} | The whole lab: ${lab} KB. Cedar's module: ${cedar} KB |`,
    );
  },
  async decision() {
    const { lab, cedar, replayed } = await decisions();
    for (const [name, times] of Object.entries({
      "One decision with its reasons": lab,
      "One replayed call": replayed,
    })) {
      const gain = ratio(cedar, times);
      report(
        `${name}, against Cedar`,
        `${rounded(gain)}x faster`,
        "10x faster",
        gain >= 10,
        `${spread(times, "µs")} against ${spread(cedar, "µs")}`,
      );
    }
  },
  async open() {
    const opens = await coldOpens(PAGES, { latency: 60, megabits: 9 });
    reportRatio("The whole lab's cold open at 9 Mbit/s, against the baseline", opens, 1.15);
  },
  async article() {
    const pages = await firstFigures(SLOW_NETWORK);
    const [times, [cedar]] = [only(pages, "time"), await coldOpens([CEDAR_PAGE], SLOW_NETWORK, 1)];
    reportRatio("An article's first figure at 1.6 Mbit/s, against the baseline", times, 0.5);
    reportRatio("The same, against Cedar's page", [times[0], cedar], 0.5);
    const most = Math.max(...only(pages, "fetches")[0]);
    report("Fetches of the small page for the whole article", `${most}`, "1", most === 1, "The most in any round");
  },
  async switch() {
    const words = (/** @type {import("./switch.js").Times[]} */ flips) =>
      `${rounded(slow(flips))} ms (first paint ${rounded(slow(flips, "painted"))}, busy ${rounded(slow(flips, "busy"))})`;
    for (const kind of /** @type {const} */ (["fact", "gate"])) {
      const pages = await switches(kind);
      const [lab, baseline] = pages;
      report(
        `A switch of a ${kind} until all its work is done, 95th percentile, against the baseline`,
        baseline ? `${rounded(slow(lab) / slow(baseline))}x` : NO_BASELINE,
        "0.6x",
        baseline && slow(lab) <= 0.6 * slow(baseline),
        pages.map(words).join(" against "),
      );
    }
  },
  async prove() {
    const { native, browser } = await exhaustiveChecks();
    reportRatio("The exhaustive check, browser against native", [browser, native], 3);
  },
  async memory() {
    const [early, late] = await memoryAfterEdits();
    const growth = (late.wasm + late.heap) / (early.wasm + early.heap);
    const detail = `WebAssembly ${early.wasm} to ${late.wasm} KB; script heap ${early.heap} to ${late.heap} KB; DOM nodes ${early.nodes} to ${late.nodes}`;
    // The script heap also holds the browser's own compiled code.
    report(
      "Memory after 10,000 edits against 1,000",
      `${growth.toFixed(2)}x`,
      "1.05x",
      growth <= 1.05 && late.nodes <= early.nodes,
      detail,
    );
  },
  async world() {
    reportScaling("the world", await worlds());
  },
  async files() {
    reportRatio("300 files, against the baseline", only(await usualBatches(), "time"), WITHIN_NOISE);
    reportScaling("the files", await batches());
  },
  async class() {
    const classes = await fullClasses();
    const [lab] = classes;
    const keys = [lab.flatMap((round) => round.full), lab.flatMap((round) => round.empty)];
    reportRatio("A key in the builder, with 5,000 hand-ins against none", keys, WITHIN_NOISE);
    reportLongestWait("5,000 codes", classes);
    reportLongestWait("50 tasks with large worlds", await largeExercises());
  },
  async change() {
    const [decide, traces, tools] = (await workshopChanges()).map((flips) => slow(flips));
    report(
      "A change to 700 traces against a switch, 95th percentile",
      `${rounded(traces / decide)}x`,
      "3x",
      traces <= 3 * decide,
      `${rounded(traces)} ms against ${rounded(decide)} ms; with 2,000 tools, ${rounded(tools)} ms`,
    );
  },
  async sittings() {
    reportRatio("Grading ten times the sittings: time", await manySittings(), 12);
  },
  async calls() {
    reportScaling("the calls", await workshops());
  },
  async places() {
    reportRatio("Ten times the starred places and the calls: time", await starredPlaces(), 15);
    reportRatio("A key at 2,000 places and 100,000 calls, against their replay", await typing(), 0.25);
  },
  async policies() {
    for (const command of /** @type {const} */ (["draft", "probe"])) {
      for (const grown of /** @type {const} */ (["tools", "calls"])) {
        reportRatio(`A ${command} of ten times the ${grown}: time`, await commandTimes(command, grown), 12);
      }
    }
  },
  async log() {
    const logs = await largeLogs();
    reportLongestWait("A 50 MB log", logs);
    const [[steps], [times]] = [only(logs, "steps"), only(logs, "time")];
    const fewest = Math.min(...steps);
    report("A 50 MB log: steps of progress shown", `${fewest}`, "2 or more", fewest > 1, `${spread(times)} in all`);
  },
};

const chosen = options.measures.length ? options.measures : Object.keys(MEASURES);
try {
  const unknown = chosen.find((name) => !Object.hasOwn(MEASURES, name));
  if (unknown) throw new Error(`"${unknown}" is no measure. Choose from: ${Object.keys(MEASURES).join(", ")}`);
  console.log(`Chromium ${browser.version()}\n\n| Measure | Result | Bar | Detail |\n|---|---|---|---|`);
  for (const name of chosen) await MEASURES[name]();
} finally {
  await close();
}
