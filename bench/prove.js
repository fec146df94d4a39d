// Times the exhaustive check, in milliseconds.
import { LAB, cli, inFreshPage } from "./site.js";
import { inTurns } from "./turns.js";
import { openDecide } from "./views.js";

/** @param {() => unknown} job */
async function timeOf(job) {
  const start = performance.now();
  await job();
  return performance.now() - start;
}

const natively = () => timeOf(() => cli("prove"));

const inBrowser = () =>
  inFreshPage({}, async (page) => {
    await openDecide(page, LAB);
    await page.getByText("Check every request").click();
    const start = await page.getByRole("button", { name: "Start the check" }).elementHandle();
    const hasResult = () => document.querySelector("main")?.textContent.includes("states, of which");
    return timeOf(async () => {
      await start?.dispatchEvent("click");
      await page.waitForFunction(hasResult, null, { polling: 50, timeout: 180_000 });
    });
  });

export async function exhaustiveChecks() {
  const [native, browser] = await inTurns(3, [natively, inBrowser], (check) => check());
  return { native, browser };
}
