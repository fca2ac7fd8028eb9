// Browsers, and a folder to run the commands in. Both commands must be built already.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, afterEach, before, describe } from "node:test";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";

export const WIDE = { width: 1280, height: 800 };
export const NARROW = { width: 400, height: 720 };

const binaries = resolve(process.env.CARGO_TARGET_DIR ?? join(import.meta.dirname, "../../target"), "debug");

// Its name needs quoting in a shell, and escaping in HTML.
export const folder = mkdtempSync(join(tmpdir(), "it's <a> $folder "));
process.on("exit", () => rmSync(folder, { recursive: true }));

export const write = (name, text) => writeFileSync(join(folder, name), text);

/** Runs `playc` or `playfuzz`, and gives its standard output. */
export function run(command, words, expectedStatus = 0) {
  const { status, stdout, stderr, error } = spawnSync(join(binaries, command), words, { cwd: folder, encoding: "utf8", maxBuffer: Infinity });
  assert.equal(status, expectedStatus, `${command} ${words.join(" ")}: ${error ?? stderr}`);
  return stdout;
}

const BROWSERS = [
  {
    browser: "chrome",
    commands: ["google-chrome", "chromium"],
    args: ["--disable-gpu", "--disable-quic", "--disable-component-update", ...(process.getuid() === 0 ? ["--no-sandbox"] : [])],
  },
  { browser: "firefox", commands: ["firefox-esr", "firefox"], args: [] },
];

function findOnPath(commands) {
  const found = commands.map((command) => spawnSync("which", [command], { encoding: "utf8" }).stdout.trim()).find(Boolean);
  return found ?? assert.fail(`none of ${commands.join(", ")} is on the PATH`);
}

/**
 * Declares the same tests for each browser. They get `open(file, viewport)`, and fail on any error in a page.
 * If `SCREENSHOTS` names a folder, each test leaves a picture there.
 */
export function inEachBrowser(title, declareTests) {
  for (const { browser, commands, args } of BROWSERS) {
    describe(`${title} in ${browser}`, () => {
      const errors = [];
      let instance, page;
      before(async () => {
        instance = await puppeteer.launch({ browser, args, executablePath: findOnPath(commands) });
        page = await instance.newPage();
        page.on("pageerror", (error) => errors.push(error.message));
      });
      afterEach(async ({ name }) => {
        const pictures = process.env.SCREENSHOTS;
        if (pictures) {
          mkdirSync(pictures, { recursive: true });
          await page.screenshot({ path: join(pictures, `${browser} ${title} ${name}.png`.replaceAll(" ", "-")) });
        }
        assert.deepEqual(errors.splice(0), []);
      });
      after(() => instance?.close());
      declareTests(async (file, viewport = WIDE) => {
        await page.setViewport(viewport);
        await page.goto(pathToFileURL(join(folder, file)).href);
        return page;
      });
    });
  }
}

export const texts = (page, selector) =>
  page.$$eval(selector, (found) => found.filter((each) => each.checkVisibility()).map((each) => each.textContent));

export const text = async (page, selector) => (await texts(page, selector)).join("\n");

/** Whether the start of the element is on the screen, with nothing over it. */
export const isInSight = (page, selector) =>
  page.$eval(selector, (target) => {
    const [{ left, top }] = target.getClientRects();
    return target.contains(document.elementFromPoint(left + 4, top + 4));
  });

export const scrollsSideways = (page) => page.$eval("html", (root) => root.scrollWidth > root.clientWidth);

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** Presses a key until the focus is on such an element. */
export async function pressUntil(page, key, selector) {
  for (let presses = 0; !(await page.$(`${selector}:focus`)); presses++) {
    assert.ok(presses < 50, `${key} does not lead to ${selector}`);
    await press(page, key);
  }
}
