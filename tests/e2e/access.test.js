import assert from "node:assert/strict";
import { test } from "node:test";
import { control, dialog, drop, eventually, hasVerdict, main, open, part, press, read, shows } from "./support.js";

/** Opens every fold, and waits for the frame that draws what is in them. */
async function unfoldAll(page) {
  await page.getByRole("region").first().waitFor();
  await page.locator("details:not([open])").evaluateAll(async (closed) => {
    const opened = (one) =>
      new Promise((toggled) => {
        one.addEventListener("toggle", toggled);
        one.open = true;
      });
    await Promise.all(closed.map(opened));
    await new Promise(requestAnimationFrame);
  });
}

/** Each view, and what to do so that its hidden parts show. */
const VIEWS = {
  "scenario=lab-canary&recovery_verified=false": unfoldAll,
  "scenario=production-delete": (page) => press(page, "Explain"),
  "scenario=scope-drift": (page) => control(page, "object_count").fill("x"),
  "scenario=offline-review": (page) => press(page, "Embed").then(() => part(page, "preview").waitFor()),
  "scenario=domain-admin-shell": async (page) => {
    await press(page, "Save as scenario");
    await page.getByText("Edit the world").click();
    await press(page, "Add a contract");
    await control(page, "world.contracts[9].version").fill("-1");
  },
  "scenario=production-delete&without=high_impact&incident=identity": (page) =>
    page.locator("[data-side=weakened]").waitFor(),
  "view=run&scenario=scope-drift&without=scope": unfoldAll,
  "view=run&fault=rollback_fails": unfoldAll,
  "view=quarantine": unfoldAll,
  "view=workshop": unfoldAll,
  "workshop=assessment&section=places": (page) => press(page, "Add a place"),
  "workshop=coding&section=gates": (page) => control(page, "gates.scope").selectOption("deny"),
  "workshop=support&section=traces": unfoldAll,
  "workshop=coding&trace=7": (page) => press(page, "Edit"),
  "workshop=coding&section=files": unfoldAll,
  "workshop=coding&section=draft": unfoldAll,
  "workshop=support&section=paths": (page) => page.locator("[data-path]").first().click(),
  "view=practice": unfoldAll,
  "start=1": (page) => part(page, "start-here").waitFor(),
  "start=13": (page) => press(page, /Send it again/),
  "start=14": (page) => part(page, "recap").waitFor(),
  "show=stage": (page) => press(page, "The permit's terms"),
  "view=practice&challenge=everything-at-once": async (page) => {
    await press(page, "Sign…");
    await press(page, "Nothing gets it allowed");
  },
  "view=practice&challenge=stale-signature": (page) => press(page, /^Hold/),
  "view=practice&exercise=basics": (page) => control(page, "name").fill("A"),
  "exercise=broker-records": unfoldAll,
  "exercise=broker-records&task=6": unfoldAll,
  "scenario=scope-drift&present=true": (page) => press(page, "Reveal"),
  "exercise=basics&present=true": (page) => part(page, "slide").waitFor(),
  "view=teach": async (page) => {
    const sample = (name) => ({ name, text: read(`tests/frozen/v1/${name}`) });
    await drop(page, [sample("exercise.json")]);
    await drop(page, ["submission.json", "record-run.json", "edits.txt"].map(sample));
    await shows(main(page), /Most-missed/);
    await unfoldAll(page);
  },
  "view=reference": unfoldAll,
  "show=picker,gates,approval,verdict,ladder,reasons": unfoldAll,
};

// 683 by 384 is what a 1366 by 768 window becomes at 200% zoom.
const SCREENS = [
  { width: 1366, height: 768 },
  { width: 683, height: 384 },
  { width: 320, height: 568 },
];

for (const [link, reveal] of Object.entries(VIEWS)) {
  test(`${link} passes axe and fits, in light and dark, zoomed and at 320 px`, async () => {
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
