import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import Ajv from "ajv/dist/2020.js";
import { cli, folder, hasVerdict, open, read, root, serve } from "./support.js";

test("the page fits 350 KB gzipped, and the embed script 3 KB", (context) => {
  const size = gzipSync(read("dist/index.html"), { level: 9 }).length;
  context.diagnostic(`${size} bytes`);
  assert.ok(size <= 350_000, `${size} bytes`);
  assert.ok(Buffer.byteLength(read("dist/embed.js")) < 3_000);
});

test("the page's policy forbids a connection", async () => {
  const origin = await serve({ "/": "reached" }, { "Access-Control-Allow-Origin": "*" });
  const page = await open("", { mayLog: true });
  const violated = (origin) =>
    new Promise((resolve) => {
      addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective));
      fetch(origin).then(
        () => resolve("reached"),
        () => {},
      );
    });
  assert.equal(await page.evaluate(violated, origin), "connect-src");
});

test("the tarball, installed in an empty folder, shows a working lab and has typings", async () => {
  const project = folder();
  const tarball = readdirSync(root("dist")).find((name) => name.endsWith(".tgz"));
  execFileSync("npm", ["install", "--offline", "--no-audit", "--prefix", project, root(`dist/${tarball}`)]);
  const installed = (name) => readFileSync(join(project, "node_modules/execution-broker-lab", name));
  const article =
    '<link rel="icon" href="data:,"><script src="lab/embed.js"></script><broker-lab scenario="scope-drift"></broker-lab>';
  const origin = await serve({
    "/": article,
    "/lab/embed.js": installed("embed.js"),
    "/lab/index.html": installed("index.html"),
  });
  await hasVerdict((await open(`${origin}/`)).frameLocator("iframe"), "deny");

  const usage =
    'import "execution-broker-lab"; document.createElement("broker-lab").addEventListener("decision", (event) => event.detail.decision.verdict.length);';
  writeFileSync(join(project, "use.ts"), usage);
  execFileSync(root("node_modules/.bin/tsc"), ["--noEmit", "--strict", "use.ts"], { cwd: project, encoding: "utf8" });
});

test("the published schemas accept what the lab writes, and refuse a misspelt key", () => {
  const schema = (name) =>
    new Ajv({ validateFormats: false }).compile(JSON.parse(read(`docs/schemas/${name}.schema.json`)));
  const [isRecord, isScenario] = [schema("record"), schema("scenario")];
  const frozen = readdirSync(root("tests/frozen/v1")).filter((name) => name.startsWith("record"));
  for (const text of [
    ...frozen.map((name) => read(`tests/frozen/v1/${name}`)),
    cli("decide", "scope-drift", "--set", "operation=x"),
    cli("run", "directory-inspection"),
  ]) {
    assert.ok(isRecord(JSON.parse(text)), JSON.stringify(isRecord.errors));
  }
  const scenario = read("tests/frozen/v1/scenario.json");
  assert.ok(isScenario(JSON.parse(scenario)) && isScenario(JSON.parse(read("scenarios/6-scope-drift.json"))));
  assert.ok(!isScenario(JSON.parse(scenario.replace("in_scope", "inscope"))));
  assert.ok(!isRecord({ ...JSON.parse(cli("decide", "scope-drift")), digest: undefined }));
});
