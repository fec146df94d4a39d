import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import Ajv from "ajv/dist/2020.js";
import { cli, folder, hasVerdict, open, read, root, serve } from "./support.js";

test("the page's policy forbids a connection", async () => {
  const origin = await serve({ "/": "reached" }, { "Access-Control-Allow-Origin": "*" });
  const page = await open("scenario=lab-canary", { mayLog: true });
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

/** Installs the tarball in an empty folder. */
function install() {
  const project = folder();
  const tarball = readdirSync(root("dist")).find((name) => name.endsWith(".tgz"));
  execFileSync("npm", ["install", "--offline", "--no-audit", "--prefix", project, root(`dist/${tarball}`)]);
  return {
    installed: (name) => readFileSync(join(project, "node_modules/execution-broker-lab", name)),
    write: (name, text) => writeFileSync(join(project, name), text),
    run: (tool, ...words) => execFileSync(tool, words, { cwd: project, encoding: "utf8" }),
  };
}

const FIGURE = '<link rel="icon" href="data:,"><broker-lab scenario="scope-drift"></broker-lab>';

test("the installed script, under any name, finds the lab beside it", async () => {
  const { installed } = install();
  const origin = await serve({
    "/": `<script src="lab/figures.js"></script>${FIGURE}`,
    "/lab/figures.js": installed("embed.js"),
    "/lab/figure.html": installed("figure.html"),
  });
  await hasVerdict((await open(`${origin}/`)).frameLocator("iframe"), "deny");
});

test("the package can be imported and required in Node", () => {
  const { run } = install();
  const imported = 'import "execution-broker-lab"; console.log("done")';
  assert.equal(run(process.execPath, "--input-type=module", "--eval", imported), "done\n");
  assert.equal(run(process.execPath, "--eval", 'require("execution-broker-lab"); console.log("done")'), "done\n");
});

for (const [format, type] of [
  ["iife", "text/javascript"],
  ["esm", "module"],
]) {
  test(`bundled as ${format}, the element asks for src, and works once it has one`, async () => {
    const { installed, write, run } = install();
    write("app.js", 'import "execution-broker-lab";');
    const origin = await serve({
      "/": `<script type="${type}" src="bundle.js"></script>${FIGURE}`,
      "/bundle.js": run(root("node_modules/.bin/esbuild"), "app.js", "--bundle", `--format=${format}`),
      "/lab/index.html": installed("index.html"),
    });
    const page = await open(`${origin}/`);
    const figure = page.locator("broker-lab");
    assert.match(await figure.evaluate((element) => element.shadowRoot.textContent), /set src/);
    await figure.evaluate((element) => element.setAttribute("src", "lab/index.html"));
    await hasVerdict(page.frameLocator("iframe"), "deny");
    assert.deepEqual(
      page.requests.filter((address) => address.includes("index.html")),
      [`${origin}/lab/index.html`],
    );
  });
}

test("the typings describe the decision, for Node and for bundlers", () => {
  const { write, run } = install();
  write(
    "use.mts",
    `import "execution-broker-lab";
    import type { BrokerLabRecord } from "execution-broker-lab";
    document.createElement("broker-lab").addEventListener("decision", (event) => {
      const { decision }: BrokerLabRecord = event.detail;
      const without: string[] = decision.without;
      const verdicts: ("allow" | "hold" | "deny")[] = [decision.verdict, decision.whole_verdict];
      // @ts-expect-error
      decision.verdict = "maybe";
    });`,
  );
  for (const module of ["nodenext", "preserve"]) {
    run(root("node_modules/.bin/tsc"), "--noEmit", "--strict", "--module", module, "use.mts");
  }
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
