// The measures of a class at its limits, in the lab and then in the baseline. Times are in milliseconds.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { deflateSync } from "node:zlib";
import { dropAndWatch } from "./frames.js";
import { CLI, PAGES, inFreshPage, read } from "./site.js";
import { inTurns } from "./turns.js";
import { openBuilder, openPractice } from "./views.js";

/** @param {string} path */
const json = (path) => JSON.parse(read(path).toString());
/** @param {unknown} value */
const packed = (value) => deflateSync(JSON.stringify(value), { level: 9 }).toString("base64url");

/** @template T @param {(page: import("playwright-core").Page, path: string) => Promise<T>} measure */
const onEachPage = (measure) => inTurns(5, PAGES, (path) => inFreshPage({}, (page) => measure(page, path)));

/** Half are submissions, and half are records. @param {import("playwright-core").Page} page @param {number} files */
export function dropBatch(page, files) {
  const names = ["submission", "record-decide", "submission", "record-run"];
  const texts = names.map((name) => read(`tests/frozen/v1/${name}.json`).toString());
  return dropAndWatch(page, { selector: "[data-result]" }, texts, { files });
}

export const usualBatches = () =>
  onEachPage(async (page, path) => {
    await openBuilder(page, path);
    return dropBatch(page, 300);
  });

/** The time from each of twenty keys to its paint. @param {import("playwright-core").Page} page */
function type(page) {
  return page.evaluate(async () => {
    const input = /** @type {HTMLTextAreaElement} */ (document.getElementsByName("instructions")[0]);
    const times = [];
    for (let key = 0; key < 20; key++) {
      await new Promise(requestAnimationFrame);
      const start = performance.now();
      input.value += "a";
      input.dispatchEvent(new Event("input", { bubbles: true }));
      await new Promise((painted) => setTimeout(painted));
      times.push(performance.now() - start);
    }
    return times;
  });
}

/** Types in the builder before and after one file of 5,000 codes is dropped. */
export function fullClasses() {
  const submission = json("tests/frozen/v1/submission.json");
  const codes = Array.from({ length: 5000 }, (_, index) => `lab1.${packed({ ...submission, name: `${index}` })}.`);
  return onEachPage(async (page, path) => {
    await openBuilder(page, path);
    const empty = await type(page);
    const { longest } = await dropAndWatch(page, { selector: '[aria-label="People by tasks"]' }, [codes.join("\n")]);
    return { empty, longest, full: await type(page) };
  });
}

/** The whole time of `grade` on a hand-in from each of 1,000 sittings, and then of 100. */
export async function manySittings() {
  const [folder, submission] = [mkdtempSync(`${tmpdir()}/bench-`), json("tests/frozen/v3/submission-sitting.json")];
  writeFileSync(`${folder}/e.json`, JSON.stringify({ ...json("tests/frozen/v3/exercise.json"), sitting: undefined }));
  const times = await inTurns(5, [1000, 100], async (length) => {
    const codes = Array.from({ length }, (_, index) => `lab1.${packed({ ...submission, sitting: `s${index}` })}.`);
    const start = performance.now();
    execFileSync(CLI, ["grade", `${folder}/e.json`, "-"], { input: codes.join("\n") });
    return performance.now() - start;
  });
  rmSync(folder, { recursive: true });
  return times;
}

/** Drops an exercise of 50 tasks, each with its own world of 1,000 assets. */
export function largeExercises() {
  const [world, scenario] = [json("scenarios/world.json"), json("scenarios/3-lab-canary.json")];
  while (world.assets.length < 1000) world.assets.push({ ...world.assets[1], alias: `host-${world.assets.length}` });
  const tasks = Array.from({ length: 50 }, (_, index) => ({
    title: `Task ${index}`,
    prompt: "",
    link: `scenario=custom&world=${packed({ ...scenario, world: { ...world, engagement: `test-${index}` } })}`,
    ask: "verdict",
  }));
  const exercise = { format: "execution-broker-lab/exercise", version: 1, title: "Large", instructions: "", tasks };
  return onEachPage(async (page, path) => {
    await openPractice(page, path);
    return dropAndWatch(page, { text: "Check my answer" }, [JSON.stringify(exercise)]);
  });
}
