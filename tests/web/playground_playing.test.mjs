// The playground with the real player behind it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { PLAYER, ROOT, scratch } from "./harness.mjs";
import { codeOf } from "./links.mjs";
import { button, downloaded, drop, playground, retype, saved, see, share, shownText } from "./playground.mjs";

// Half a pixel to a point keeps software rendering quick.
const profile = playground([], { viewport: { width: 900, height: 620 }, deviceScaleFactor: 0.5 });

const SCENE = `{
  "version": 1,
  "objects": {
    "dial": {"type": "controls", "parameters": {"gain": {"default": 1, "max": 9, "whole": true, "doc": "<i>up</i>"}}},
    "camera": {"type": "camera", "shader": "a.glsl"} // Mine.
  },
  "scripts": ["a.lua"]
}`;
const paint = (color) => `vec3 post(vec3 color, Pixel p) {\n  return ${color};\n}`;
const ticking = (word) => `state.ticks = state.ticks or 0
print("${word} at " .. state.ticks)
function on.update()
  state.ticks = state.ticks + 1
  if state.ticks % 10 == 0 then print("${word} ticks") end
end`;
const LINK = `#scene=${codeOf({ "a.json": SCENE, "a.lua": ticking("one"), "a.glsl": paint("vec3(1, 0, 0)") })}`;

const playing = (page) => page.locator("#cover").waitFor({ state: "hidden" });
const printed = (page, words) => page.waitForEvent("console", (line) => line.text().includes(words));
const mended = (page) => page.locator("#problems li").first().waitFor({ state: "detached" });

/** The size of a PNG, and the color in its middle. */
function look(page, png) {
  return page.evaluate(async (letters) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(letters), (c) => c.charCodeAt(0))]));
    const pen = new OffscreenCanvas(1, 1).getContext("2d");
    pen.drawImage(image, -(image.width >> 1), -(image.height >> 1));
    return { width: image.width, color: [...pen.getImageData(0, 0, 1, 1).data.slice(0, 3)] };
  }, png.toString("base64"));
}

async function shows(page, isRight, clip) {
  for (let tries = 0; ; tries++) {
    const { color } = await look(page, await page.screenshot({ clip: clip ?? await page.locator("#stage").boundingBox() }));
    if (isRight(color)) return;
    assert.ok(tries < 100, `The picture's middle is ${color}.`);
    await page.waitForTimeout(200);
  }
}
const mostly = (channel) => (color) => color.every((value, i) => i === channel ? value > 100 : value < color[channel] / 2);

test("playground: an edit reloads, a broken one changes nothing, and each error is at its line", async (t) => {
  const page = await (await profile(t)).open(LINK);
  await printed(page, "one ticks");
  await shows(page, mostly(0));
  const reloaded = printed(page, "two at");
  await retype(page, "a.lua", ticking("two"));
  assert.ok(Number(/\d+/.exec((await reloaded).text())) >= 10, "`state` is kept");
  await retype(page, "a.glsl", paint("vec3(0, 1, 0)"));
  await shows(page, mostly(1));

  for (const [file, good, broken, line, marked] of [
    ["a.json", SCENE, SCENE.replace('"shader"', '/* é水🐟 */ "fov": "wide", "shader"'), 5, /^"wide"$/],
    ["a.lua", ticking("two"), `${ticking("three")}\nerror("<img src=x>")`, 7, /^error/],
    ["a.glsl", paint("vec3(0, 1, 0)"), paint("unknown"), 2, /unknown/],
  ]) {
    await retype(page, file, broken);
    await see(page, "#problems button", `${file}:${line}`);
    await page.getByRole("tab", { selected: false }).first().click();
    await page.locator("#problems button").first().click();
    assert.equal(await page.locator(".cm-activeLine").textContent(), broken.split("\n")[line - 1]);
    assert.match((await page.locator(".cm-activeLine .cm-lintRange-error").allTextContents()).join(""), marked);
    assert.equal(await page.locator('img[src="x"], #controls i').count(), 0);
    await printed(page, "two ticks");
    await page.keyboard.press("Control+z");
    assert.equal(await shownText(page), good);
    await mended(page);
  }
  await shows(page, mostly(1));
});

test("playground: the panel's Save edits the text, and undo takes that back", async (t) => {
  const page = await (await profile(t)).open(LINK);
  await page.getByLabel("Gain").press("ArrowRight");
  await button(page, "Save 1 value").waitFor();
  assert.match((await share(page)).cautions, /lacks 1 tuned value/);
  await page.getByRole("link", { name: "Eelgrass gallery" }).click();
  await see(page, "#question", "Discard 1 tuned value?");
  await button(page, "Cancel").click();
  await button(page, "Panel").click();
  await see(page, '#panel[aria-pressed="true"]');
  await page.locator("canvas").press("Control+s", { delay: 300 });
  await see(page, ".cm-line", '"gain": 2');
  assert.equal((await shownText(page)).replace(/,\s*"gain": 2/, ""), SCENE);
  await saved(page);

  await page.locator(".cm-content").press("Control+z");
  assert.equal(await shownText(page), SCENE);
  await page.waitForFunction(() => document.querySelector("#controls input").value === "1");
  await page.getByLabel("Gain").press("End");
  await button(page, "Save 1 value").click();
  await see(page, ".cm-line", '"gain": 9');
});

test("playground: a thing is picked, dragged and copied in the picture, and Save writes that", async (t) => {
  const yard = `{"version": 1, "objects": {
  "sky": {"type": "sky", "clouds": 0},
  "box": {"type": "model", "position": [4, 0, 0] /* Mine. */},
  "camera": {"type": "camera", "position": [0, 20, 0], "target": [0, 0, 0], "fov": 90}
}}`;
  const wide = await profile(t, { viewport: { width: 1400, height: 600 }, deviceScaleFactor: 1 });
  const page = await wide.open(`#scene=${codeOf({ "a.json": yard })}`);
  await playing(page);
  await button(page, "Panel").click();
  const stage = await page.locator("canvas").boundingBox();
  // From straight above, the picture is 40 m high.
  const at = (x, z) => [stage.x + stage.width / 2 + x * stage.height / 40, stage.y + stage.height * (0.5 + z / 40)];
  const isOrange = ([red, green, blue]) => red > 240 && green < 200 && blue < 90;
  const middle = { x: at(4, 0)[0] - 2, y: at(4, 0)[1] - 2, width: 4, height: 4 };
  await shows(page, (color) => Math.max(...color) < 60, { ...middle, x: stage.x + 12, y: stage.y + stage.height - 30 });
  await page.mouse.click(...at(4, 0));
  await page.mouse.move(...at(15, 15));
  await shows(page, isOrange, middle);

  await page.keyboard.down("Control");
  await page.mouse.move(...at(4, 0));
  await page.mouse.down();
  await page.mouse.move(...at(9.2, 6.8), { steps: 3 });
  await page.mouse.up();
  await page.keyboard.press("d");
  await page.keyboard.up("Control");
  await button(page, "Save 2 values").click();
  await see(page, ".cm-line", '"box2"');
  const copy = '  "box2": {"type": "model", "position": [9, 0, 7]}';
  const lines = (await shownText(page)).split("\n").map((line) => line.replace(/,$/, ""));
  assert.deepEqual(lines.sort(), [...yard.replace("[4, 0, 0]", "[9, 0, 7]").replace(/,$/gm, "").split("\n"), copy].sort());
});

test("playground: a dropped model shows, and its pack plays natively and opens again", async (t) => {
  const page = await (await profile(t)).open(`#scene=${codeOf({ "a.json": '{"version": 1}' })}`);
  await playing(page);
  // It is in centimetres, and far from its own origin.
  await drop(page, {
    "gem.obj": "mtllib gem.mtl\nusemtl red\nv 600 0 0\nv 400 0 0\nv 500 100 0\nv 500 -100 0\nv 500 0 100\nv 500 0 -100\n" +
      "f 1 3 5\nf 3 2 5\nf 2 4 5\nf 4 1 5\nf 3 1 6\nf 2 3 6\nf 4 2 6\nf 1 4 6\n",
    "gem.mtl": "newmtl red\nKd 1 0 0\nKe 1 0 0\n",
  });
  await shows(page, mostly(0));
  const still = await downloaded(page, "Still");
  const { width, color } = await look(page, still.bytes);
  assert.ok(still.name === "sent.png" && width > 900 && mostly(0)(color), `${still.name}, ${width}, ${color}`);
  await drop(page, { "coral.png": readFileSync(join(ROOT, "assets/coral/coral.png")) });
  await see(page, ".cm-line", '"texture": "coral.png"');

  const pack = join(scratch(), "gem.zip");
  writeFileSync(pack, (await downloaded(page, "Download pack")).bytes);
  execFileSync(PLAYER, [pack, "--check"]);
  const text = await shownText(page);
  await drop(page, { "cut.zip": readFileSync(pack).subarray(0, 200) });
  await see(page, ".notice", "“cut.zip” cannot be opened as a pack");
  assert.equal(await shownText(page), text);

  await page.getByRole("link", { name: "Eelgrass gallery" }).click();
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Open a pack or files").click()]);
  await chooser.setFiles(pack);
  await see(page, ".notice", "“gem” is open");
  assert.equal(await shownText(page), text);
  await playing(page);
  await button(page, "Dismiss").click();
  await shows(page, mostly(0));
});

test("playground: after a runaway script or a lost context, the text is whole and the scene plays again", async (t) => {
  const page = await (await profile(t)).open(`#scene=${codeOf({ "a.json": SCENE, "a.lua": "while true do end", "a.glsl": paint("vec3(1, 0, 0)") })}`);
  await see(page, "#problems button", /a\.lua:1.*(instructions|processor)/);
  await see(page, "#cover", "once the problem");
  await retype(page, "a.lua", ticking("one"));
  await playing(page);

  await page.workers()[0].evaluate(() => {
    WebGL2RenderingContext.prototype.viewport = function () { this.getExtension("WEBGL_lose_context")?.loseContext(); };
  });
  await see(page, "#cover", "graphics context");
  assert.equal(await shownText(page), ticking("one"));
  await retype(page, "a.glsl", paint("vec3(0, 0, 1)"));
  await button(page, "Start the picture again").click();
  await playing(page);
  await shows(page, mostly(2));
});
