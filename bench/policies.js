// Policies at scale: starred places, the draft and the probe. Times are in milliseconds.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { CLI, LAB, inFreshPage } from "./site.js";
import { inTurns } from "./turns.js";
import { dropOnWorkshop } from "./workshop.js";

/** @template T @param {number} length @param {(index: number) => T} make */
const many = (length, make) => Array.from({ length }, (_, index) => make(index));

/**
 * Honest jobs of five calls. Half of the tools read, and half write.
 * @param {{ tools: number, places: number, calls: number }} size
 */
function workshopOf({ tools, places, calls }, isClassified = true) {
  const name = (/** @type {number} */ index) => `${index % 2 ? "write" : "read"}_${index % tools}`;
  /** @param {number} index */
  const policy = (index) => ({
    level: index % 2 ? "L2" : "L1",
    labels: [["untrusted"], ["outward"], ["private"], []][index % 4],
    targets: [{ template: "{path}", kind: "path" }],
  });
  const call = (/** @type {number} */ index) => ({
    tool: name(index),
    arguments: { path: `logs/app${index % places}x/today.txt` },
  });
  return JSON.stringify({
    format: "execution-broker-lab/workshop",
    version: 2,
    tools: many(tools, (index) => ({
      name: name(index),
      arguments: { path: { types: ["string"], required: true } },
      ...(isClassified && policy(index)),
    })),
    places: many(isClassified ? places : 0, (index) => ({ match: `logs/app${index}x*/**` })),
    traces: many(calls / 5, (trace) => ({ calls: many(5, (step) => call(trace * 5 + step)) })),
  });
}

const starred = (/** @type {number} */ scale) => workshopOf({ tools: 20, places: 200 * scale, calls: 10_000 * scale });

/** From the drop to the score, at ten times the size and then at the usual one. */
export const starredPlaces = () =>
  inTurns(3, [10, 1], (scale) =>
    inFreshPage({}, async (page) => (await dropOnWorkshop(page, LAB, starred(scale))).time),
  );

/** In the largest workshop: the slowest of ten keys until it is painted, and one whole replay. */
export const typing = () =>
  inFreshPage({}, async (page) => {
    await dropOnWorkshop(page, LAB, starred(10));
    await page.getByRole("button", { name: "Places", exact: true }).click();
    return page.locator('[name="places[0].match"]').evaluate(async (/** @type {HTMLInputElement} */ field) => {
      const painted = () => new Promise((wake) => requestAnimationFrame(() => setTimeout(wake)));
      const [keys, replays] = /** @type {number[][]} */ ([[], []]);
      for (let round = 0; round < 3; round++) {
        let [slowest, start] = [0, 0];
        for (const letter of "abcdefghij") {
          start = performance.now();
          field.value += letter;
          field.dispatchEvent(new Event("input", { bubbles: true }));
          await painted();
          slowest = Math.max(slowest, performance.now() - start);
        }
        while (document.querySelector("[aria-busy=true]")) await painted();
        keys.push(slowest);
        replays.push(performance.now() - start);
      }
      return [keys, replays];
    });
  });

/** The command's whole time, at ten times the size and then at the usual one. @param {"draft" | "probe"} command @param {"tools" | "calls"} grown */
export async function commandTimes(command, grown) {
  const folder = mkdtempSync(`${tmpdir()}/bench-`);
  const fileOf = (/** @type {number} */ scale) => {
    const size =
      grown === "tools"
        ? { tools: 200 * scale, places: 200 * scale, calls: 1000 * scale }
        : { tools: 20, places: 200, calls: 10_000 * scale };
    writeFileSync(`${folder}/${scale}.json`, workshopOf(size, command === "probe"));
    return `${folder}/${scale}.json`;
  };
  const times = await inTurns(7, [10, 1].map(fileOf), async (file) => {
    const start = performance.now();
    execFileSync(CLI, [command, file], { stdio: "ignore" });
    return performance.now() - start;
  });
  rmSync(folder, { recursive: true });
  return times;
}
