// Reads how much memory the lab holds, in kilobytes.
import { LAB, inFreshPage } from "./site.js";
import { SWITCHES } from "./switch.js";
import { openDecide } from "./views.js";

/** An init script for `wasmKilobytes`. DevTools could list a page's memories instead, but Chromium crashes on that query. */
export function noteMemories() {
  /** @type {WebAssembly.Memory[]} */
  const memories = [];
  for (const name of /** @type {const} */ (["instantiate", "instantiateStreaming"])) {
    /** @type {Function} */
    const instantiate = WebAssembly[name];
    const noting = async (/** @type {unknown[]} */ ...inputs) => {
      const made = await instantiate(...inputs);
      memories.push(
        ...Object.values((made.instance ?? made).exports).filter((one) => one instanceof WebAssembly.Memory),
      );
      return made;
    };
    Object.assign(WebAssembly, { [name]: noting });
  }
  Object.assign(globalThis, { wasmBytes: () => memories.reduce((sum, memory) => sum + memory.buffer.byteLength, 0) });
}

/** WebAssembly memory never shrinks, so this is its peak. @param {import("playwright-core").Page} page */
export async function wasmKilobytes(page) {
  const bytes = Number(await page.evaluate("wasmBytes()"));
  if (!bytes) throw new Error("No WebAssembly memory was noted.");
  return Math.round(bytes / 1000);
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

/** WebAssembly memory, script heap and the count of DOM nodes, after 1,000 edits and after 10,000. */
export function memoryAfterEdits() {
  return inFreshPage({}, async (page, devtools) => {
    await page.addInitScript(noteMemories);
    await openDecide(page, LAB);
    /** @param {number} thousands */
    const after = async (thousands) => {
      // Collecting after each thousand, so that the figure is what is kept and not what is waiting to be freed.
      for (let done = 0; done < thousands; done++) {
        await flip(page, 1000);
        await devtools.send("HeapProfiler.collectGarbage");
      }
      const wasm = await wasmKilobytes(page);
      const [{ usedSize }, { nodes }] = [
        await devtools.send("Runtime.getHeapUsage"),
        await devtools.send("Memory.getDOMCounters"),
      ];
      return { wasm, heap: Math.round(usedSize / 1000), nodes };
    };
    // Both counts leave the switches in the same position.
    await flip(page, 2);
    return [await after(1), await after(9)];
  });
}
