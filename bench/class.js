// The measures of a class at its limits. Times are in milliseconds.
import { deflateSync } from "node:zlib";
import { dropAndWatch } from "./frames.js";
import { inFreshPage, origin, read } from "./site.js";

/** @param {string} path */
const json = (path) => JSON.parse(read(path).toString());
/** @param {unknown} value */
const packed = (value) => deflateSync(JSON.stringify(value), { level: 9 }).toString("base64url");

/** @param {import("playwright-core").Page} page */
async function openBuilder(page) {
  await page.goto(`${origin}/index.html#view=teach`);
  await page.locator("[name=codes]").waitFor();
  await dropAndWatch(page, "[name=instructions]", read("tests/frozen/v1/exercise.json").toString());
}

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
export function fullClass() {
  const submission = json("tests/frozen/v1/submission.json");
  const codes = Array.from({ length: 5000 }, (_, index) => `lab1.${packed({ ...submission, name: `${index}` })}.`);
  return inFreshPage({}, async (page) => {
    await openBuilder(page);
    const empty = await type(page);
    const { longest } = await dropAndWatch(page, ".people", codes.join("\n"));
    return { empty, longest, full: await type(page) };
  });
}

/** Drops an exercise of 50 tasks, each with its own world of 1,000 assets. */
export function largeExercise() {
  const [world, scenario] = [json("scenarios/world.json"), json("scenarios/3-lab-canary.json")];
  while (world.assets.length < 1000) world.assets.push({ ...world.assets[1], alias: `host-${world.assets.length}` });
  const tasks = Array.from({ length: 50 }, (_, index) => ({
    title: `Task ${index}`,
    prompt: "",
    link: `scenario=custom&world=${packed({ ...scenario, world: { ...world, engagement: `test-${index}` } })}`,
    ask: "verdict",
  }));
  const exercise = { format: "execution-broker-lab/exercise", version: 1, title: "Large", instructions: "", tasks };
  return inFreshPage({}, async (page) => {
    await page.goto(`${origin}/index.html#view=practice`);
    await page.locator(".choices").first().waitFor();
    return dropAndWatch(page, ".task", JSON.stringify(exercise));
  });
}
