// A trainee's progress, from one visit to the next.
import assert from "node:assert/strict";
import { test } from "node:test";
import { feedback } from "./locators.js";
import { PAGE, button, control, eventually, main, open, part, press, shows, valueOf, written } from "./support.js";
import { setGate } from "./workshop.js";

async function answer(page, ...choices) {
  for (const name of [...choices, "Check my answer"]) await press(page, name);
  await feedback(page).waitFor();
}

test("a solved challenge opens as it was left, until it is started afresh", async () => {
  const page = await open("challenge=catch-the-drift");
  await answer(page, /^Deny/, /^Scope/);
  await press(page, "All challenges");
  await press(page, /Catch the scope drift/);
  await shows(feedback(page), /Right/);
  await press(page, "Start it afresh");
  await feedback(page).waitFor({ state: "detached" });
  await press(page, "Undo");
  await shows(feedback(page), /Right/);
});

test("a challenge's policy is there when it is opened again", async () => {
  const page = await open("view=practice");
  const openIt = () =>
    button(page, /Build the policy/)
      .first()
      .click();
  await openIt();
  await press(page, "Gates");
  await setGate(page, "scope", "hold");
  await press(page, "Check my answer");
  await press(page, "All challenges");
  await written(page);
  await page.reload();
  await openIt();
  await press(page, "Gates");
  await valueOf(page, "gates.scope", "hold");
});

for (const way of ["Try it again", "Clear my progress"]) {
  test(`“${way}” gives a fresh try, in which a right answer clears the trip`, async () => {
    const page = await open("challenge=catch-the-drift");
    await answer(page, /^Allow/);
    await press(page, "All challenges");
    await shows(main(page), /These gates still trip you/);
    await press(page, way);
    if (way === "Clear my progress") await press(page, /Catch the scope drift/);
    await button(page, "Check my answer").waitFor();
    assert.equal(await feedback(page).count(), 0);
    await answer(page, /^Deny/, /^Scope/);
    await press(page, "All challenges");
    await shows(main(page), /Solved: 1 of \d+\. No gate is tripping you/);
  });
}

test("Start here offers to go on from where it was left", async () => {
  const page = await open("start=8");
  await page.locator(".guesses").getByRole("button").last().click();
  await press(page, "Next");
  await shows(part(page, "start-here"), /9 of \d+/);
  await written(page);
  await page.goto(`${PAGE}#view=practice`);
  await page.reload();
  await button(page, "Go on at step 9").waitFor();
  await press(page, "Start here");
  await press(page, "Go on from there");
  await eventually(() => page.url(), /start=9/);
});

test("a name is typed once for all parts, until it is someone else's turn", async () => {
  const page = await open("exercise=basics");
  await control(page, "name").fill("Ada");
  await page.goto(`${PAGE}#exercise=tools`);
  await valueOf(page, "name", "Ada");
  await page.getByText("Someone else's turn").click();
  await press(page, "Erase this work, and start again");
  await valueOf(page, "name", "");
});
