// The parts of the lab that several test files look for.
import { button, group, part } from "./support.js";

export const scenarioButtons = (page) => group(page, "Scenario").locator("[aria-pressed]");
export const failure = (page, gate) => page.locator(`[data-failure=${gate}]`);

/** The card that says how a run ended with the broker. */
export const ending = (page) => page.getByRole("region").filter({ has: page.locator("[data-outcome]") });

export const topic = (page, id) => page.locator(`[data-topic=${id}]`);
export const focusedTopic = (page) => page.evaluate(() => document.activeElement.dataset.topic);

/** A task's card is named by its title, so it is known by the button that every task has. */
export const openTask = (page) => page.getByRole("region").filter({ hasText: "Check my answer" });
export const feedback = (page) => part(page, "feedback");

export const tasksInBuilder = (page) => button(page, "Up").count();
export const scoreTable = (page) => group(page, "People by tasks");
export const marks = (scope) => button(scope, /^(✓ right|✕ wrong)$/);
export const personRows = (page) => page.getByRole("row").filter({ has: part(page, "score") });
export const fileRows = (page) => part(page, "results").locator("[data-result]");
