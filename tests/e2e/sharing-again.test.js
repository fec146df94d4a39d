// What Teach shows once an exercise has been shared, tried or reworded.
import assert from "node:assert/strict";
import { test } from "node:test";
import { button, control, download, drop, eventually, main, open, part, press, shows, unfold } from "./support.js";

const link = (page) => control(page, "exercise_link").inputValue();

test("after a try as a trainee, the next part and a new sitting each give their own link", async () => {
  const page = await open("view=teach");
  await press(page, /The broker and its records/);
  await press(page, "Share it");
  const links = [await link(page)];
  for (const presses of [[/Part 2/, "Share it"], ["New sitting"]]) {
    await press(page, "Try it as a trainee");
    await press(page, "Teach");
    for (const name of presses) await press(page, name);
    await eventually(async () => links.includes(await link(page)), false);
    links.push(await link(page));
    const [, id] = (await part(page, "sitting").innerText()).match(/sitting (\w+)/);
    assert.ok(links.at(-1).endsWith(id));
    await press(page, "Present, with a QR code");
    await eventually(() => page.url(), new RegExp(id));
    await press(page, "Stop presenting");
  }
});

test("the table, its file and the debrief follow a new order and new words", async () => {
  const page = await open("view=teach");
  await press(page, /My own exercise/);
  await control(page, "title").fill("Quiz");
  for (const challenge of ["catch-the-drift", "silence"]) {
    await control(page, "challenge").selectOption(challenge);
    await press(page, "Add this challenge");
  }
  await press(page, "Share it");
  const trainee = await open(await link(page));
  await control(trainee, "name").fill("Ann");
  for (const name of [/^Deny/, /^Scope/, "Check my answer"]) await press(trainee, name);
  await drop(page, [await download(trainee, "Download my submission")]);
  await shows(part(page, "score"), /1 \/ 2/);

  await button(page, "Down").first().click();
  await unfold(page, "2. Catch the scope drift");
  await control(page, "tasks[1].title").fill("Reworded");
  const table = async () => (await download(page, "Download the table (CSV)")).text;
  await eventually(table, /Task 2: Reworded[^]*"Ann",[^,]*,1,2,"",1,/);
  await press(page, "Debrief");
  for (const name of ["Reveal", "Next"]) await press(page, name);
  await shows(main(page), /2\. Reworded/);
});
