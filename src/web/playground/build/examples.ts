// Gathers the shipped scenes for the gallery, each with the text files that it names.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { parse, visit } from "jsonc-parser";
import type { Example } from "../shipped";

export const PICTURES = "docs/images";
/** These lead their groups, and the rest follow by name. */
const FIRST = ["underwater", "ocean", "beach", "forest-pond", "shore", "lake", "grass-field", "boids", "feeding", "shader", "deer", "storm"];

function exampleOf(path: string, name: string, group: Example["group"]): Example {
  // The playground has the schema already, so the line that names it goes, with its comment.
  const text = readFileSync(path, "utf8").replace(/^(?: *\/\/.*\n)? *"\$schema".*\n/m, "");
  const files = new Map([[basename(path), text]]);
  visit(text, {
    onLiteralValue(value: unknown) {
      if (typeof value !== "string" || !/\.(lua|glsl)$/.test(value)) return;
      const beside = join(dirname(path), value);
      files.set(value, readFileSync(existsSync(beside) ? beside : value, "utf8"));
    },
  });
  const { description = "" } = parse(text) as { description?: string };
  const isStarter = group === "starter";
  return {
    name, group, description,
    title: isStarter ? "My scene" : name.replace("-", " ").replace(/^./, (letter) => letter.toUpperCase()),
    picture: !isStarter && existsSync(join(PICTURES, `${name}.jpg`)) ? `pictures/${name}.jpg` : null,
    scene: basename(path),
    files: [...files],
  };
}

function examplesIn(folder: string, group: Example["group"]): Example[] {
  const rank = (name: string) => FIRST.includes(name) ? FIRST.indexOf(name) : FIRST.length;
  return readdirSync(folder)
    .filter((file) => /^[^.]+\.json$/.test(file))
    .map((file) => basename(file, ".json"))
    .sort((a, b) => rank(a) - rank(b) || a.localeCompare(b, "en"))
    .map((name) => exampleOf(join(folder, `${name}.json`), name, group));
}

export const gatherExamples = (): Example[] => [
  exampleOf("scenes/starter/scene.json", "new", "starter"),
  ...examplesIn("scenes", "scene"),
  ...examplesIn("scenes/examples", "example"),
];
