// Builds the playground. It runs at the top of the tree, as: node playground.mjs PLAYER_FOLDER OUT_FOLDER

import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "esbuild";
import type { Schema, Shipped } from "../shipped";
import { gatherExamples, PICTURES } from "./examples";
import { readGlsl, readLua } from "./vocabulary";

const SOURCES = "src/web/playground";
const [player = "", out = ""] = process.argv.slice(2);
const readJson = (path: string): unknown => JSON.parse(readFileSync(path, "utf8"));

/** The licence of each package that has a file among the bundle's inputs. */
function noticesOf(inputs: readonly string[]): string {
  const folders = new Set(inputs.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []));
  return [...folders].sort().map((folder) => {
    const { name, version } = readJson(join(folder, "package.json")) as { name: string; version: string };
    const licence = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
    if (!licence) throw new Error(`The playground bundles ${name}, which has no licence file.`);
    return `==== ${name} ${version} ====\n\n${readFileSync(join(folder, licence), "utf8").trim()}\n\n`;
  }).join("");
}

const shipped: Shipped = {
  examples: gatherExamples(),
  schema: readJson("scenes/scene.schema.json") as Schema,
  lua: readLua(),
  glsl: readGlsl(),
  data: readJson(join(player, "data.json")) as Shipped["data"],
};

rmSync(out, { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: { playground: `${SOURCES}/main.ts`, style: `${SOURCES}/style/all.css` },
  outdir: out,
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  mainFields: ["module", "main"],
  define: { SHIPPED: JSON.stringify(shipped) },
  loader: { ".woff2": "file" },
  assetNames: "fonts/[name]",
  metafile: true,
  logLevel: "warning",
});
cpSync(player, join(out, "player"), { recursive: true, dereference: true });
for (const { picture } of shipped.examples) if (picture) cpSync(join(PICTURES, basename(picture)), join(out, picture));
writeFileSync(join(out, "notices.txt"),
  `The playground's page includes these works of others.\n\n${noticesOf(Object.keys(metafile.inputs))}\n` +
  readFileSync(join(player, "notices.txt"), "utf8"));
for (const file of ["icon.svg", "index.html"]) cpSync(join(SOURCES, file), join(out, file));
