// The measures of the page against itself. Times are in milliseconds.
import { execFileSync } from "node:child_process";
import { inFreshPage, origin, publish, read } from "./site.js";

const CLI = "target/release/broker-lab";
const SWITCHES = [
  "recovery_verified",
  "worker_isolated",
  "named_canary",
  "recovery_verified",
  "worker_isolated",
  "named_canary",
];

/** @param {import("playwright-core").Page} page */
async function openLab(page, fragment = "scenario=lab-canary") {
  await page.goto(`${origin}/index.html#${fragment}`);
  await page.locator("footer").waitFor();
}

/**
 * Flips switches, each at the start of a frame, and times each until that frame has been painted.
 * With no pause between them, twenty share a frame.
 * @param {import("playwright-core").Page} page @param {number} count @param {number} pause
 */
function flip(page, count, pause) {
  return page.evaluate(
    async ({ names, count, pause }) => {
      const times = [];
      for (let done = 0; done < count; done++) {
        const input = /** @type {HTMLInputElement} */ (document.getElementsByName(names[done % names.length])[0]);
        if (pause) await new Promise((rested) => setTimeout(rested, pause));
        if (pause || done % 20 === 0) await new Promise(requestAnimationFrame);
        const start = performance.now();
        input.click();
        const channel = new MessageChannel();
        await new Promise((painted) => {
          channel.port1.onmessage = painted;
          channel.port2.postMessage(0);
        });
        channel.port1.close();
        times.push(performance.now() - start);
      }
      return times;
    },
    { names: SWITCHES, count, pause },
  );
}

/** The lab, and a page of bare checkboxes that change one word: the least that this machine can take. */
export async function switches() {
  const boxes = [...new Set(SWITCHES)].map((name) => `<input type="checkbox" name="${name}">`).join("");
  const script = "onchange = ({ target }) => (document.querySelector('p').textContent = target.checked)";
  publish("/checkboxes.html", `<!doctype html>${boxes}<p></p><script>${script}</script>`);
  /** @param {(page: import("playwright-core").Page) => Promise<unknown>} open */
  const timesIn = (open) => inFreshPage({ slowdown: 4 }, (page) => open(page).then(() => flip(page, 120, 200)));
  return { lab: await timesIn(openLab), bare: await timesIn((page) => page.goto(`${origin}/checkboxes.html`)) };
}

/** Kilobytes of WebAssembly memory and of script heap, and the count of DOM nodes, after 1,000 edits and after 10,000. */
export function memory() {
  return inFreshPage({}, async (page, devtools) => {
    await openLab(page);
    const { result } = await devtools.send("Runtime.evaluate", { expression: "WebAssembly.Memory.prototype" });
    /** @param {number} thousands */
    const after = async (thousands) => {
      // Collecting after each thousand, so that the figure is what is kept and not what is waiting to be freed.
      for (let done = 0; done < thousands; done++) {
        await flip(page, 1000, 0);
        await devtools.send("HeapProfiler.collectGarbage");
      }
      const { objects } = await devtools.send("Runtime.queryObjects", { prototypeObjectId: result.objectId ?? "" });
      const functionDeclaration =
        "function () { return this.reduce((sum, memory) => sum + memory.buffer.byteLength, 0) }";
      const wasm = (await devtools.send("Runtime.callFunctionOn", { objectId: objects.objectId, functionDeclaration }))
        .result.value;
      const [{ usedSize }, { nodes }] = [
        await devtools.send("Runtime.getHeapUsage"),
        await devtools.send("Memory.getDOMCounters"),
      ];
      return { wasm: Math.round(wasm / 1000), heap: Math.round(usedSize / 1000), nodes };
    };
    // Both counts leave the switches in the same position.
    await flip(page, 2, 0);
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
    times.browser.push(await inFreshPage({}, (page) => openLab(page).then(() => timeUntil(page, ".prove .tiles"))));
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
