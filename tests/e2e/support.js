// What the browser tests share. They open the built file in dist/, and compare it with the built command line.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const root = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const read = (path) => readFileSync(root(path), "utf8");
export const PAGE = pathToFileURL(root("dist/index.html")).href;
export const CANARY = "scenario=lab-canary";
export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };
export const MARKUP = `<img src=x onerror=alert(1)>"'`;
/** What `MARKUP` would become if a page took it for HTML. */
export const injectedImages = (page) => page.locator("img[src=x]");

export const cli = (...words) => execFileSync(root("target/debug/broker-lab"), words, { encoding: "utf8" });

/** One for each set of switches that a test has asked for. */
const browsers = new Map();
let cleanups = [];
let faults = [];

afterEach(async () => {
  for (const cleanup of cleanups.splice(0)) await cleanup();
  assert.deepEqual(faults.splice(0), []);
});
after(() => Promise.all([...browsers.values()].map((browser) => browser.close())));

export function folder() {
  const path = mkdtempSync(join(tmpdir(), "broker-lab-"));
  cleanups.push(() => rmSync(path, { recursive: true, force: true, maxRetries: 5 }));
  return path;
}

const started = (page) => part(page, "loading").waitFor({ state: "detached" });

/** The browser's question before leaving is counted, and answered with yes. Any other is a fault. */
function answerDialogs(page) {
  page.timesAsked = 0;
  page.on("dialog", (alert) => {
    if (alert.type() === "beforeunload") return ++page.timesAsked && alert.accept();
    return faults.push(alert.message()) && alert.dismiss();
  });
}

/** Opens a fragment or an address in a fresh profile. Any page error, alert or broken policy fails the test. */
export async function open(where = CANARY, { init, mayLog, launchWith = [], ...options } = {}) {
  const args = ["--disable-background-networking", ...launchWith];
  const browser = browsers.get(`${args}`) ?? (await chromium.launch({ executablePath: process.env.CHROMIUM, args }));
  browsers.set(`${args}`, browser);
  const context = await browser.newContext({ viewport: { width: 1366, height: 768 }, ...options });
  cleanups.unshift(() => context.close());
  if (init) await context.addInitScript(init);
  const page = await context.newPage();
  page.requests = [];
  page.on("request", (request) => page.requests.push(request.url()));
  page.on("pageerror", (error) => faults.push(error.message));
  answerDialogs(page);
  page.on("console", (message) => message.type() === "error" && !mayLog && faults.push(message.text()));
  await page.goto(where.includes("://") ? where : `${PAGE}#${where}`);
  if (!mayLog) await started(page);
  return page;
}

/** Serves these paths on loopback, and returns the origin. */
export async function serve(files, headers = {}) {
  const server = createServer((request, response) => {
    const body = files[request.url];
    const type = request.url.endsWith(".js") ? "text/javascript" : "text/html; charset=utf-8";
    response.writeHead(body === undefined ? 404 : 200, { "Content-Type": type, ...headers }).end(body);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  cleanups.push(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/** Serves the lab under /labs/broker/, and returns that folder's address. */
export async function serveLab() {
  const files = ["index.html", "figure.html", "embed.js"].map((name) => [`/labs/broker/${name}`, read(`dist/${name}`)]);
  return `${await serve(Object.fromEntries(files))}/labs/broker/`;
}

/** Opens an article on one origin, with the lab on another. `LAB/` stands for the lab's folder. */
export async function article(html, options, headers = () => ({})) {
  const lab = await serveLab();
  const host = await serve(
    { "/": `<!doctype html><link rel="icon" href="data:,">${html.replaceAll("LAB/", lab)}` },
    headers(lab),
  );
  return open(`${host}/#own-fragment`, options);
}

export const SCRIPT = '<script src="LAB/embed.js"></script>';
export const frameOf = (page, id) => page.locator(`#${id} iframe, iframe#${id}`);
export const figure = (page, id) => frameOf(page, id).contentFrame();

/**
 * Sends a message into a frame, which answers once it has drawn again. Messages keep their order, so by then each side
 * has handled all that came before.
 */
export async function exchangeMessages(frame) {
  await frame
    .contentFrame()
    .locator("html")
    .evaluate(() => {
      addEventListener("message", function answer({ data }) {
        if (data !== "ping") return;
        removeEventListener("message", answer);
        requestAnimationFrame(() => setTimeout(() => parent.postMessage("pong", "*")));
      });
    });
  await frame.evaluate(
    (frame) =>
      new Promise((resolve) => {
        addEventListener("message", ({ data }) => data === "pong" && requestAnimationFrame(resolve));
        frame.contentWindow.postMessage("ping", "*");
      }),
  );
}

/** Waits until `get` gives the expected value, or text that matches it. */
export async function eventually(get, expected) {
  for (const deadline = Date.now() + 15_000; ; await sleep(25)) {
    try {
      return (expected instanceof RegExp ? assert.match : assert.deepEqual)(await get(), expected);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** Waits until a figure is drawn, and its host has given it the height that it asked for. */
export async function hasItsHeight(lab) {
  await part(lab, "figure").waitFor();
  const fits = (body) => Math.ceil(body.getBoundingClientRect().height) === innerHeight;
  await eventually(() => lab.locator("body").evaluate(fits), true);
}

export const control = (page, name) => page.locator(`[name="${name}"]`);
const named = (role) => (page, name) => page.getByRole(role, { name, exact: typeof name === "string" });
export const button = named("button");
export const card = named("region");
export const group = named("group");
export const main = (page) => page.getByRole("main");
export const dialog = (page) => page.getByRole("dialog");
export const fold = (page, summary) => page.getByRole("group").filter({ hasText: summary });
/** For what has no role or label of its own. */
export const part = (page, name) => page.locator(`[data-part=${name}]`);

export const press = (page, name) => button(page, name).click();
export const shows = (locator, pattern) => eventually(() => locator.innerText(), pattern);
export const hasVerdict = (page, verdict) =>
  eventually(() => page.locator("[role=status]").getAttribute("data-verdict"), verdict);
export const unfold = (page, summary) => page.locator("summary", { hasText: summary }).click();
export const valueOf = (page, name, expected) => eventually(() => control(page, name).inputValue(), expected);
export const isAtView = (page, view) => shows(page.getByRole("navigation").locator("[aria-current]"), view);
export const isAtSide = (page, side) => shows(group(page, "What to change").locator("[aria-pressed=true]"), side);
/** Waits for the message that describes a field. */
export const hasMessage = (page, name, pattern) =>
  eventually(
    () =>
      control(page, name).evaluate(
        (field) => document.getElementById(field.getAttribute("aria-describedby")).innerText,
      ),
    pattern,
  );
export const scrolled = (page) => page.evaluate(() => Math.round(scrollY));
export const failedGates = (page) =>
  page.locator("[data-status=fail]").evaluateAll((gates) => gates.map((gate) => gate.dataset.gate));

/** Whether all of an element is on the screen, with nothing on top of it. */
export const isInSight = (locator) =>
  locator.evaluate((element) => {
    const { top, bottom, left, width } = element.getBoundingClientRect();
    const isOnTop = (y) => element.contains(document.elementFromPoint(left + width / 2, y));
    return top >= 0 && bottom <= innerHeight + 1 && isOnTop(top + 2) && isOnTop(bottom - 2);
  });

/** Opens the same address, or another fragment, in a second tab of the same browser. */
export async function secondTab(page, fragment) {
  const tab = await page.context().newPage();
  tab.on("pageerror", (error) => faults.push(error.message));
  await tab.goto(fragment === undefined ? page.url() : `${PAGE}#${fragment}`);
  await started(tab);
  return tab;
}

export async function download(page, name = "Download JSON", within = page) {
  const [file] = await Promise.all([page.waitForEvent("download"), button(within, name).first().click()]);
  return { name: file.suggestedFilename(), text: readFileSync(await file.path(), "utf8") };
}

export const asFile = (name, text) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(text) });

export async function drop(page, files) {
  await started(page);
  return page.evaluate((files) => {
    const dataTransfer = new DataTransfer();
    for (const { name, text } of files) dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, files);
}

/** Opens a world of two targets, with these gates off. Its exhaustive check takes a moment, and not a minute. */
export async function openSmallWorld(...without) {
  const scenario = JSON.parse(read("tests/frozen/v1/scenario.json"));
  scenario.world.assets.push({ ...scenario.world.assets[0], alias: "not-ours", object: "other", in_scope: false });
  const page = await open();
  await drop(page, [{ name: "small.json", text: JSON.stringify({ ...scenario, version: 2, without }) }]);
  await shows(page.getByRole("alert"), /Opened the scenario/);
  return page;
}

export function blockStorage() {
  for (const name of ["localStorage", "indexedDB"]) {
    Object.defineProperty(window, name, {
      get() {
        throw new Error("blocked");
      },
    });
  }
}

/** All that any page of this origin could read from the browser's storage. */
const storedTexts = (page) =>
  page.evaluate(async () => {
    const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const texts = Object.entries(localStorage).flat();
    for (const { name } of await indexedDB.databases()) {
      const database = await result(indexedDB.open(name));
      for (const store of database.objectStoreNames) {
        texts.push(...(await result(database.transaction(store).objectStore(store).getAll())));
      }
      database.close();
    }
    return texts;
  });

/** The same as one text, with each row's content as it was written. */
export const stored = async (page) =>
  (await storedTexts(page)).map((text) => (isRow(text) ? `${text}\n${JSON.parse(text).content}` : text)).join("\n");

const isRow = (text) => text.startsWith('{"id":');

/** The rows that are not deleted. */
export const storedRows = async (page) =>
  (await storedTexts(page))
    .filter(isRow)
    .map((text) => JSON.parse(text))
    .filter((row) => row.content !== null);

/** Waits until the page has written all its work, which is when it stops asking before it is left. */
export const written = (page) =>
  eventually(() => page.evaluate(() => dispatchEvent(new Event("beforeunload", { cancelable: true }))), true);
