// The main job in Firefox and WebKit, through their own WebDriver servers.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { PAGE, cli, eventually, folder, read, serve, serveLab } from "./support.js";

const onPath = (name) => spawnSync("sh", ["-c", 'command -v "$0"', name], { encoding: "utf8" }).stdout.trim();

async function freePort() {
  const server = createServer();
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const { port } = server.address();
  await new Promise((closed) => server.close(closed));
  return port;
}

async function drive([command, ...words], capabilities, job) {
  const port = await freePort();
  const driver = spawn(command, [...words, `--port=${port}`], { stdio: "ignore", detached: true });
  const call = async (path, body, method = body ? "POST" : "GET") => {
    const { value } = await (
      await fetch(`http://127.0.0.1:${port}${path}`, {
        method,
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify(body),
      })
    ).json();
    if (value?.error) throw new Error(`${path}: ${value.message}`);
    return value;
  };
  try {
    await eventually(async () => (await call("/status")).ready, true);
    const session = `/session/${(await call("/session", { capabilities: { alwaysMatch: { timeouts: { implicit: 15_000 }, ...capabilities } } })).sessionId}`;
    const find = (xpath) => call(`${session}/element`, { using: "xpath", value: xpath });
    const element = async (xpath) => `${session}/element/${Object.values(await find(xpath))[0]}`;
    await call(`${session}/window/rect`, { width: 1366, height: 900 });
    await job({
      visit: (url) => call(`${session}/url`, { url }),
      enter: async (xpath) => call(`${session}/frame`, { id: await find(xpath) }),
      run: (script) => call(`${session}/execute/sync`, { script, args: [] }),
      click: async (xpath) => call(`${await element(xpath)}/click`, {}),
      type: async (xpath, text) => call(`${await element(xpath)}/value`, { text }),
      read: async (xpath, part) => call(`${await element(xpath)}/${part}`),
    });
    await call(session, undefined, "DELETE");
  } finally {
    process.kill(-driver.pid);
  }
}

async function mainJob(browser) {
  const hasVerdict = (verdict) =>
    eventually(() => browser.read("//*[@role='status']", "attribute/data-verdict"), verdict);
  await browser.visit(PAGE);
  for (const [title, verdict] of [
    ["Offline", "allow"],
    ["Production", "deny"],
    ["Scoped", "allow"],
    ["Domain", "deny"],
    ["Prompt", "deny"],
    ["Reversible", "allow"],
  ]) {
    await browser.click(`//button[starts-with(., '${title}')]`);
    await hasVerdict(verdict);
  }
  await browser.click("//input[@name='recovery_verified']");
  await hasVerdict("hold");
  await browser.click("//summary[.='Show the record']");
  await eventually(() => browser.read("//textarea[@name='record']", "property/value"), RECORD);
}

/** Back is the browser's own, so each browser tries it. */
async function runAndGoBack(browser) {
  await browser.click("//button[.='Faults']");
  assert.equal(await browser.read("//*[@data-outcome]", "attribute/data-outcome"), "not_started");
  await browser.run("history.back()");
  await eventually(() => browser.read("//button[.='Facts']", "attribute/aria-pressed"), "true");
}

/** Safari has no scroll anchoring of its own. */
async function nothingMovesUnderAFinger(browser) {
  const target = "document.querySelector('[name=target]')";
  const place = () => browser.run(`return Math.round(${target}.getBoundingClientRect().top)`);
  await browser.run(`${target}.scrollIntoView({ block: "center" })`);
  await browser.click("//input[@name='target']");
  const [before, scrolled] = [await place(), await browser.run("return scrollY")];
  await browser.type("//input[@name='target']", "x");
  await eventually(() => browser.run(`return scrollY > ${scrolled}`), true);
  assert.ok(Math.abs((await place()) - before) <= 1);
}

async function embedded(browser) {
  const host = await serve({ "/": read("tests/frozen/v1/embed.html").replaceAll('src="', `src="${await serveLab()}`) });
  await browser.visit(`${host}/`);
  await eventually(() => browser.run("return document.querySelector('broker-lab').offsetHeight > 300"), true);
  await browser.enter("//iframe");
  assert.equal(await browser.read("//*[@role='status']", "attribute/data-verdict"), "deny");
}

const RECORD = cli("decide", "lab-canary", "--set", "recovery_verified=false");

test("Firefox does the main job, and downloads the same bytes", async () => {
  const downloads = folder();
  // The proxy is this test's own, so that Firefox's background requests go nowhere.
  const { port } = new URL(await serve({}));
  const proxy = { proxyType: "manual", httpProxy: `127.0.0.1:${port}`, sslProxy: `127.0.0.1:${port}` };
  const prefs = {
    "browser.download.folderList": 2,
    "browser.download.dir": downloads,
    "browser.download.alwaysOpenPanel": false,
  };
  const options = { binary: onPath("firefox-esr") || undefined, args: ["-headless"], prefs };
  await drive(["geckodriver"], { proxy, "moz:firefoxOptions": options }, async (browser) => {
    await mainJob(browser);
    await browser.click("//button[.='Download JSON']");
    await eventually(() => readFileSync(join(downloads, "lab-canary-hold.json"), "utf8"), RECORD);
    await runAndGoBack(browser);
    await nothingMovesUnderAFinger(browser);
    await embedded(browser);
  });
});

test(
  "WebKit does the main job, with the same record",
  { skip: !onPath("WebKitWebDriver") && "no WebKitWebDriver" },
  () =>
    drive(
      ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1400x1000x24", "WebKitWebDriver"],
      {},
      async (browser) => {
        await mainJob(browser);
        await runAndGoBack(browser);
        await nothingMovesUnderAFinger(browser);
        await embedded(browser);
      },
    ),
);
