// Watches whether a page keeps drawing while it works. Times are in milliseconds.

/** @typedef {{ selector?: string, text?: string }} Sign An element, or words in `<main>`, that only the result has. */

/**
 * Drops files, which take these texts in turn, each repeated `copies` times. Returns the time until the sign is painted,
 * the longest that the page went without a frame, and how many steps a progress bar showed.
 * @param {import("playwright-core").Page} page @param {Sign} sign @param {string[]} texts
 */
export function dropAndWatch(page, sign, texts, { files = texts.length, copies = 1 } = {}) {
  return page.evaluate(
    async ({ sign: { selector = "main", text = "" }, texts, files, copies }) => {
      const isShown = () => Boolean(document.querySelector(selector)?.textContent.includes(text));
      if (isShown()) throw new Error(`The page shows "${text || selector}" before the drop.`);
      const dataTransfer = new DataTransfer();
      const blobs = texts.map((text) => new Blob([text]));
      for (let index = 0; index < files; index++) {
        dataTransfer.items.add(new File(Array(copies).fill(blobs[index % blobs.length]), `${index}.json`));
      }
      // The browser builds files in the background, which is not the page's time.
      await dataTransfer.files[files - 1].slice(-1).text();
      const start = performance.now();
      const steps = new Set();
      let [last, longest] = [start, 0];
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
      for (let isDone = false; !isDone; last = performance.now()) {
        if (last - start > 180_000) throw new Error(`The page never showed "${text || selector}".`);
        isDone = isShown();
        await new Promise(requestAnimationFrame);
        longest = Math.max(longest, performance.now() - last);
        steps.add(document.querySelector("progress")?.value);
      }
      return { time: last - start, longest, steps: steps.size - 1 };
    },
    { sign, texts, files, copies },
  );
}
