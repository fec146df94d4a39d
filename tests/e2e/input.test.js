import assert from "node:assert/strict";
import { test } from "node:test";
import { failure } from "./locators.js";
import {
  MARKUP,
  PAGE,
  asFile,
  blockStorage,
  button,
  cli,
  control,
  dialog,
  download,
  drop,
  eventually,
  hasMessage,
  hasVerdict,
  injectedImages,
  main,
  open,
  part,
  press,
  read,
  serveLab,
  shows,
} from "./support.js";

test("a half-typed number keeps its text and focus, and leaves no verdict to download", async () => {
  const page = await open("scenario=directory-inspection");
  const count = control(page, "object_count");
  const findings = () => Promise.all(["[data-status]", "[data-failure]"].map((one) => page.locator(one).count()));
  await count.fill("80");
  await eventually(findings, [16, 1]);
  await count.fill("");
  await hasMessage(page, "object_count", /A number is needed/);
  await count.pressSequentially("12x");
  await hasMessage(page, "object_count", /“12x” is not a whole number/);
  await hasVerdict(page, "none");
  assert.deepEqual(await count.evaluate((input) => [input.value, input === document.activeElement]), ["12x", true]);
  assert.ok(await button(page, "Download JSON").isDisabled());
  assert.deepEqual(await findings(), [0, 0]);
  await count.press("Backspace");
  await hasVerdict(page, "allow");
});

test("any text comes back exactly from a link, and stays text", async () => {
  const page = await open("scenario=lab-canary");
  await page.getByText("Rationale, arguments").click();
  await page.getByText("Clock, kill switch").click();
  const rationale = "你好 — café 🙂 a&b=c#d+e";
  const fields = ["operation", "target", "pre_state", "post_state", "evidence_goal", "claimed_effect", "recovery_ref"];
  for (const field of fields) await control(page, field).fill(MARKUP);
  await control(page, "rationale").fill(rationale);
  await press(page, "Copy link");
  const shared = await open(await control(page, "link").inputValue());
  await eventually(() => control(shared, "rationale").inputValue(), rationale);
  assert.equal(JSON.parse((await download(shared)).text).proposal.target, MARKUP);
  await press(shared, "Details");
  await eventually(async () => (await failure(shared, "scope").innerText()).includes(MARKUP), true);
  assert.equal(await injectedImages(shared).count(), 0);
});

test("a bad link names its cause, and never passes a default off as the shared state", async () => {
  const cases = [
    ["scenario=lab-canary&recovry=false", /“recovry” is not a known field/],
    ["scenario=lab-canary&minute=soon", /minute: “soon”/],
    ["view=rnu", /“rnu” is not a known view/],
    ["show=verdikt", /“verdikt” is not a known field or panel/],
    [read("tests/frozen/v1/link-custom-world.txt").trim().slice(0, -10), /cut short/],
  ];
  const verdicts = (page) => page.locator("[data-verdict]").count();
  const sound = await open("scenario=lab-canary");
  await eventually(() => verdicts(sound), 1);
  for (const [link, cause] of cases) {
    const page = await open(link);
    await shows(page.getByRole("alert"), cause);
    assert.equal(await verdicts(page), 0);
  }
});

test("a changed fragment takes effect, and a bad one keeps the state before it", async () => {
  const page = await open("scenario=lab-canary");
  await page.goto(`${PAGE}#scenario=scope-drift`);
  await hasVerdict(page, "deny");
  await page.goto(`${PAGE}#scenario=lab-canary&minute=x`);
  await shows(page.getByRole("alert"), /minute[^]*state from before/);
  assert.equal(await control(page, "target").inputValue(), "customer-backup");
});

test("a record opens by picker or drop, and a bad file changes nothing", async () => {
  const page = await open("scenario=scope-drift");
  const record = cli("decide", "lab-canary", "--set", "object_count=2");
  await control(page, "file").setInputFiles(asFile("record (1).JSON", `\ufeff${record.replaceAll("\n", "\r\n")}`));
  await shows(page.getByRole("alert"), /Verified/);
  assert.equal((await download(page)).text, record);

  const bad = [
    [record.replace('"hold"', '"allow"'), /Mismatch.*decision\.verdict/],
    [record.replace("{", '{"job":null,'), /“job” is given twice/],
    [record.replace(/"version": \d+/, '"version": 99'), /newer/],
    [" ".repeat(5_000_001), /5 MB/],
    [read("tests/frozen/v1/scenario.json").replace('"in_scope"', '"in_scpe"'), /world\.assets\[0\]\.in_scpe/],
  ];
  for (const [text, cause] of bad) {
    await drop(page, [{ name: "file.json", text }]);
    await shows(page.getByRole("alert"), cause);
    assert.equal(await control(page, "object_count").inputValue(), "2");
  }
  await drop(page, [{ name: "run.json", text: read("tests/frozen/v1/record-run.json") }]);
  await shows(page.locator("[data-outcome]"), "Ambiguous");
});

test("it works without storage, crypto.subtle or a clipboard", async () => {
  const init = `(${blockStorage})(); delete Crypto.prototype.subtle; delete Navigator.prototype.clipboard;`;
  const page = await open("scenario=lab-canary", { init });
  assert.equal((await download(page)).text, cli("decide", "lab-canary"));
  await press(page, "Copy link");
  await shows(dialog(page), /copy it by hand/);
  await shows(main(await open("view=practice&exercise=basics", { init })), /blocks its storage/);
});

test("under a path on a static host, links and snippets keep the path", async () => {
  const home = await serveLab();
  const page = await open(`${home}index.html#scenario=scope-drift`, {
    permissions: ["clipboard-read", "clipboard-write"],
  });
  await press(page, "Copy link");
  await eventually(() => page.evaluate(() => navigator.clipboard.readText()), `${home}index.html#scenario=scope-drift`);
  await press(page, "Close");
  await press(page, "Embed");
  await eventually(
    async () => (await control(page, "element_snippet").inputValue()).startsWith(`<script src="${home}embed.js">`),
    true,
  );
  assert.deepEqual(page.requests, [`${home}index.html`]);
});

test("without JavaScript or WebAssembly there is a plain message", async () => {
  await shows(
    part(await open("scenario=lab-canary", { javaScriptEnabled: false, mayLog: true }), "loading"),
    /needs JavaScript/,
  );
  await shows(
    main(await open("scenario=lab-canary", { init: "delete window.WebAssembly", mayLog: true })),
    /could not start/,
  );
});
