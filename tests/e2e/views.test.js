import assert from "node:assert/strict";
import { test } from "node:test";
import {
  PHONE,
  cli,
  control,
  download,
  drop,
  eventually,
  failedGates,
  hasVerdict,
  open,
  press,
  shows,
} from "./support.js";

test("a lost reply gives one change and a pause, where a naive agent reaches revision 2", async () => {
  const page = await open("view=run", PHONE);
  await page.getByLabel("The reply is lost").check();
  await shows(page.locator(".card", { hasText: "With the broker" }), /Ambiguous[^]*Sends\s+1\s+Changes\s+1/);
  await shows(page.locator(".card", { hasText: "A naive agent" }), /at revision 2/);
  assert.equal((await download(page)).text, cli("run", "lab-canary", "--fault", "lost_reply"));

  await press(page, "First");
  for (let step = 0; step < 7; step++) await press(page, "Step");
  await shows(page.locator(".player"), /Step 8 of 15.*updated at revision 1/);
  await press(page, "Play");
  await shows(page.locator(".player"), /Step 10 of 15[^]*pauses the job/);
  await press(page, "Decide");
  await hasVerdict(page, "allow");
});

test("stepping up ends at the upgrade limit and at L3, and the matrix and the kit are live", async () => {
  const page = await open("view=run");
  for (let step = 0; step < 7; step++) await press(page, /Next step/);
  await shows(page.locator(".card", { hasText: "Stepping up" }), /Allow L0[^]*Allow L1[^]*Deny L2.*3 times[^]*Deny L3/);
  assert.equal((await download(page, "Download its record")).text, cli("decide", "offline-review"));
  assert.deepEqual(await page.locator(".tile .badge").allInnerTexts(), Array(12).fill("Passes"));
  assert.equal((await download(page, "Policy contract (JSON)")).text, cli("contract"));
  assert.equal((await download(page, "Blank worksheet (CSV)")).text, cli("worksheet"));
  await page.getByRole("link", { name: "Open the state" }).nth(1).click();
  await eventually(() => failedGates(page), ["approval"]);
});

test("each quarantine cell shows its result, and the reader's output can be edited", async () => {
  const page = await open("view=quarantine", PHONE);
  const results = await page
    .locator("[data-ticket]")
    .evaluateAll((cells) => cells.map((cell) => cell.dataset.result[0]).join(""));
  assert.equal(results, ["dddd", "hddd", "hhdd", "hshs", "hhhh"].join(""));
  await page.locator("[data-ticket=honest][data-design=checked]").tap();
  await control(page, "reader_output").fill('{"canary":"lab-canary","value":"blue","also":"x"}');
  await shows(page.locator(".flow"), /Refuses it[^]*Stopped/);
  await control(page, "reader_output").fill('{"canary":"lab-canary","value":"pink"}');
  await shows(page.locator(".flow"), /Harmed/);

  const elsewhere = await open();
  await drop(elsewhere, [await download(page)]);
  await shows(elsewhere.locator("main"), /Verified[^]*holds pink/);
});

test("the exhaustive check takes input while it runs, stops, and maps what each gate buys", async () => {
  const page = await open("scenario=lab-canary");
  await press(page, "Check every request");
  await control(page, "worker_isolated").evaluate((input) => input.click());
  await hasVerdict(page, "hold");
  await press(page, "Stop");
  await eventually(() => page.locator("progress").count(), 0);
  await press(page, "Check every request");
  await page.locator(".prove .tiles").waitFor({ timeout: 180_000 });
  assert.deepEqual(await page.locator(".prove .badge").allInnerTexts(), Array(7).fill("True"));
  assert.equal(await page.locator(".prove a").count(), 16);
  await page.locator(".prove").getByRole("link", { name: "Recovery" }).click();
  await eventually(() => failedGates(page), ["recovery"]);
});

test("a failed gate links to its entry in the reference, and Back returns to the state", async () => {
  const page = await open("scenario=lab-canary&kill_switch=true");
  await page.locator("[data-gate=kill_switch] a").click();
  await eventually(() => page.evaluate(() => document.activeElement.id), "topic-kill_switch");
  await page.goBack();
  await eventually(() => failedGates(page), ["kill_switch"]);
});
