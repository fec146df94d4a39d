import assert from "node:assert/strict";
import { test } from "node:test";
import { openTask } from "./locators.js";
import { PHONE, drop, open, part, read, shows } from "./support.js";

test("a long word wraps, and a story keeps its paragraphs", async () => {
  const page = await open("scenario=lab-canary", PHONE);
  const word = "W".repeat(54);
  const scenario = { ...JSON.parse(read("tests/frozen/v1/scenario.json")), title: word, story: "One.\n\nTwo." };
  const exercise = JSON.parse(read("tests/frozen/v1/exercise.json"));
  exercise.title = exercise.tasks[0].title = word;
  exercise.tasks[0].prompt = "One.\n\nTwo.";
  for (const file of [scenario, exercise]) {
    await drop(page, [{ name: `${word}.json`, text: JSON.stringify(file) }]);
    await shows(file === scenario ? part(page, "story") : openTask(page), /One\.\n\nTwo\./);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
  }
});

test("both ways to a dark page give the same colours", async () => {
  const colours = async (link, colorScheme) =>
    (await open(link, { colorScheme })).evaluate(() =>
      [...document.querySelectorAll("body, main *")].map((one) => {
        const { color, backgroundColor, borderColor } = getComputedStyle(one);
        return [color, backgroundColor, borderColor].join();
      }),
    );
  const dark = await colours("named_canary=false", "dark");
  assert.deepEqual(await colours("named_canary=false&theme=dark", "light"), dark);
  assert.notDeepEqual(await colours("named_canary=false&theme=light", "dark"), dark);
});
