// Opens a view, in the lab or in the baseline. Each waits for a control of its own, because a baseline may load a
// view's code only when it is asked for, and that must not be timed as part of the work that follows.
import { dropAndWatch } from "./frames.js";
import { origin, read } from "./site.js";

/** @param {string} fragment @param {string} controlName */
const opener =
  (fragment, controlName) =>
  /** @param {import("playwright-core").Page} page @param {string} path */
  async (page, path) => {
    await page.goto(`${origin}${path}#${fragment}`);
    await page.locator(`[name=${controlName}]`).waitFor({ state: "attached" });
    // The view's first paint is not part of that work either.
    await page.evaluate(() => new Promise((painted) => requestAnimationFrame(() => setTimeout(painted))));
  };

export const openDecide = opener("scenario=lab-canary", "recovery_verified");
export const openPractice = opener("view=practice", "exercise_file");
export const openOwnWorkshop = opener("workshop=own", "import");
const openTeach = opener("view=teach", "codes");

/** Teach, with the sample exercise in its builder. @param {import("playwright-core").Page} page @param {string} path */
export async function openBuilder(page, path) {
  await openTeach(page, path);
  await dropAndWatch(page, { selector: "[name=instructions]" }, [read("tests/frozen/v1/exercise.json").toString()]);
}
