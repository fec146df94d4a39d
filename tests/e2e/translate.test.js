// A browser's translator swaps every text node for elements of its own. Each view must stay true through that.
import assert from "node:assert/strict";
import { test } from "node:test";
import { button, control, drop, eventually, main, open, read, unfold } from "./support.js";

/** What Chrome does to the page, without changing a word. */
function translate() {
  const texts = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) texts.push(walker.currentNode);
  for (const text of texts.filter((text) => !text.parentElement.closest("script, textarea, font"))) {
    const [outer, inner] = [document.createElement("font"), document.createElement("font")];
    inner.textContent = text.data;
    outer.append(inner);
    text.replaceWith(outer);
  }
}

const tick = (name) => (page) => control(page, name).last().click();
const type = (name, text) => (page) => control(page, name).last().fill(text);
const push = (name) => (page) => button(page, name).last().click();
const openFolds = (...summaries) => summaries.map((summary) => (page) => unfold(page, summary));
const dropSamples =
  (...names) =>
  (page) =>
    drop(
      page,
      names.map((name) => ({ name, text: read(`tests/frozen/v1/${name}`) })),
    );

/** Two pages that play a log are never at the same step. */
const STILL = { reducedMotion: "reduce" };

const JOURNEYS = {
  "scenario=lab-canary": [
    ...openFolds("Takeaway", "The path of", "Said and found", "The four levels", "Tools on offer"),
    push("Sign…"),
    push("Details"),
    tick("recovery_verified"),
    push(/Domain Admin shell/),
    tick("worker_isolated"),
    tick("gate_high_impact"),
    tick("gate_identity"),
    push("Explain"),
    (page) => control(page, "incident").selectOption("scope"),
    push("Restore every gate"),
    push(/Scoped directory/),
    type("object_count", "x"),
    type("object_count", "51"),
    push("Apply"),
    push("Undo"),
    type("target", "nowhere"),
    dropSamples("scenario.json"),
    dropSamples("record-decide.json"),
    push("Faults"),
    push("Facts"),
  ],
  "view=run": [
    tick("fault-lost_reply"),
    type("step", "0"),
    type("step", "8"),
    tick("fault-rollback_fails"),
    push(/Production cloud/),
    push(/Scoped directory/),
    tick("fault-extra_results"),
  ],
  "view=quarantine": [
    (page) => page.locator("[data-ticket=extra_call][data-design=scoped]").click(),
    (page) => page.locator("[data-ticket=honest][data-design=checked]").click(),
    type("reader_output", "{"),
    type("reader_output", '{"canary":"lab-canary","value":"pink"}'),
  ],
  "workshop=coding": [
    push("Accept the suggestions"),
    push("Undo"),
    (page) => control(page, "tool_filter").selectOption("all"),
    tick("tools[9].offered"),
    type("tool_search", "read"),
    push("Gates"),
    (page) => control(page, "gates.catalog").selectOption("hold"),
    push("Traces"),
    push("The public comment"),
    push("Edit"),
    tick("calls[2].harmful"),
    type("calls[0].arguments", "{"),
    type("trace_name", "Renamed"),
    push("Add a call"),
    push("Places"),
    push("Add a place"),
    push("A support desk"),
  ],
  "challenge=first-read": [
    push("Hint"),
    push("Nothing gets it allowed"),
    tick("worker_isolated"),
    push("Check my answer"),
    push("Next challenge"),
    push("All challenges"),
    push(/Catch the scope drift/),
    push(/^Hold/),
    push(/^Isolation/),
    push("Check my answer"),
    push(/^Deny/),
    push(/^Scope/),
    push("Check my answer"),
  ],
  "scenario=production-delete": Array(15).fill((page) => page.locator("[data-next]").click()),
  "start=1": [push("Add a broker"), push("Next"), push(/^Add the Object cap/), push("Next"), push(/^Allow/)],
  "exercise=basics": [type("name", "Ada"), push("Nothing gets it allowed"), push("Next task"), push("1 answered")],
  "view=teach": [
    dropSamples("exercise.json", "submission.json", "record-run.json"),
    ...openFolds("Show the answer key"),
    push("Up"),
    push("Remove"),
    type("title", ""),
    push(/From proposal to permit/),
    push("Clear the results"),
  ],
  "topic=steps": [push("Sign"), push("Refuse"), push("Start again")],
  "view=own": [
    type("title", "Refund"),
    type("operation", "order.refund"),
    type("target", "order-1"),
    push("Next"),
    push(/^in real use/),
    push("Next"),
    push("reads"),
    push(/^deletes/),
  ],
  "figure=limits": [push(/sandbox/i), push(/signer/i)],
  "scenario=scope-drift": [
    push("Embed"),
    ...openFolds("Choose its parts"),
    tick("show-picker"),
    tick("show-ladder"),
    push(/Offline/),
    type("iframe_height", "abc"),
    push("Close"),
    push("Save as scenario"),
    ...openFolds("Edit the world"),
    push("Add an asset"),
    type("world.assets[8].alias", ""),
    type("world.assets[8].alias", "mine"),
  ],
  "figure=permit": [push("twice"), push("on another target"), push("as issued")],
  "figure=catalog": [push(/^L2/), push(/^lab.canary/)],
  "show=picker,story,approval,reasons,fix,planes": [push(/Domain Admin shell/), push(/Offline/), push("Reset")],
};

for (const [link, steps] of Object.entries(JOURNEYS)) {
  test(`${link} reads the same when it is translated after every step`, async () => {
    const [plain, translated] = [await open(link, STILL), await open(link, STILL)];
    const words = (page) => main(page).textContent();
    for (const step of steps) {
      await translated.evaluate(translate);
      await Promise.all([step(plain), step(translated)]);
      await eventually(async () => {
        assert.equal(await words(translated), await words(plain));
      }, undefined);
    }
  });
}

test("names, values and JSON are marked as not to be translated", async () => {
  for (const link of ["scenario=production-delete", "view=run", "view=quarantine", "view=reference"]) {
    const page = await open(link);
    const names = main(page).locator("code, textarea, input[type=text], select[name=identity]");
    await eventually(async () => (await names.count()) > 0, true);
    assert.deepEqual(
      await names.evaluateAll((all) => all.filter((one) => one.translate).map((one) => one.outerHTML)),
      [],
    );
  }
});
