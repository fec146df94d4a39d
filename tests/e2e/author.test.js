import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  MARKUP,
  button,
  cli,
  control,
  dialog,
  download,
  drop,
  eventually,
  folder,
  hasMessage,
  hasVerdict,
  injectedImages,
  open,
  part,
  press,
  read,
  serve,
  shows,
  unfold,
} from "./support.js";

test("an author with no tools saves the lab, publishes it, and pastes both snippets", async () => {
  const page = await open(`scenario=lab-canary&named_canary=false&rationale=${encodeURIComponent(MARKUP)}`);
  await press(page, "Embed");
  await shows(dialog(page), /useless to others/);
  await unfold(page, "Choose its parts");
  await control(page, "show-rationale").check();
  await hasVerdict(dialog(page), "hold");

  const site = {};
  for (const name of ["Save the embed script", "Save this lab"]) {
    const [file] = await Promise.all([page.waitForEvent("download"), press(dialog(page), name)]);
    site[`/lab/${file.suggestedFilename()}`] = Buffer.concat(await (await file.createReadStream()).toArray());
  }
  assert.equal(site["/lab/embed.js"].toString(), read("dist/embed.js"));
  const origin = await serve(site);
  await control(page, "published_at").fill(`${origin}/lab/`);
  await eventually(() => control(page, "iframe_snippet").inputValue(), /127\.0\.0\.1/);
  site["/"] =
    `<link rel="icon" href="data:,">${await control(page, "element_snippet").inputValue()}${await control(page, "iframe_snippet").inputValue()}`;

  // The browser logs that figure.html is missing.
  const article = await open(`${origin}/`, { mayLog: true });
  for (const frame of [article.frameLocator("broker-lab iframe"), article.frameLocator("iframe[height]")]) {
    await hasVerdict(frame, "hold");
    await eventually(() => control(frame, "rationale").inputValue(), MARKUP);
  }
  assert.equal(await injectedImages(article).count(), 0);

  await control(page, "published_at").fill("https://example.org/labs/broker.html");
  await eventually(
    () => control(page, "element_snippet").inputValue(),
    /src="https:\/\/example\.org\/labs\/broker\.html"/,
  );
  await control(page, "published_at").fill("example.org/labs");
  await eventually(
    () => control(page, "element_snippet").inputValue(),
    /^<script src="https:\/\/example\.org\/labs\/embed\.js">/,
  );
  assert.doesNotMatch(await dialog(page).innerText(), /useless to others/);

  for (const path of ["/lab/", "lab", "./lab", "index.html"]) {
    await control(page, "published_at").fill("");
    await eventually(async () => /whole web address/.test(await dialog(page).innerText()), false);
    await control(page, "published_at").fill(path);
    await shows(dialog(page), /useless to others[^]*whole web address/);
  }
});

test("a scenario with its own world is edited in the page, and travels as a file, a link and an embed", async () => {
  const page = await open("scenario=scope-drift");
  await press(page, "Save as scenario");
  for (const name of ["title", "story", "try", "takeaway"]) await control(page, name).fill(MARKUP);
  await page.getByText("Edit the world").click();
  await unfold(dialog(page), "customer-backup");
  await control(page, "world.assets[4].alias").fill(" Prod-East");
  await hasMessage(page, "world.assets[4].alias", /collides|same name|already/i);
  assert.ok(await button(page, "Use it in the lab").isDisabled());
  await control(page, "world.assets[4].alias").fill("customer-backup");
  await control(page, "world.assets[4].in_scope").check();
  await press(page, "Add an identity");
  await control(page, "world.identities[6].name").fill(MARKUP);

  // Neither closing the form nor a refused file loses what was typed.
  await press(page, "Close");
  await drop(page, [{ name: "broken.json", text: "{" }]);
  await shows(page.getByRole("alert"), /not JSON/);
  await press(page, "Save as scenario");
  const file = join(folder(), "mine.json");
  writeFileSync(file, (await download(page, "Download the file")).text);
  await press(page, "Use it in the lab");
  await hasVerdict(page, "allow");
  await shows(part(page, "story"), /<img src=x[^]*Custom world[^]*wrong effect is believed/);
  assert.equal(await injectedImages(page).count(), 0);

  const record = await download(page);
  assert.equal(record.text, cli("decide", file));
  assert.equal((await download(await open(page.url()))).text, record.text);
  await hasVerdict(await open(`${page.url()}&show=verdict`), "allow");
  const elsewhere = await open();
  await drop(elsewhere, [record]);
  await shows(elsewhere.getByRole("alert"), /Verified/);
});

test("a link from 2,000 characters gets a warning", async () => {
  const page = await open(`rationale=${"%C3%A9".repeat(330)}`);
  await press(page, "Copy link");
  await shows(dialog(page), /From 2,000/);
});

test("the snippets hold what the preview shows, at its height", async () => {
  const page = await open("scenario=lab-canary");
  await press(page, "Embed");
  await unfold(page, "Choose its parts");
  await control(page, "show-run").check();
  await page.getByLabel("The reply is lost").check();
  await eventually(() => control(page, "element_snippet").inputValue(), /set="fault=lost_reply"/);
  await eventually(() => control(page, "iframe_snippet").inputValue(), /height="\d{4}"/);
});
