// What a scene's text gains when a file is made or dropped, so that the file shows at once.

import type { FileBody, Point } from "../runtime/api";
import type { Placing } from "./placing";
import { nodeAt, objectsOf, withMember } from "./scene_text";
import { baseOf, endingOf, isMesh, PICTURE_ENDINGS, relativeTo, stemOf, type Work } from "./work";

export interface Kind {
  readonly label: string;
  readonly about: string;
  readonly name: string;
  readonly text: string;
  readonly needsPlace?: true;
  /** The scene's text with the file in use, or null if the author has to see to that. */
  use?(scene: string, name: string, work: Work, place: Point): string | null;
  /** What the author is then told to do. */
  byHand?(name: string): string;
}

/** A name for a new object, from that of its file. */
function freeName(work: Work, file: string): string {
  const stem = stemOf(file).normalize("NFKD").replace(/\W+/g, "_").replace(/^[\d_]+|_+$/g, "").slice(0, 40).toLowerCase() || "model";
  const taken = objectsOf(work.files, work.scene);
  let name = stem;
  for (let n = 2; taken.has(name); n++) name = `${stem}_${n}`;
  return name;
}

export const KINDS: readonly Kind[] = [
  {
    label: "Script",
    about: "Lua that runs with the scene.",
    name: "script.lua",
    text: "-- This runs sixty times a second. Type `scene.` to see what you can change.\nfunction on.update()\n  \nend\n",
    // A list of its own would replace that of the scene that it extends.
    use: (scene, name) => nodeAt(scene, ["extends"]) && !nodeAt(scene, ["scripts"]) ? null : withMember(scene, ["scripts"], null, name),
    byHand: (name) => `To run it, add "${name}" to the scene’s "scripts".`,
  },
  {
    label: "Surface shader",
    about: "GLSL for a model’s material. It starts on a new sphere.",
    name: "surface.glsl",
    needsPlace: true,
    text: "uniform float bands = 6.0;\n\nvoid surface(inout Surface s, Point p) {\n" +
      "  float band = step(0.5, fract(p.local.y * bands + 0.2 * p.time));\n" +
      "  s.color = mix(vec3(0.9), vec3(0.8, 0.15, 0.05), band);\n  s.roughness = 0.3;\n}\n",
    use: (scene, shader, work, position) =>
      withMember(scene, ["objects"], freeName(work, "sphere"), { type: "model", shape: "sphere", shader, position }),
    byHand: (name) => `To use it, give a model "shader": "${name}".`,
  },
  {
    label: "Post shader",
    about: "GLSL for the finished picture.",
    name: "post.glsl",
    text: "vec3 post(vec3 color, Pixel p) {\n  float gray = dot(color, vec3(0.3, 0.6, 0.1));\n" +
      "  return mix(color, vec3(gray), smoothstep(0.2, 0.6, distance(p.uv, vec2(0.5))));\n}\n",
    use(scene, shader) {
      if (!nodeAt(scene, ["objects", "camera"])) return withMember(scene, ["objects"], "camera", { type: "camera", shader });
      return nodeAt(scene, ["objects", "camera", "shader"]) ? null : withMember(scene, ["objects", "camera"], "shader", shader);
    },
    byHand: (name) => `To use it, give the camera "shader": "${name}".`,
  },
  { label: "Empty file", about: "For a module, an include or another scene.", name: "module.lua", text: "" },
];

/**
 * The first mesh among new files, or else a lone image, unless some text names it already, as
 * when the file was missing.
 */
export function fileToShow(work: Work, added: ReadonlyMap<string, FileBody>): string | undefined {
  const paths = [...added.keys()];
  const path = paths.find(isMesh) ??
    paths.find((path) => paths.length === 1 && PICTURE_ENDINGS.includes(endingOf(path)));
  const isNamed = (name: string) => [...work.files.values()].some((body) =>
    typeof body === "string" && ['"', "'", "/", " "].some((before) => body.includes(before + name)));
  return path === undefined || isNamed(baseOf(path)) ? undefined : path;
}

/** The scene's text with a model that shows a mesh or an image, and that model's name. */
export function withModelOf(work: Work, path: string, placing: Placing): { text: string; name: string } | null {
  const scene = work.files.get(work.scene);
  const name = freeName(work, path);
  const key = isMesh(path) ? "file" : "texture";
  const model = { type: "model", [key]: relativeTo(work.scene, path), ...placing };
  const text = typeof scene === "string" ? withMember(scene, ["objects"], name, model) : null;
  return text === null ? null : { text, name };
}
