// The styles, against MDN's data on what each browser has. No real Safari is tested.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import { parse, walk } from "css-tree";
import { read, root } from "./support.js";

const { css } = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** Whether Safari 16.4 has it under this name. A name that MDN does not list is a value or a part of something else. */
function isInSafari(feature, prefix) {
  const support = [feature?.__compat?.support.safari ?? []].flat();
  const isByThen = (version) => {
    const [major, minor = 0] = String(version).replace("≤", "").split(".").map(Number);
    return major < 16 || (major === 16 && minor <= 4);
  };
  const hasIt = ({ version_added, version_removed, flags, alternative_name, ...entry }) =>
    isByThen(version_added) && !isByThen(version_removed) && !flags && !alternative_name && entry.prefix === prefix;
  return support.length === 0 || support.some(hasIt);
}

/** A value may be newer than its property, and a function may be listed under the type of its result. */
function featuresOf(node, { declaration, rule }) {
  const types = [css.types, ...Object.values(css.types)];
  return {
    Atrule: () => [css["at-rules"][node.name]],
    Declaration: () => [css.properties[node.property.replace("-webkit-", "")]],
    Identifier: () => [css.properties[declaration?.property]?.[node.name]],
    Function: () => [types.map((type) => type[node.name]).find(Boolean)],
    PseudoClassSelector: () => [css.selectors[node.name]],
    PseudoElementSelector: () => [css.selectors[node.name]],
    Rule: () => [rule && css.selectors.nesting],
    Operator: () => [declaration?.property === "content" && css.properties.content.alt_text],
  }[node.type]?.();
}

/** What Safari would drop, with nothing in its place: no declaration of the same property, or its prefixed twin. */
function lackedBySafari(styles) {
  const lacked = [];
  walk(parse(styles), function (node) {
    const declaration = node.type === "Declaration" ? node : this.declaration;
    const prefix = node.property?.startsWith("-webkit-") ? "-webkit-" : undefined;
    const siblings = this.block?.children.toArray() ?? [];
    const hasFallback = siblings
      .slice(0, Math.max(siblings.indexOf(declaration), 0))
      .some(({ property }) => property?.replace("-webkit-", "") === declaration.property);
    const isLacked = featuresOf(node, this)?.some((feature) => feature && !isInSafari(feature, prefix));
    if (isLacked && !hasFallback) lacked.push(declaration?.property ?? node.name ?? "nesting");
  });
  return [...new Set(lacked)];
}

/** Safari has no scroll anchoring or forced colours to turn off, and a heading may end a printed page there. */
const NOT_NEEDED = ["overflow-anchor", "forced-color-adjust", "break-after"];

test("the styles need nothing that Safari 16.4 lacks", () => {
  const styles = readdirSync(root("assets/styles")).map((name) => read(`assets/styles/${name}`));
  const needed = lackedBySafari(styles.join("\n")).filter((name) => !NOT_NEEDED.includes(name));
  assert.deepEqual(needed, []);
});

test("that check finds each kind of thing that Safari 16.4 lacks", () => {
  const newer = `@starting-style { p { color: red } }
    p:popover-open { field-sizing: content; color: light-dark(red, blue); content: "x" / ""; & b { top: 0 } }`;
  const expected = ["starting-style", "popover-open", "field-sizing", "color", "content", "nesting"];
  assert.deepEqual(lackedBySafari(newer), expected);
  assert.deepEqual(lackedBySafari(`p { content: "x"; content: "x" / "" }`), []);
});
