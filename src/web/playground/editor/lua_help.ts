// Completion and hints for Lua, from the stubs, the library and the scene's own objects.

import { syntaxTree } from "@codemirror/language";
import type { EditorState } from "@codemirror/state";
import { keysOf, nodeAt, objectsOf } from "../scene_text";
import { own, shipped, type Member } from "../shipped";
import { endingOf, relativeTo, type Work } from "../work";
import { completionOf, hintAmong, textBefore, wordsOf, type Help } from "./help";

const { classes, aliases, globals, modules } = shipped.lua;

const STANDARD: Record<string, Member[]> = {
  math: wordsOf(`abs acos asin atan ceil cos deg exp floor fmod huge log max maxinteger min mininteger modf pi rad
    random sin sqrt tan tointeger type`),
  string: wordsOf("byte char find format gmatch gsub len lower match rep reverse sub upper"),
  table: wordsOf("concat insert move pack remove sort unpack"),
  coroutine: wordsOf("close create isyieldable resume running status wrap yield"),
  utf8: wordsOf("char charpattern codepoint codes len offset"),
};
const WORDS = wordsOf(`${Object.keys(STANDARD).join(" ")} assert error getmetatable ipairs next pairs pcall print require
  select setmetatable tonumber tostring type and break do else elseif end false for function goto if in local nil not or
  repeat return then true until while`);

/** What each name that the script assigns stands for: "scene.fish", or the name of a module. */
function assignedIn(text: string): Map<string, string> {
  const assigned = new Map<string, string>();
  for (const [, names = "", values = ""] of text.matchAll(/\blocal +(\w[\w, ]{0,200})= *(.*)/g)) {
    const sources = values.replace(/--.*/, "").split(",").map((value) => value.trim());
    names.split(",").forEach((name, i) => {
      const [, object, module] = /^(scene\.\w+)$|^require *\(?["'](\w+)["']\)?$/.exec(sources[i] ?? "") ?? [];
      assigned.set(name.trim(), object ?? module ?? "");
    });
  }
  return assigned;
}

/** The members of what an expression such as "scene.fish" stands for. */
function membersOf(expression: string, text: string, work: Work): readonly Member[] {
  const [first = "", name, ...rest] = (assignedIn(text).get(expression) ?? expression).split(".");
  if (first !== "scene") {
    return name ? [] : own(classes, globals.find((global) => global.name === first)?.type ?? first) ?? own(STANDARD, first) ?? [];
  }
  const objects = objectsOf(work.files, work.scene);
  for (const [, made = "", type = ""] of text.matchAll(/\bscene\.(\w+) *= *\{\s*type *= *["'](\w+)/g)) objects.set(made, type);
  if (name === undefined) {
    return [...objects].map(([name, type]) => ({ name, type, doc: own(shipped.schema.definitions, type)?.description ?? "" }));
  }
  if (rest.length > 0) return [];
  const json = work.files.get(work.scene);
  const declared = typeof json === "string" ? keysOf(nodeAt(json, ["objects", name, "parameters"])) : [];
  return [...own(classes, `eelgrass.${objects.get(name)}`) ?? [], ...declared.map((name) => ({ name, type: "control", doc: "" }))];
}

/** The names that may start at a place, or null if it is not after a dot or a colon. */
function membersAt(state: EditorState, at: number, work: Work): readonly Member[] | null {
  const [, expression, mark] = /(\w+(?:\.\w+)*)([.:])$/.exec(textBefore(state, at)) ?? [];
  if (expression === undefined) return null;
  return membersOf(expression, state.doc.toString(), work).filter(({ type }) => type.startsWith("fun(self") === (mark === ":"));
}

/** The strings that may be written after the quote at a place. */
function stringsAt(state: EditorState, quote: number, work: Work, path: string): readonly Member[] {
  const before = textBefore(state, quote);
  if (/\brequire *\(?$/.test(before)) {
    const others = [...work.files.keys()].filter((other) => other !== path && endingOf(other) === "lua").map((other) => relativeTo(path, other));
    return [...modules, ...others.filter((other) => !other.startsWith("../")).map((other) =>
      ({ name: other.slice(0, -".lua".length).replaceAll("/", "."), type: "module", doc: "" }))];
  }
  const [, expression = "", name, mark] = /(\w+(?:\.\w+)*)\.(\w+) *([=~]?=|\() *$/.exec(before) ?? [];
  const { type = "" } = membersOf(expression, state.doc.toString(), work).find((member) => member.name === name) ?? {};
  const wanted = mark === "(" ? /^fun\(\w+\??: (\w+)/.exec(type)?.[1] ?? "" : type;
  return [...(own(aliases, wanted) ?? wanted).matchAll(/"((?:[^"\\]|\\.)*)"/g)].map(([, name = ""]) => ({ name, type: "", doc: "" }));
}

export const luaHelp: Help = {
  complete(context, work, path) {
    const { state, pos } = context;
    const token = syntaxTree(state).resolveInner(pos, -1);
    if (token.name === "comment") return null;
    if (token.name === "string") {
      const open = context.matchBefore(/["'][^"']*/);
      return open?.from === token.from ? { from: open.from + 1, options: stringsAt(state, open.from, work, path).map(completionOf) } : null;
    }
    const from = context.matchBefore(/\w*/)?.from ?? pos;
    if (/^\d/.test(state.sliceDoc(from, pos))) return null;
    const members = membersAt(state, from, work);
    if (members) return { from, options: members.map(completionOf), validFor: /^\w*$/ };
    if (from === pos && !context.explicit) return null;
    const locals = wordsOf([...assignedIn(state.doc.toString()).keys()].join(" "));
    return { from, options: [...globals, ...WORDS, ...locals].map(completionOf), validFor: /^\w*$/ };
  },

  hint: (state, at, work) => hintAmong(state, at, (from) => membersAt(state, from, work) ?? [...globals, ...modules]),
};
