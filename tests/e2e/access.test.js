import assert from "node:assert/strict";
import { test } from "node:test";
import { VIEWS } from "./every-view.js";
import { dialog, eventually, hasVerdict, main, open, part, read, shows } from "./support.js";

// 683 by 384 is what a 1366 by 768 window becomes at 200% zoom.
const SCREENS = [
  { width: 1366, height: 768 },
  { width: 683, height: 384 },
  { width: 320, height: 568 },
];

for (const [link, reveal] of Object.entries(VIEWS)) {
  test(`${link.replace(/^own=[^&]*/, "own=…")} passes axe and fits, in light and dark, zoomed and at 320 px`, async () => {
    const page = await open(link, { reducedMotion: "reduce" });
    await reveal(page);
    await page.evaluate(read("node_modules/axe-core/axe.min.js"));
    for (const screen of SCREENS) {
      await page.setViewportSize(screen);
      for (const colorScheme of ["light", "dark"]) {
        await page.emulateMedia({ colorScheme });
        // A theme changes only colours.
        const runOnly = colorScheme === "dark" ? ["color-contrast", "link-in-text-block"] : undefined;
        const check = (runOnly) => window.axe.run({ resultTypes: ["violations"], runOnly });
        const { violations } = await page.evaluate(check, runOnly);
        assert.deepEqual(
          violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
          [],
          `${screen.width} ${colorScheme}`,
        );
      }
      const tooWide = () =>
        [document.documentElement, ...document.querySelectorAll("dialog[open]")].some(
          (box) => box.scrollWidth > box.clientWidth,
        );
      assert.equal(await page.evaluate(tooWide), false, `${screen.width}`);
    }
  });
}

/** Tabs to the control with this name or text, then presses a key. */
async function byKeyboard(page, name, key = "Enter") {
  const isFocused = (name) => {
    const focused = document.activeElement;
    return (
      focused.matches("a, button, input, select, textarea") &&
      (focused.name === name || focused.textContent.startsWith(name))
    );
  };
  for (let presses = 0; !(await page.evaluate(isFocused, name)); presses++) {
    assert.ok(presses < 150, `${name} cannot be reached`);
    await page.keyboard.press("Tab");
  }
  await page.keyboard.press(key);
}

test("every view can be used by keyboard alone", async () => {
  const page = await open();
  await byKeyboard(page, "recovery_verified", "Space");
  await hasVerdict(page, "hold");
  assert.equal(await page.evaluate(() => document.activeElement.name), "recovery_verified");
  await byKeyboard(page, "Apply");
  await hasVerdict(page, "allow");
  await byKeyboard(page, "gate_scope", "Space");
  await part(page, "weakened").waitFor();
  await byKeyboard(page, "Restore every gate");
  await eventually(() => part(page, "weakened").count(), 0);
  await byKeyboard(page, "Embed");
  await shows(dialog(page), /Preview/);
  await page.keyboard.press("Escape");
  await eventually(() => page.evaluate(() => document.activeElement.textContent), "Embed");

  await byKeyboard(page, "Faults");
  await byKeyboard(page, "fault-worker_lies", "Space");
  await shows(main(page), /Unverified/);
  await byKeyboard(page, "Planted text");
  await byKeyboard(page, "Stopped");
  await shows(main(page), /Poisoned target · Taint filter/);
  await byKeyboard(page, "Practice");
  for (const name of ["A nervous model", "Allow", "Check my answer"]) await byKeyboard(page, name);
  await shows(main(page), /✓ Right/);
  for (const name of ["Teach", "My own exercise", "Add this challenge"]) await byKeyboard(page, name);
  await shows(main(page), /1\. Let a read through/);
  for (const name of ["Reference", "See\u00a0it"]) await byKeyboard(page, name);
  await shows(main(page), /With the broker/);
});
