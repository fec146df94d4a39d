// Watches whether a page keeps drawing while it works. Times are in milliseconds.

/**
 * Drops a file of this text, repeated. Returns the time until the selector matches and is painted, the longest that the
 * page went without a frame, and how many steps a progress bar showed.
 * @param {import("playwright-core").Page} page @param {string} selector @param {string} text
 */
export function dropAndWatch(page, selector, text, copies = 1) {
  return page.evaluate(
    async ({ selector, text, copies }) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File(Array(copies).fill(new Blob([text])), "file.json"));
      await dataTransfer.files[0].slice(-1).text();
      const start = performance.now();
      const steps = new Set();
      let [last, longest] = [start, 0];
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
      for (let isDone = false; !isDone; last = performance.now()) {
        isDone = Boolean(document.querySelector(selector));
        await new Promise(requestAnimationFrame);
        longest = Math.max(longest, performance.now() - last);
        steps.add(document.querySelector("progress")?.value);
      }
      return { time: last - start, longest, steps: steps.size - 1 };
    },
    { selector, text, copies },
  );
}
