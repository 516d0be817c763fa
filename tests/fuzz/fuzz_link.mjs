// The playground's own parsers, on seeded changes of good input: a link, and the scene's text in it.
// Usage: node fuzz_link.mjs SECONDS [SEED]. A round that fails is the first of a run with its seed.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { posix } from "node:path";

import { wrap } from "../web/links.mjs";

const require = createRequire(new URL("../../src/web/", import.meta.url));
const { parse } = require("jsonc-parser");
const { outputFiles: [bundle] } = await require("esbuild").build({
  stdin: { contents: 'export * from "./link"; export * from "./scene_text"; export * from "./work";', resolveDir: "src/web/playground" },
  bundle: true, format: "esm", write: false, define: { SHIPPED: '{"examples": []}' },
});
const page = await import(`data:text/javascript,${encodeURIComponent(bundle.text)}`);

const SCENES = readdirSync("scenes/examples").filter((name) => name.endsWith(".json"))
  .map((name) => readFileSync(`scenes/examples/${name}`, "utf8")).concat("{}", '{"objects": {}, "scripts": []}');
const PIECES = [
  ..."{}[]\",:\\/.-_e%= \n\r\t\0é水🐟\u2028\ufeff", "\ud800", "..", "//", "/*", "*/", "// a\n", "null", "1e999", "\\u0000", "\\ud800",
  "__proto__", '"objects"', '"scripts"', '"extends": "a.json",', '"files"', '"scene"', "[[]]", "C:",
];

let state = 0;
function below(count) {
  state = (state + 0x9e3779b9) | 0;
  const mixed = Math.imul(state ^ state >>> 16, 0x85ebca6b);
  return (Math.imul(mixed ^ mixed >>> 13, 0xc2b2ae35) >>> 8) % count;
}
const pick = (list) => list[below(list.length)];

function changed(text) {
  for (let left = below(4); left > 0; left--) {
    const at = below(text.length + 1), from = below(text.length + 1);
    text = text.slice(0, at) + pick([pick(PIECES), pick(PIECES), "", text.slice(from, from + below(40))]) + text.slice(at + pick([0, 0, 1, below(20)]));
  }
  return text;
}

/** It is refused in words for the user, or else is a work that can be sent on. */
async function checkLink(code) {
  const { work } = await page.readLink(code).catch((error) => {
    assert.ok(error instanceof page.LinkError, error);
    return {};
  });
  if (!work) return null;
  assert.ok(work.files.has(work.scene));
  for (const [name, text] of work.files) {
    assert.equal(typeof text, "string");
    assert.equal(posix.resolve("/scene", name), `/scene/${name}`);
    assert.equal(posix.resolve("/scene", page.folderOf(work.scene), page.relativeTo(work.scene, name)), `/scene/${name}`);
  }
  assert.deepEqual((await page.readLink((await page.writeLink(work)).code)).work, work);
  return work;
}

function valueOf(text) {
  const errors = [];
  const value = parse(text, errors, { allowTrailingComma: true });
  assert.deepEqual(errors, []);
  return value;
}

/** What the page adds to a scene's text leaves it whole. Tells whether it could add. */
function checkText({ files, scene }) {
  const text = files.get(scene);
  page.objectsOf(files, scene);
  page.locationAt(text, below(text.length + 1));
  const [path, key] = pick([[["objects"], "added"], [["scripts"], null], [["objects", "camera"], "added"]]);
  const longer = page.withMember(text, path, key, { a: [1] });
  if (longer === null) return false;
  valueOf(longer);
  const last = page.nodeAt(longer, path).children.at(-1);
  assert.equal(longer.slice(last.offset, last.offset + last.length), `${key ? `"${key}": ` : ""}{"a": [1]}`);
  let kept = 0;
  for (let at = 0; at < longer.length; at++) kept += longer[at] === text[kept];
  assert.equal(kept, text.length);
  return true;
}

const [seconds, firstSeed = Date.now() % 1e9] = process.argv.slice(2).map(Number);
let [runs, opened, edited] = [0, 0, 0];
for (const end = Date.now() + 1000 * seconds; runs === 0 || Date.now() < end; runs++) {
  state = Math.imul(firstSeed + runs, 0x2545f491);
  const files = [[below(3) ? "a.json" : changed("lib/a.json"), changed(pick(SCENES))], [changed("lib/b.lua"), changed("a\r\nb")]];
  const json = JSON.stringify({ title: changed("Title"), scene: files[0][0], files, leftOut: ["c.png"] });
  try {
    const code = wrap(below(3) ? json : changed(json));
    const work = await checkLink(below(8) ? code : changed(code));
    if (work) [opened, edited] = [opened + 1, edited + checkText(work)];
  } catch (error) {
    console.error(`The round with the seed ${firstSeed + runs} fails.`);
    throw error;
  }
}
console.log(`${runs} runs from the seed ${firstSeed}: ${opened} links opened, and ${edited} scenes were added to.`);
assert.ok(runs < 100 || (edited > runs / 20 && opened < runs));
