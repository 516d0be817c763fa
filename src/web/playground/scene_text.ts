// Reads a scene's JSON as far as it goes, and adds to it without disturbing its comments or layout.

import { createScanner, findNodeAtLocation, getLocation, parseTree, type Location, type Node, type ParseError } from "jsonc-parser";
import type { FileBody, Files } from "../runtime/api";
import { shipped } from "./shipped";
import { folderOf } from "./work";

const MAX_BASES = 16;

/** The parser recurses, so text that is nested without end counts as unreadable. */
function treeOf(text: string, errors: ParseError[] = []): Node | undefined {
  try {
    return parseTree(text, errors, { allowTrailingComma: true });
  } catch {
    return undefined;
  }
}

export function nodeAt(text: string, path: (string | number)[]): Node | undefined {
  const tree = treeOf(text);
  return tree && findNodeAtLocation(tree, path);
}

export function locationAt(text: string, at: number): Pick<Location, "path" | "previousNode" | "isAtPropertyKey"> {
  try {
    return getLocation(text, at);
  } catch {
    return { path: [], isAtPropertyKey: false };
  }
}

export const keysOf = (node: Node | undefined): string[] =>
  node?.type === "object" ? (node.children ?? []).map((property) => String(property.children?.[0]?.value)) : [];

/** The type of each of a scene's objects by its name, with the default ones and those of the scenes that it extends. */
export const objectsOf = (files: Files, path: string, text = files.get(path)): Map<string, string> =>
  new Map([["sky", "sky"], ["camera", "camera"], ...typesIn(files, path, text, 0)]);

function typesIn(files: Files, path: string, text: FileBody | undefined, depth: number): Map<string, string> {
  const tree = typeof text === "string" && depth <= MAX_BASES ? treeOf(text) : undefined;
  if (!tree) return new Map();
  const base = String(findNodeAtLocation(tree, ["extends"])?.value ?? "");
  const basePath = folderOf(path) + base;
  const baseText = files.get(basePath) ?? shipped.examples.find(({ name }) => name === base)?.files[0]?.[1];
  const objects = baseText === undefined ? new Map<string, string>() : typesIn(files, basePath, baseText, depth + 1);
  for (const { children: [key, object] = [] } of findNodeAtLocation(tree, ["objects"])?.children ?? []) {
    const type: unknown = object && findNodeAtLocation(object, ["type"])?.value;
    if (object?.type === "null") objects.delete(String(key?.value));
    else if (typeof type === "string") objects.set(String(key?.value), type);
  }
  return objects;
}

/** The first token from a place on that is not a space or a comment, or "" at the end. */
export function tokenAfter(text: string, from: number): string {
  const scanner = createScanner(text, true);
  scanner.setPosition(from);
  scanner.scan();
  return text.slice(scanner.getTokenOffset(), scanner.getPosition());
}

/** JSON on one line, spaced as the shipped scenes are. */
export function inline(value: unknown): string {
  return JSON.stringify(value, null, 1).replace(/,\n */g, ", ").replace(/\n */g, "");
}

/**
 * The text with one more member at the end of the object or list at `path`, which is made if it is
 * missing. Gives null if the text is broken, since the place is then a guess.
 */
export function withMember(text: string, path: string[], key: string | null, value: unknown): string | null {
  const errors: ParseError[] = [];
  const tree = treeOf(text, errors);
  if (!tree || errors.length > 0) return null;
  const parent = findNodeAtLocation(tree, path);
  if (!parent) return withMember(text, path.slice(0, -1), path.at(-1) ?? null, key === null ? [value] : { [key]: value });
  if (parent.type !== (key === null ? "array" : "object")) return null;

  const member = key === null ? inline(value) : `${JSON.stringify(key)}: ${inline(value)}`;
  const closing = parent.offset + parent.length - 1;
  const last = parent.children?.at(-1);
  const lastEnd = last ? last.offset + last.length : parent.offset + 1;
  const comma = last && tokenAfter(text, lastEnd) !== "," ? "," : "";
  const end = text.slice(0, closing).trimEnd().length;
  const indent = /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", last?.offset ?? closing) + 1))?.[0] ?? "";
  const gap = text.slice(end, closing).includes("\n") ? `\n${indent}${last ? "" : "  "}` : last ? " " : "";
  return text.slice(0, lastEnd) + comma + text.slice(lastEnd, end) + gap + member + text.slice(end);
}
