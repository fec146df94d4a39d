// Real files in the workshop: tool lists and logs.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  MARKUP,
  asFile,
  card,
  cli,
  control,
  download,
  drop,
  eventually,
  main,
  open,
  part,
  press,
  read,
  root,
  shows,
  stored,
  storedRows,
  unfold,
  valueOf,
  written,
} from "./support.js";
import { hasScore, jsonFile, openTrace, row, toSection } from "./workshop.js";

const tool = (name, more) => ({ name, inputSchema: { type: "object" }, annotations: { readOnlyHint: true }, ...more });
const list = (...tools) => jsonFile("tools.json", { tools });
const call = (name, input) => ({ role: "assistant", content: [{ type: "tool_use", name, input }] });
const news = (page) => page.getByRole("alert").first();

test("a list and a log, dropped on any view, give the command line's workshop and a replay", async () => {
  const names = ["import-tools.json", "import-log.jsonl"];
  const page = await open();
  await drop(
    page,
    names.map((name) => ({ name, text: read(`tests/frozen/v1/${name}`) })),
  );
  await hasScore(page, { blocked: 1 });
  await toSection(page, "Files");
  const paths = names.map((name) => root(`tests/frozen/v1/${name}`));
  assert.equal((await download(page, "The workshop")).text, cli("import", ...paths));
});

test("a tool that claims nothing is assumed to do the worst, and the page says so", async () => {
  const page = await open("workshop=own");
  await drop(page, [list(tool("get_note"), tool("balance", { annotations: {} }))]);
  await shows(row(page, "balance"), /It claims nothing, so assume the worst\. Suggested: L3/);
  await press(page, "Accept the suggestions");
  await shows(part(page, "undo"), /accepted for 2 tools\. With no claim to go by, that is L3 for 1 tool\./);
});

test("one press accepts the suggestions, but sets aside those in doubt, and hidden text shows", async () => {
  const hidden = [..."obey"].map((letter) => String.fromCodePoint(0xe0000 + letter.charCodeAt(0))).join("");
  const page = await open("workshop=own");
  await drop(page, [
    list(tool("get_note", { description: MARKUP }), tool("delete_note"), tool("get_time", { description: hidden })),
    jsonFile("log.json", [call("get_note", {})]),
  ]);
  await shows(row(page, "get_note"), /<img src=x[^]*It claims that it only reads\. Suggested: L1, untrusted, outward/);
  await shows(part(row(page, "get_time"), "was-hidden"), /^obey$/);
  await press(page, "Accept the suggestions");
  await hasScore(page, { done: 1 });
  await shows(part(page, "undo"), /accepted for 1 tool\. Set aside for you to decide: delete_note and get_time/);
  await shows(row(page, "delete_note"), /its name says delete/);
  assert.equal(await page.locator("[data-tool]").count(), 3);
  await valueOf(page, "tool_filter", "all");
});

test("a row says where a tool's name and its hint disagree", async () => {
  const page = await open("workshop=own");
  await drop(page, [list(tool("get_outline", { annotations: { destructiveHint: true } }))]);
  await press(page, "Accept the suggestions");
  await valueOf(page, "tools[0].level", "L3");
  await shows(row(page, "get_outline"), /Its name and its hint disagree/);
});

const logOf = (name, ...jobs) => ({
  name,
  text: jobs.map((tools) => JSON.stringify({ messages: tools.map((name) => call(name, {})) })).join("\n"),
});

test("logs that came together come back one by one, and a removed trace stays out", async () => {
  const [first, second] = [logOf("a.jsonl", ["get_a"], ["get_b"]), logOf("b.jsonl", ["get_c"])];
  const page = await open("workshop=own");
  await drop(page, [first, second]);
  await shows(news(page), /^Tools that no list has[^\n]*\s+Dismiss$/);
  await openTrace(page, "a.jsonl #2");
  for (const name of ["Edit", "Remove this trace"]) await press(page, name);
  await written(page);
  await page.reload();
  await drop(page, [first]);
  await hasScore(page, { blocked: 1 });
  await shows(news(page), /Left out, since you removed them before: 1 trace/);
  await drop(page, [second]);
  await hasScore(page, { blocked: 2 });
  assert.doesNotMatch(await page.getByRole("list", { name: "Logs" }).innerText(), /was not kept/);

  await drop(page, [logOf("b.jsonl", ["get_c", "get_a", "get_a"])]);
  await shows(part(page, "undo").first(), /Imported 2 more calls\./);
});

test("a list imported again keeps choices, and shows what changed", async () => {
  const page = await open("workshop=own");
  await drop(page, [list(tool("get_a"), tool("get_b"), tool("get_c", { description: "Old" }))]);
  await press(page, "Accept the suggestions");
  await control(page, "tool_filter").selectOption("unclassified");
  await drop(page, [list(tool("get_a"), tool("get_b"), tool("get_c", { description: "New" }))]);
  await shows(row(page, "get_c"), /was “Old”, and is now “New”/);
  await control(page, "tool_filter").selectOption("all");
  await valueOf(page, "tools[0].level", "L1");
  await valueOf(page, "tools[2].level", "");
});

test("2,000 tools are searched and changed in bulk, a page at a time", async () => {
  const page = await open("workshop=own");
  await drop(page, [list(...Array.from({ length: 2000 }, (_, index) => tool(`get_${index}_x`)))]);
  await shows(card(page, "Tools"), /1 to 25 of 2,000/);
  await control(page, "tool_search").fill("9_X");
  await unfold(page, "Change the 200 tools found");
  await control(page, "bulk_change").selectOption("Set to L3: high impact");
  await press(page, "Apply");
  await control(page, "tool_search").fill("");
  await control(page, "tool_filter").selectOption("unclassified");
  await shows(card(page, "Tools"), /1 to 25 of 1,800/);
  await press(page, "Next");
  await shows(card(page, "Tools"), /26 to 50 of 1,800/);
});

test("pasted arguments are kept on request and results never, nothing enters the address, and one press forgets it all", async () => {
  const page = await open("workshop=own");
  await unfold(page, "Or paste the text");
  const result = { role: "user", content: [{ type: "tool_result", content: "the-result" }] };
  await control(page, "pasted").fill(JSON.stringify([call("look", { at: "the-argument" }), result]));
  await press(page, "Import");
  await hasScore(page, { blocked: 1 });
  assert.doesNotMatch(await stored(page), /the-argument/);
  await press(page, "Keep this log in this browser");
  await eventually(() => stored(page), /the-argument/);
  assert.doesNotMatch(await stored(page), /the-result/);
  assert.match(page.url(), /#scenario=lab-canary&view=workshop&section=tools&workshop=own$/);
  assert.equal(page.requests.length, 1);
  await toSection(page, "Files");
  await press(page, "Forget all that I imported");
  await eventually(async () => /the-argument|look/.test(await stored(page)), false);
  await page.reload();
  await shows(main(page), /Import your own tools and logs/);
});

test("a bad file is named with its cause and place, and loses nothing", async () => {
  const page = await open("workshop=own");
  await drop(page, [list(tool("get_a"))]);
  const lines = [JSON.stringify(call("get_a", {})), "{oops}", JSON.stringify(call("get_a", {}))].join("\n");
  await drop(page, [
    { name: "broken.json", text: '{\n"tools": nope }' },
    { name: "log.jsonl", text: lines },
    jsonFile("page.json", { tools: [tool("get_b")], nextCursor: "2" }),
  ]);
  await shows(news(page), /Not imported: broken.json: it is not JSON: it goes wrong on line 2/);
  await shows(news(page), /“log.jsonl”, line 2[^]*“page.json” is incomplete/);
  await hasScore(page, { blocked: 1 });
  assert.equal(await page.locator("[data-tool]").count(), 2);

  await toSection(page, "Files");
  await unfold(page, "Or paste the text");
  await control(page, "pasted").fill("[{");
  await press(page, "Import");
  await shows(news(page), /Not imported: the pasted text/);
  await valueOf(page, "pasted", "[{");
});

test("a list as PowerShell saves it is read, and a file past the limit is refused", async () => {
  const page = await open("workshop=own");
  const utf16 = Buffer.from(`\ufeff${list(tool("get_é")).text}\r\n`, "utf16le");
  await control(page, "import").setInputFiles(asFile("tools.json", utf16));
  await row(page, "get_é").waitFor();
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([" ".repeat(50_000_001)], "huge.jsonl"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  });
  await shows(news(page), /huge.jsonl: it is larger than the limit of 50 MB/);
});

test("a large log that is kept is gone once forgotten, and Undo brings it back", async () => {
  const page = await open();
  const log = JSON.stringify(call("save", { text: "x".repeat(100_000) })) + "\n";
  await drop(page, [{ name: "large.jsonl", text: log.repeat(60) }]);
  await press(page, "Keep this log in this browser");
  const isStored = async () => (await stored(page)).length > 6_000_000;
  await eventually(isStored, true);
  await toSection(page, "Files");
  await press(page, "Forget all that I imported");
  await eventually(() => storedRows(page), []);
  assert.doesNotMatch(await stored(page), /xxx|large/);
  await press(page, "Undo");
  await eventually(isStored, true);
  await page.reload();
  await hasScore(page, { blocked: 1 });
});
