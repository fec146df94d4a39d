import assert from "node:assert/strict";
import { test } from "node:test";
import { COMPOSED } from "./composed.js";
import {
  SCRIPT,
  article,
  cli,
  control,
  eventually,
  exchangeMessages,
  figure,
  frameOf,
  group,
  hasItsHeight,
  hasVerdict,
  part,
  press,
  read,
  shows,
} from "./support.js";

const heightOf = async (page, id) => (await page.locator(`#${id}`).boundingBox()).height;

for (const width of [680, 375]) {
  test(`six composed figures fit at ${width} px`, async () => {
    const page = await article(COMPOSED, {
      viewport: { width, height: 800 },
    });
    const expected = {
      ladder: /L1 bounded read\s*this request/,
      switch: /Recovery is verified[^]*Allow/,
      card: /approval is void/,
      picker: /Domain Admin shell/,
      incident: /12 deleted/,
      plain: /Deny/,
    };
    for (const [id, words] of Object.entries(expected)) {
      await page.locator(`#${id}`).scrollIntoViewIfNeeded();
      await shows(part(figure(page, id), "figure"), words);
      const overflow = (root) => [root.scrollWidth > innerWidth, root.scrollHeight > innerHeight];
      await eventually(() => figure(page, id).locator("html").evaluate(overflow), [false, false]);
    }
    assert.equal(
      await group(figure(page, "picker"), "Scenario").getByRole("button").count(),
      cli("scenarios").trim().split("\n").length,
    );
    for (const selector of ["[data-verdict]", "input"]) {
      const countIn = (id) => figure(page, id).locator(selector).count();
      assert.deepEqual([await countIn("switch"), await countIn("ladder")], [1, 0], selector);
    }
    await control(figure(page, "plain"), "target_in_scope").check();
    await hasVerdict(figure(page, "plain"), "allow");
    assert.ok(
      await figure(page, "plain")
        .getByRole("status")
        .evaluate((verdict) => verdict.getBoundingClientRect().bottom + scrollY <= 360),
    );
  });
}

test("the height holds still, grows, and shrinks back", async () => {
  const page = await article(`${SCRIPT}<broker-lab id="a" show="verdict,record"></broker-lab>`);
  await hasItsHeight(figure(page, "a"));
  const closed = await heightOf(page, "a");
  // A height that fed on itself would grow with each exchange.
  for (let round = 0; round < 5; round++) await exchangeMessages(frameOf(page, "a"));
  assert.equal(await heightOf(page, "a"), closed);
  await figure(page, "a").getByText("Show the record").click();
  await eventually(async () => (await heightOf(page, "a")) > closed + 300, true);
  await figure(page, "a").getByText("Show the record").click();
  await eventually(() => heightOf(page, "a"), closed);
});

const TWO =
  '<broker-lab id="a" show="worker_isolated"></broker-lab><broker-lab id="b" show="worker_isolated">No script</broker-lab>';
for (const [order, html] of [
  ["before", SCRIPT + TWO],
  ["after", TWO + SCRIPT + SCRIPT],
]) {
  test(`two labs are independent, with the script ${order} the elements`, async () => {
    const page = await article(html);
    await control(figure(page, "a"), "worker_isolated").uncheck();
    await hasVerdict(figure(page, "a"), "hold");
    await hasVerdict(figure(page, "b"), "allow");
    assert.doesNotMatch(await page.locator("body").innerText(), /No script/);
  });
}

test("attributes steer the lab, it fires its record, and the host's own state is untouched", async () => {
  const listen = "<script>addEventListener('decision', (event) => (window.record = event.detail))</script>";
  const lab = '<broker-lab id="a" scenario="lab-canary" set="named_canary=false" show="worker_isolated"></broker-lab>';
  const page = await article(
    `${listen}${SCRIPT}<div style="height:300px"></div><input id="own">${lab}<div style="height:3000px"></div>`,
  );
  await eventually(
    () => page.evaluate(() => window.record),
    JSON.parse(cli("decide", "lab-canary", "--set", "named_canary=false")),
  );
  await page.focus("#own");
  await page.evaluate(() => scrollTo(0, 200));
  const host = () => page.evaluate(() => [history.length, location.hash, document.activeElement.id, scrollY]);
  const before = await host();

  for (let edit = 0; edit < 21; edit++)
    await control(figure(page, "a"), "worker_isolated").evaluate((input) => input.click());
  await eventually(
    () => page.evaluate(() => window.record.input.edits),
    ["worker_isolated=false", "named_canary=false"],
  );
  await page.locator("#a").evaluate((element) => {
    element.setAttribute("scenario", "scope-drift");
    element.setAttribute("theme", "dark");
    element.removeAttribute("set");
  });
  await hasVerdict(figure(page, "a"), "deny");
  await eventually(() => figure(page, "a").locator("html").getAttribute("data-theme"), "dark");
  await page.locator("#a").evaluate((element) => {
    element.setAttribute("scenario", "offline-review");
    element.setAttribute("scenario", "scope-drift");
  });
  await exchangeMessages(frameOf(page, "a"));
  await hasVerdict(figure(page, "a"), "deny");
  assert.deepEqual(await host(), before);
});

test("Reset returns to what the author set, and the link holds the reader's state", async () => {
  const page = await article(`${SCRIPT}<broker-lab id="a" set="named_canary=false" show="named_canary"></broker-lab>`);
  const lab = figure(page, "a");
  await control(lab, "named_canary").check();
  await hasVerdict(lab, "allow");
  await press(lab, "Reset");
  await hasVerdict(lab, "hold");
  await eventually(
    () => lab.getByRole("link", { name: "Open the full lab" }).getAttribute("href"),
    /\/labs\/broker\/index\.html#scenario=lab-canary&named_canary=false$/,
  );
});

test("each side ignores messages from any other window", async () => {
  const page = await article(`${SCRIPT}<broker-lab id="a" show="verdict"></broker-lab>`);
  await hasVerdict(figure(page, "a"), "allow");
  const [frame, lab] = [frameOf(page, "a"), figure(page, "a").locator("body")];
  const height = { type: "broker-lab:height", value: 9999 };
  const link = "broker-lab:open#scenario=scope-drift&show=verdict";
  await hasItsHeight(figure(page, "a"));
  await page.evaluate((height) => postMessage(height, "*"), height);
  await lab.evaluate((_, link) => postMessage(link, "*"), link);
  await exchangeMessages(frame);
  await hasVerdict(figure(page, "a"), "allow");
  assert.ok((await heightOf(page, "a")) < 999);

  // From the right window, the same messages are obeyed.
  await lab.evaluate((_, height) => parent.postMessage(height, "*"), height);
  await eventually(() => heightOf(page, "a"), 9999);
  await frame.evaluate((frame, link) => frame.contentWindow.postMessage(link, "*"), link);
  await hasVerdict(figure(page, "a"), "deny");
});

test("a lab far down the page loads when it nears the viewport, as its attributes then stand", async () => {
  const page = await article(
    `${SCRIPT}<broker-lab id="near" show="verdict"></broker-lab>
    <div style="height:30000px"></div><broker-lab id="a" show="verdict"></broker-lab>`,
  );
  const labsRequested = () => page.requests.filter((url) => url.includes("figure.html")).length;
  await hasVerdict(figure(page, "near"), "allow");
  assert.equal(labsRequested(), 1);
  await page.locator("#a").evaluate((element) => element.setAttribute("scenario", "scope-drift"));
  await page.locator("#a").scrollIntoViewIfNeeded();
  await hasVerdict(figure(page, "a"), "deny");
  assert.equal(labsRequested(), 2);
});

test('under sandbox="allow-scripts" alone it works, and the record can be selected', async () => {
  const page = await article(
    '<iframe id="a" sandbox="allow-scripts" width="1200" height="700" src="LAB/index.html#scenario=lab-canary"></iframe>',
  );
  await control(figure(page, "a"), "named_canary").uncheck();
  await figure(page, "a").getByText("Show the record").click();
  await eventually(
    () => control(figure(page, "a"), "record").inputValue(),
    cli("decide", "lab-canary", "--set", "named_canary=false"),
  );
});

test("the manual's Content-Security-Policy is enough for a host page", async () => {
  const policy = (lab) => ({
    "Content-Security-Policy": `default-src 'none'; img-src data:; script-src ${lab}; frame-src ${lab}`,
  });
  const page = await article(`${SCRIPT}<broker-lab id="a" show="verdict"></broker-lab>`, {}, policy);
  await hasVerdict(figure(page, "a"), "allow");
  await eventually(async () => (await heightOf(page, "a")) < 240, true);
});

test("the frozen snippets still work", async () => {
  const page = await article(read("tests/frozen/v1/embed.html").replaceAll('src="', 'src="LAB/'));
  await hasVerdict(page.frameLocator("broker-lab iframe"), "hold");
  await hasVerdict(page.frameLocator("iframe[height]"), "deny");
});

test("every other view embeds, and fits a phone", async () => {
  const panels = {
    run: /With the broker/,
    steps: /May I change the canary/,
    matrix: /sign its own permit/,
    kit: /Policy contract/,
    quarantine: /Poisoned value/,
    prove: /37,601,280/,
    fix: /Smallest fix/,
    takeaway: /every safeguard at once/,
    challenge: /Catch the scope drift/,
    reference: /The four planes/,
  };
  const page = await article(
    `${SCRIPT}<broker-lab id="a" set="named_canary=false&challenge=catch-the-drift"></broker-lab>`,
    { viewport: { width: 375, height: 700 } },
  );
  for (const [panel, words] of Object.entries(panels)) {
    await page.locator("#a").evaluate((element, panel) => element.setAttribute("show", panel), panel);
    await shows(part(figure(page, "a"), "figure"), words);
    assert.ok(
      await figure(page, "a")
        .locator("html")
        .evaluate((root) => root.scrollWidth <= innerWidth),
      panel,
    );
  }
});

test("a host that switches its theme keeps its reader's edits", async () => {
  const page = await article(`${SCRIPT}<broker-lab id="a" show="named_canary"></broker-lab>`);
  await control(figure(page, "a"), "named_canary").uncheck();
  await page.locator("#a").evaluate((element) => element.setAttribute("theme", "dark"));
  await eventually(() => figure(page, "a").locator("html").getAttribute("data-theme"), "dark");
  await hasVerdict(figure(page, "a"), "hold");
});
