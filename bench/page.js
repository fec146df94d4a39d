// The measures of the page against itself. Times are in milliseconds.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { inFreshPage, origin, read } from "./site.js";
import { SWITCHES } from "./switch.js";
import { dropOnWorkshop, workshopOf } from "./workshop.js";

const CLI = fileURLToPath(new URL("../target/release/broker-lab", import.meta.url));

/** @param {import("playwright-core").Page} page */
async function openLab(page, fragment = "scenario=lab-canary") {
  await page.goto(`${origin}/index.html#${fragment}`);
  await page.locator("footer").waitFor();
}

/**
 * Flips switches in turn, twenty to a frame.
 * @param {import("playwright-core").Page} page @param {number} count
 */
function flip(page, count) {
  return page.evaluate(
    async ({ names, count }) => {
      for (let done = 0; done < count; done++) {
        if (done % 20 === 0) await new Promise(requestAnimationFrame);
        document.getElementsByName(names[done % names.length])[0].click();
        const channel = new MessageChannel();
        await new Promise((settled) => {
          channel.port1.onmessage = settled;
          channel.port2.postMessage(0);
        });
        channel.port1.close();
      }
    },
    { names: SWITCHES, count },
  );
}

/** Gives the page a `wasmBytes()`. DevTools could list its memories instead, but Chromium crashes on that query. */
function noteMemories() {
  /** @type {WebAssembly.Memory[]} */
  const memories = [];
  const instantiate = WebAssembly.instantiate;
  /** @param {BufferSource} bytes @param {WebAssembly.Imports} imports */
  const noting = async (bytes, imports) => {
    const made = await instantiate(bytes, imports);
    memories.push(...Object.values(made.instance.exports).filter((one) => one instanceof WebAssembly.Memory));
    return made;
  };
  Object.assign(WebAssembly, { instantiate: noting });
  Object.assign(globalThis, { wasmBytes: () => memories.reduce((sum, memory) => sum + memory.buffer.byteLength, 0) });
}

/** Kilobytes of WebAssembly memory and of script heap, and the count of DOM nodes, after 1,000 edits and after 10,000. */
export function memory() {
  return inFreshPage({}, async (page, devtools) => {
    await page.addInitScript(noteMemories);
    await openLab(page);
    /** @param {number} thousands */
    const after = async (thousands) => {
      // Collecting after each thousand, so that the figure is what is kept and not what is waiting to be freed.
      for (let done = 0; done < thousands; done++) {
        await flip(page, 1000);
        await devtools.send("HeapProfiler.collectGarbage");
      }
      const wasm = Number(await page.evaluate("wasmBytes()"));
      const [{ usedSize }, { nodes }] = [
        await devtools.send("Runtime.getHeapUsage"),
        await devtools.send("Memory.getDOMCounters"),
      ];
      return { wasm: Math.round(wasm / 1000), heap: Math.round(usedSize / 1000), nodes };
    };
    // Both counts leave the switches in the same position.
    await flip(page, 2);
    return [await after(1), await after(9)];
  });
}

export async function exhaustiveChecks() {
  /** @type {{ native: number[], browser: number[] }} */
  const times = { native: [], browser: [] };
  for (let round = 0; round < 3; round++) {
    const start = performance.now();
    execFileSync(CLI, ["prove"], { stdio: "ignore" });
    times.native.push(performance.now() - start);
    times.browser.push(
      await inFreshPage({}, async (page) => {
        await openLab(page);
        await page.locator("summary", { hasText: "Check every request" }).click();
        await page.locator(".prove button").waitFor();
        return timeUntil(page, ".prove .promises");
      }),
    );
  }
  return times;
}

/**
 * Drops the files or, without any, starts the exhaustive check. Times that until the selector matches and is painted.
 * @param {import("playwright-core").Page} page @param {string} selector @param {string[]} texts
 */
function timeUntil(page, selector, texts = [], count = texts.length) {
  return page.evaluate(
    async ({ selector, texts, count }) => {
      const dataTransfer = new DataTransfer();
      for (let index = 0; index < count; index++)
        dataTransfer.items.add(new File([texts[index % texts.length]], `${index}.json`));
      await dataTransfer.files[count - 1]?.text();
      const start = performance.now();
      if (count) dispatchEvent(new DragEvent("drop", { dataTransfer }));
      else /** @type {HTMLElement} */ (document.querySelector(".prove button")).click();
      while (!document.querySelector(selector)) await new Promise(requestAnimationFrame);
      await new Promise((painted) => setTimeout(painted));
      return performance.now() - start;
    },
    { selector, texts, count },
  );
}

/**
 * Five times each for the usual size and for ten times that.
 * @param {(page: import("playwright-core").Page, scale: number) => Promise<number>} measure
 */
async function scaled(measure) {
  /** @type {{ usual: number[], tenfold: number[] }} */
  const times = { usual: [], tenfold: [] };
  for (let round = 0; round < 5; round++) {
    times.usual.push(await inFreshPage({}, (page) => measure(page, 1)));
    times.tenfold.push(await inFreshPage({}, (page) => measure(page, 10)));
  }
  return times;
}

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
    await openLab(page);
    return timeUntil(page, ".story .badge", [JSON.stringify(scenario)]);
  });

/** Half are submissions, and half are records. */
export const batches = () =>
  scaled(async (page, scale) => {
    const sample = (/** @type {string} */ name) => read(`tests/frozen/v1/${name}.json`).toString();
    await openLab(page, "view=teach");
    await timeUntil(page, "[name=instructions]", [sample("exercise")]);
    return timeUntil(
      page,
      "tr[data-result]",
      ["submission", "record-decide", "submission", "record-run"].map(sample),
      300 * scale,
    );
  });

/** Opens a workshop of 10,000 calls, or of 100,000. Memory is the WebAssembly memory that this adds, in kilobytes. */
export async function workshops() {
  /** @type {{ usual: number[], tenfold: number[] }} */
  const memory = { usual: [], tenfold: [] };
  const times = await scaled(async (page, scale) => {
    const bytes = async (/** @type {number} */ traces) => {
      await page.goto("about:blank");
      const { time } = await dropOnWorkshop(page, workshopOf(traces));
      const used = Number(await page.evaluate("localStorage.clear(), wasmBytes()"));
      return { time, used };
    };
    await page.addInitScript(noteMemories);
    const [empty, full] = [await bytes(1), await bytes(2000 * scale)];
    memory[scale === 1 ? "usual" : "tenfold"].push((full.used - empty.used) / 1000);
    return full.time;
  });
  return { times, memory };
}
