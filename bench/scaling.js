// The same job at its usual size and at ten times that. Times are in milliseconds, and memory is in kilobytes.
import { dropBatch } from "./class.js";
import { dropAndWatch } from "./frames.js";
import { noteMemories, wasmKilobytes } from "./memory.js";
import { LAB, inFreshPage, read } from "./site.js";
import { inTurns } from "./turns.js";
import { openBuilder, openDecide } from "./views.js";
import { dropOnWorkshop, workshopOf } from "./workshop.js";

/** @typedef {{ time: number, memory: number }} Cost */

/** @param {(page: import("playwright-core").Page, scale: number) => Promise<Cost>} measure */
const scaled = (measure) =>
  inTurns(3, [1, 10], (scale) =>
    inFreshPage({}, async (page) => {
      await page.addInitScript(noteMemories);
      return measure(page, scale);
    }),
  );

/** Memory is all that the page then holds, since the usual world may fit in what it has to spare. */
export const worlds = () =>
  scaled(async (page, scale) => {
    const world = JSON.parse(read("scenarios/world.json").toString());
    for (const [list, key] of [
      ["assets", "alias"],
      ["contracts", "operation"],
      ["identities", "name"],
    ]) {
      /** @param {unknown} _ @param {number} copy */
      const copyOf = (_, copy) =>
        world[list].map((/** @type {any} */ entry) => ({ ...entry, [key]: entry[key] + "x".repeat(copy) }));
      world[list] = Array.from({ length: scale }, copyOf).reverse().flat();
    }
    const scenario = {
      ...JSON.parse(read("scenarios/3-lab-canary.json").toString()),
      world: { ...world, engagement: "bench" },
    };
    await openDecide(page, LAB);
    const { time } = await dropAndWatch(page, { text: "Custom world" }, [JSON.stringify(scenario)]);
    return { time, memory: await wasmKilobytes(page) };
  });

/** 300 files, or 3,000. Memory is what they add. */
export const batches = () =>
  scaled(async (page, scale) => {
    await openBuilder(page, LAB);
    const before = await wasmKilobytes(page);
    const { time } = await dropBatch(page, 300 * scale);
    return { time, memory: (await wasmKilobytes(page)) - before };
  });

/** A workshop of 10,000 calls, or of 100,000. Memory is what it takes beyond a workshop of one trace. */
export const workshops = () =>
  scaled(async (page, scale) => {
    const costOf = async (/** @type {number} */ traces) => {
      await page.goto("about:blank");
      const { time } = await dropOnWorkshop(page, LAB, workshopOf(traces));
      await page.evaluate(() => void indexedDB.deleteDatabase("execution-broker-lab-work"));
      return { time, memory: await wasmKilobytes(page) };
    };
    const [least, full] = [await costOf(1), await costOf(2000 * scale)];
    return { time: full.time, memory: full.memory - least.memory };
  });
