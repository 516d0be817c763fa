// The keys, while the canvas has the focus. Tab, and most of the browser's shortcuts, stay the page's.

import type { Input } from "./messages";

// Keys are named for their place on a US keyboard, so that WASD is a cluster on every layout.
const NAMES: Readonly<Record<string, string>> = {
  Space: "space", Enter: "enter", NumpadEnter: "enter", Backspace: "backspace", Escape: "escape",
  Insert: "insert", Delete: "delete", Home: "home", End: "end",
  PageUp: "page_up", PageDown: "page_down",
  ArrowLeft: "left", ArrowRight: "right", ArrowUp: "up", ArrowDown: "down",
  ShiftLeft: "shift", ShiftRight: "shift", AltLeft: "alt", AltRight: "alt",
  ControlLeft: "control", ControlRight: "control", MetaLeft: "control", MetaRight: "control",
  Quote: "'", Comma: ",", Minus: "-", Period: ".", Slash: "/", Semicolon: ";", Equal: "=",
  BracketLeft: "[", Backslash: "\\", BracketRight: "]", Backquote: "`",
  F1: "f1", F2: "f2", F3: "f3", F4: "f4", F6: "f6", F7: "f7", F8: "f8", F9: "f9",
};

const PANEL_KEYS = ["f1", "f2"];
/** With Ctrl. V comes with the paste event, which brings the text. */
const PANEL_SHORTCUTS = ["a", "c", "x", "y", "z", "s", "f", "d", "e", "left", "right", "backspace"];
const MODIFIERS = ["shift", "control", "alt"];

function nameOf(code: string): string | undefined {
  return NAMES[code] ?? /^(?:Key|Digit|Numpad)(.)$/.exec(code)?.[1]?.toLowerCase();
}

export function listenToKeys(
  canvas: HTMLCanvasElement,
  hasPanel: boolean,
  send: (input: Input) => void,
  signal: AbortSignal,
): void {
  const held = new Map<string, string>(); // The letter of each key that is down.
  const release = (name: string): void => {
    const letter = held.get(name);
    if (letter !== undefined) send({ kind: "key", name, letter, down: false });
    held.delete(name);
  };
  const releaseAll = (): void => {
    for (const name of held.keys()) release(name);
  };

  const press = (event: KeyboardEvent): void => {
    const name = nameOf(event.code);
    const letter = /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() : (name ?? "");
    const types = /^.$/u.test(event.key);
    // On Windows, AltGr comes as Ctrl with Alt.
    const isShortcut = event.metaKey || (event.ctrlKey && !(event.altKey && types));
    if (name && !MODIFIERS.includes(name)) {
      if (!hasPanel && PANEL_KEYS.includes(name)) return;
      if (isShortcut ? !hasPanel || !PANEL_SHORTCUTS.includes(letter) : event.altKey && !types) return;
      if (name !== "escape") event.preventDefault();
    }
    if (name && !event.repeat) {
      held.set(name, letter);
      send({ kind: "key", name, letter, down: true });
    }
    if (hasPanel && types && !isShortcut) {
      send({ kind: "character", codePoint: event.key.codePointAt(0) ?? 0 });
    }
  };

  const paste = (event: ClipboardEvent): void => {
    const text = event.clipboardData?.getData("text/plain");
    if (!hasPanel || !text || document.activeElement !== canvas || !held.has("control")) return;
    send({ kind: "paste", text });
    for (const down of [true, false]) send({ kind: "key", name: "v", letter: "v", down });
  };

  const lift = (event: KeyboardEvent): void => {
    // A Mac tells of no release while Command is down.
    if (event.key === "Meta") releaseAll();
    else release(nameOf(event.code) ?? "");
  };

  canvas.addEventListener("keydown", press, { signal });
  canvas.addEventListener("keyup", lift, { signal });
  canvas.addEventListener("blur", releaseAll, { signal });
  document.addEventListener("paste", paste, { signal });
}
