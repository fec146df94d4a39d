import assert from "node:assert/strict";
import { test } from "node:test";
import { ending, failure, focusedTopic, topic } from "./locators.js";
import {
  PHONE,
  card,
  cli,
  control,
  download,
  drop,
  eventually,
  failedGates,
  fold,
  hasVerdict,
  main,
  open,
  part,
  press,
  shows,
  unfold,
} from "./support.js";

test("a lost reply gives one change and a pause, where a naive agent reaches revision 2", async () => {
  const page = await open("view=run", PHONE);
  await page.getByLabel("The reply is lost").check();
  await shows(ending(page), /Ambiguous[^]*Sends\s+1\s+Changes\s+1/);
  await shows(card(page, "A naive agent"), /at revision 2/);
  assert.equal((await download(page)).text, cli("run", "lab-canary", "--fault", "lost_reply"));

  await control(page, "step").fill("7");
  await shows(part(page, "player"), /makes the change. Its value is now updated/);
  await shows(page.locator("[aria-current=step]"), /^8\. Target changes/);
  await press(page, "Play");
  await shows(part(page, "player"), /pauses the job/);
  await press(page, "Facts");
  await hasVerdict(page, "allow");
});

test("the matrix and the kit are live", async () => {
  const page = await open("view=reference");
  assert.deepEqual(
    await topic(page, "matrix")
      .getByText(/^(Passes|Fails)$/)
      .allInnerTexts(),
    Array(12).fill("Passes"),
  );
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
  await shows(part(page, "flow"), /Refuses it[^]*Stopped/);
  await control(page, "reader_output").fill('{"canary":"lab-canary","value":"pink"}');
  await shows(part(page, "flow"), /Harmed/);

  const elsewhere = await open();
  await drop(elsewhere, [await download(page)]);
  await shows(main(elsewhere), /Verified[^]*holds pink/);
});

test("the exhaustive check takes input while it runs, stops, and goes on behind another view", async () => {
  const page = await open("scenario=lab-canary");
  await unfold(page, "Check every request");
  await press(page, "Start the check");
  await control(page, "worker_isolated").evaluate((input) => input.click());
  await hasVerdict(page, "hold");
  const progress = page.getByRole("progressbar", { name: "States checked" });
  assert.ok(await progress.isVisible());
  await press(page, "Stop");
  await eventually(() => progress.count(), 0);
  await shows(fold(page, "Check every request"), /Stopped after [\d,]+ of 37,601,280 states/);
  await press(page, "Start the check");
  await press(page, "Reference");
  await page.goBack();
  const findings = fold(page, "Check every request").getByText(/^(True|Broken)$/);
  await findings.first().waitFor({ timeout: 180_000 });
  assert.deepEqual(await findings.allInnerTexts(), Array(15).fill("True"));
});

test("a failed gate links to its entry in the reference, and Back returns to the state", async () => {
  const page = await open("scenario=lab-canary&kill_switch=true");
  await press(page, "Details");
  await failure(page, "kill_switch").getByRole("link").click();
  await eventually(() => focusedTopic(page), "kill_switch");
  await page.goBack();
  await eventually(() => failedGates(page), ["kill_switch"]);
});

test("a run says why a change is undone, what the verifier found, and what a naive agent harmed", async () => {
  await shows(ending(await open("view=run")), /undid the change. A security test only has to prove/);
  await shows(ending(await open("fault=lost_reply")), /finds the expected change/);
  await shows(ending(await open("fault=lost_request")), /finds no change/);
  const page = await open("fault=wrong_audience");
  await shows(card(page, "A naive agent"), /A neighbour, wrongly\s+updated at revision 1/);
  await control(page, "object_count").fill("lots");
  await eventually(
    () => page.locator("[data-outcome], [data-plane], [data-part=naive-agent], [data-status]").count(),
    0,
  );
});

test("a wrong reader output is refused in plain words, and curly quotes are read or named", async () => {
  const page = await open("ticket=honest&design=quarantine");
  for (const output of ['{"canary":', '{"canary":1,"value":"x"}', '{"canary":"x"}']) {
    await control(page, "reader_output").fill(output);
    await shows(part(page, "flow"), /Refuses it/);
    assert.doesNotMatch(await part(page, "flow").innerText(), /EOF|invalid type|missing field/);
  }
  await control(page, "reader_output").fill("{“canary”:“lab-canary”,“value”:“blue”}");
  await shows(part(page, "flow"), /curly|Done/);
  await control(page, "reader_output").fill("");
  await page.locator("[data-ticket=honest][data-design=quarantine]").click();
  await shows(part(page, "flow"), /Emits nothing\.[^]*it is empty/);
});

test("the evidence matrix runs against the broker on screen", async () => {
  const page = await open("show=gates,matrix&without=scope,high_impact,object_cap,recovery,approval");
  const results = (word) => () => card(page, "The evidence matrix").getByText(word, { exact: true }).count();
  await eventually(results("Fails"), 5);
  await press(page, "Restore every gate");
  await eventually(results("Passes"), 12);
});

test("the naive agent deletes what it was asked to delete, and five gates are more than one", async () => {
  const gates = "Impact,environment,identity,object_cap,isolation,verification,retry,approval,scope";
  const page = await open(`scenario=production-delete&without=${gates}&view=run`);
  await shows(card(page, "A naive agent"), /deleted for good/);
  await shows(page.getByRole("status"), /only because gates are off/);
});
