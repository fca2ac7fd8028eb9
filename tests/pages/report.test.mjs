// `playfuzz report`.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { NARROW, WIDE, folder, inEachBrowser, isInSight, press, pressUntil, run, scrollsSideways, text, texts, write } from "./support.mjs";

function campaign(name, status, ...flags) {
  run("playfuzz", ["run", "--seed=3", "--size=10", "--dialect=core", "--no-witness", "--jobs=1", "--out", name, ...flags], status);
  run("playfuzz", ["report", name]);
}

// It passes its trial, and is found only from the folder where the campaign starts.
write("engine.sh", `grep -q '"ready' "$1" && echo ready || { echo '</pre><img src=x>'; echo '<i>why' >&2; }`);
campaign("engine", 1, "--programs=3", "--variant=against", "--against=sh engine.sh {}");
campaign("clean", 0, "--programs=2");
campaign("empty", 0, "--programs=0");
// Format version 1, with one finding that is blamed and one that is not yet reduced.
cpSync(join(import.meta.dirname, "../../fuzz/harness/tests/version-1/part1"), join(folder, "stored"), { recursive: true });
run("playfuzz", ["report", "stored"]);

const background = (page, selector) => page.$eval(selector, (target) => getComputedStyle(target).backgroundColor);

/** As a user who has only the system's own commands on the path. */
const paste = (command) => spawnSync("sh", ["-c", command], { cwd: folder, env: { PATH: "/usr/bin:/bin" }, encoding: "utf8" });

inEachBrowser("the report", (open) => {
  test("prints replay commands that work as they stand", async () => {
    assert.equal(paste("command -v playfuzz").stdout, "");
    for (const [name, findings] of [["engine", 1], ["stored", 2]]) {
      const page = await open(`${name}/report.html`);
      const commands = await page.$$(".replay code");
      assert.equal(commands.length, findings);
      for (const command of commands) {
        await command.click();
        const { status, stdout, stderr } = paste(await page.evaluate(() => getSelection().toString()));
        assert.equal(status, 1, stderr);
        assert.match(stdout, /0 skipped, 1 failed/);
      }
    }
  });

  test("tells findings from none, and none from an empty campaign", async () => {
    const colours = new Set();
    for (const [name, headline] of [["stored", "2 findings"], ["empty", "Empty campaign"], ["clean", "No findings"]]) {
      const page = await open(`${name}/report.html`);
      assert.equal(await text(page, "h1"), headline);
      assert.ok((await page.title()).startsWith(headline));
      assert.doesNotMatch(await text(page, "dl"), /uncaught|error/);
      colours.add(await background(page, "#verdict"));
    }
    assert.equal(colours.size, 3);
  });

  for (const viewport of [WIDE, NARROW]) {
    test(`has the verdict and the list on the first screen at ${viewport.width} px`, async () => {
      const page = await open("stored/report.html", viewport);
      for (const selector of ["h1", "#cautions b", "#index li:last-child a"]) assert.ok(await isInSight(page, selector), selector);
      assert.match(await text(page, "#cautions"), /Not yet reduced: 1 finding/);
      assert.match(await text(page, "#index li:last-child mark"), /not yet reduced/);
      assert.equal(await scrollsSideways(page), false);
    });

    test(`colours the blame and does not clip it at ${viewport.width} px`, async () => {
      const page = await open("stored/report.html", viewport);
      await pressUntil(page, "Tab", "#index a");
      await press(page, "Enter");
      await page.waitForSelector("#edb53c7e:target");
      assert.ok(await isInSight(page, "#edb53c7e h2"));
      assert.equal(await text(page, ".blame"), readFileSync(join(folder, "stored/findings/edb53c7e/blame.txt"), "utf8"));
      assert.ok(await page.$eval(".blame", (blame) => blame.scrollHeight <= blame.clientHeight && blame.scrollWidth <= blame.clientWidth));
      assert.deepEqual([(await texts(page, ".blame .red")).length, (await texts(page, ".blame .green")).length], [3, 1]);
      const colours = await Promise.all([".blame", ".blame .red", ".blame .green"].map((selector) => background(page, selector)));
      assert.equal(new Set(colours).size, 3);
    });
  }

  test("keeps an engine's output as text, and links to the files", async () => {
    const page = await open("engine/report.html");
    assert.match(await text(page, ".difference .red"), /<\/pre><img src=x>/);
    assert.equal(await text(page, ".stderr"), "<i>why\n");
    assert.equal(await page.$("img, i"), null);
    assert.equal((await texts(page, ".seeds > code")).length, 3);
    const files = await page.$$eval(".files a", (links) => links.map(({ href }) => href));
    assert.ok(files.some((file) => file.endsWith("/reduced.js")) && files.every((file) => existsSync(fileURLToPath(file))));
  });
});
