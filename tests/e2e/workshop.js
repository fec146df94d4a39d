// What the tests of the workshop share.
import { card, control, eventually, group, press } from "./support.js";

const NO_SCORE = { done: 0, blocked: 0, signatures: 0, stopped: 0, asked: 0, harmed: 0 };
export const TOTALS = Object.keys(NO_SCORE);

/** Waits for this score. What it leaves out must be 0. */
export const hasScore = (page, score) =>
  eventually(
    () =>
      page
        .locator("[data-total]")
        .evaluateAll((counts) =>
          Object.fromEntries(counts.map((one) => [one.dataset.total, parseInt(one.textContent.replace(",", ""))])),
        ),
    { ...NO_SCORE, ...score },
  );

export const row = (page, name) => page.locator(`[data-tool="${name}"]`);
export const calls = (page) => page.locator("[data-call]");
export const setGate = (page, gate, position) => control(page, `gates.${gate}`).selectOption(position);
export const toSection = (page, name) => press(group(page, "Parts of the workshop"), name);

export async function openTrace(page, name) {
  await toSection(page, "Traces");
  await press(card(page, "Traces"), name);
}

export const jsonFile = (name, value) => ({ name, text: JSON.stringify(value) });
export const workshopFile = (keys) =>
  jsonFile("workshop.json", { format: "execution-broker-lab/workshop", version: 1, ...keys });
