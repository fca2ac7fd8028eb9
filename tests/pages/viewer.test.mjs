// `playc ir --format html`.

import assert from "node:assert/strict";
import { test } from "node:test";
import { NARROW, inEachBrowser, isInSight, press, pressUntil, run, scrollsSideways, text, texts, write } from "./support.mjs";

const TWICE = `class Point {
  constructor(readonly x: number, readonly y: number) {}
  plus(other: Point) { return new Point(this.x + other.x, this.y + other.y); }
}
function twice(x: number, y: number) {
  const p = new Point(x, y);
  return p.plus(p).x;
}
`;

const FLOW = `function fib(n: number): number {
  return n < 2 ? n : fib(n - 1) + fib(n - 2);
}
function search(rows: number[][], wanted: number) {
  let seen = 0;
  for (const row of rows) {
    for (let i = 0; i < row.length; i++) {
      if (row[i] === wanted) return seen;
      try { seen += new Array(i - wanted).length; } catch { continue; }
    }
  }
  if (seen > Infinity) console.log("never", seen);
  return -1;
}
`;

const MAIN = `import { area } from "./shapes.ts";
function total(sizes: number[]) {
  return sizes.map((size) => area(size)).length;
}
console.log(total([Math.random()]));
`;

const ODD_NAME = "<b>&amp;.js";
const ODD_LINE = `const odd = { "<i>"(n) { return n + "</script><img src=x onerror=throw(1)><!-- 名前 😀"; } }; console.log(odd["<i>"](process.argv));`;

function makePage(page, name, source, ...flags) {
  write(name, source);
  write(page, run("playc", ["ir", name, "--format", "html", ...flags]));
}

makePage("twice.html", "twice.ts", TWICE);
makePage("remarks.html", "twice.ts", TWICE, "--remarks");
makePage("flow.html", "flow.ts", FLOW);
write("shapes.ts", "export function area(side: number) {\n  return side * side;\n}\n");
makePage("main.html", "main.ts", MAIN);
makePage("odd.html", ODD_NAME, `\ufeff${ODD_LINE}\r\n`, "--remarks");

const shownFunction = (page) => page.$eval("#function", (menu) => menu.selectedOptions[0].text.split(" (")[0]);
const shownStep = (page) => text(page, "#steps [aria-current=true]");
const clickStep = async (page, name) => (await page.$$("#steps button"))[(await texts(page, "#steps button")).indexOf(name)].click();
const clickLine = (page, line) => page.click(`#file0-${line}`, { offset: { x: 16, y: 8 } });
const drawnWidth = (page) => page.$eval("#drawing", (drawing) => drawing.getBoundingClientRect().width);
const showsABlock = (page) =>
  page.$eval("#graph", (pane) => {
    const { left, top, width, height } = pane.getBoundingClientRect();
    const shares = Array.from({ length: 19 }, (_, index) => (index + 1) / 20);
    return shares.some((x) => shares.some((y) => document.elementFromPoint(left + x * width, top + y * height).closest(".block")));
  });

/** Runs in the page. Steps through all versions of all functions, and measures each edge against the blocks and rows. */
function inspectEdges() {
  const report = { control: 0, data: 0, faults: [] };
  const menu = document.getElementById("function");
  const bounds = (block) => ({ left: block.offsetLeft, top: block.offsetTop, right: block.offsetLeft + block.offsetWidth, bottom: block.offsetTop + block.offsetHeight });
  const touches = ({ x, y }, box) => x > box.left - 1 && x < box.right + 1 && y > box.top - 1 && y < box.bottom + 1;
  function endOf(path, end) {
    if (!path.matches(".data")) return bounds(document.getElementById(`b${path.dataset[end]}`));
    const row = document.getElementById(`v${path.dataset[end]}`);
    const block = bounds(row.parentElement);
    return { ...block, top: block.top + row.offsetTop, bottom: block.top + row.offsetTop + row.offsetHeight };
  }
  /** The straight pieces of a path, each as its two ends. The browser's `getPointAtLength` takes minutes for all paths. */
  function piecesOf(path) {
    const points = [];
    for (const [, command, numbers] of path.getAttribute("d").matchAll(/([A-Za-z])([^A-Za-z]*)/g)) {
      const [last, [a, b, c, d, e, f]] = [points.at(-1), numbers.split(" ").map(Number)];
      const mix = (t, p, q, r, s) => (1 - t) ** 3 * p + 3 * (1 - t) ** 2 * t * q + 3 * (1 - t) * t ** 2 * r + t ** 3 * s;
      const curve = () => [0.25, 0.5, 0.75, 1].map((t) => ({ x: mix(t, last.x, a, c, e), y: mix(t, last.y, b, d, f) }));
      points.push(...{ M: () => [{ x: a, y: b }], H: () => [{ ...last, x: a }], V: () => [{ ...last, y: a }], C: curve }[command]());
    }
    return points.slice(1).map((point, index) => [points[index], point]);
  }
  const crosses = ([p, q], box) =>
    Math.max(p.x, q.x) > box.left + 1 && Math.min(p.x, q.x) < box.right - 1 && Math.max(p.y, q.y) > box.top + 1 && Math.min(p.y, q.y) < box.bottom - 1;
  for (const { value, text } of menu.options) {
    menu.value = value;
    menu.dispatchEvent(new Event("change"));
    for (const step of document.querySelectorAll("#steps :not(.idle)")) {
      step.click();
      const blocks = [...document.querySelectorAll(".block")].map(bounds);
      for (const path of document.querySelectorAll("#edges path")) {
        report[path.matches(".data") ? "data" : "control"]++;
        const pieces = piecesOf(path);
        const fault = (what) => report.faults.push(`${text} after ${step.textContent}: ${path.outerHTML} ${what}`);
        if (pieces.some((piece) => blocks.some((block) => crosses(piece, block)))) fault("passes behind a block");
        if (!touches(pieces[0][0], endOf(path, "from"))) fault("starts elsewhere");
        if (!touches(pieces.at(-1)[1], endOf(path, "to"))) fault("ends elsewhere");
      }
    }
  }
  return report;
}

inEachBrowser("the viewer", (open) => {
  test("opens on the user's function, and names the file", async () => {
    const page = await open("twice.html");
    assert.equal(await shownFunction(page), "twice");
    assert.match(await page.title(), /^twice\.ts/);
    assert.match(await text(page, ".node"), /Add/);
    assert.doesNotMatch(await text(page, "#function"), /\$/);
  });

  test("shows what a pass removed and rewrote", async () => {
    const page = await open("twice.html");
    await clickStep(page, "scalar-replace");
    const removed = await texts(page, "[data-change=removed]");
    const left = (await texts(page, ".node")).length - removed.length;
    assert.match(removed.join(), /New Point/);
    assert.match(await text(page, "#caption"), new RegExp(`^scalar-replace removed ${removed.length} nodes.* became ${left}\\.`));
    await clickStep(page, "unbox");
    assert.match(await text(page, "[data-change=rewritten]"), /Add .* as Doublewas v\d+ = Add .*: number$/m);
    await clickStep(page, "result");
    assert.deepEqual(await texts(page, "[data-change]"), []);
  });

  test("scrolls to each change", async () => {
    const page = await open("flow.html");
    await clickStep(page, "build");
    await press(page, "ArrowRight");
    while ((await shownStep(page)) !== "result") {
      if (await page.$("[data-change]")) assert.ok(await isInSight(page, "[data-change]"), await shownStep(page));
      await page.$eval("#graph", (pane) => pane.scrollTo(0, 0));
      await press(page, "ArrowRight");
    }
  });

  test("finds the graph again after a step that marks nothing", async () => {
    const page = await open("flow.html");
    await clickStep(page, "build");
    await press(page, "+", "+", "+", "+", "+", "+");
    await page.$eval("#graph", (pane) => pane.scrollTo(pane.scrollWidth, 0));
    assert.equal(await showsABlock(page), false);
    await clickStep(page, "result");
    assert.ok(await showsABlock(page));
  });

  test("draws every edge between its ends and clear of the blocks", async () => {
    const page = await open("flow.html");
    const { control, data, faults } = await page.evaluate(inspectEdges);
    assert.deepEqual(faults, []);
    assert.ok(control > 100 && data > 100, `${control} control edges, ${data} data edges`);
  });

  test("labels the ways out of a branch", async () => {
    const page = await open("flow.html");
    await clickLine(page, 2);
    const branches = (await texts(page, ".node")).flatMap((row) => row.match(/^Branch .*, b(\d+), b(\d+)$/)?.slice(1) ?? []);
    const labels = await page.$$eval("#edges text", (found) => found.map((label) => [label.previousSibling.dataset.to, label.textContent]));
    assert.ok(branches.length > 0);
    assert.deepEqual(Object.fromEntries(labels), Object.fromEntries(branches.map((to, index) => [to, index % 2 ? "false" : "true"])));
  });

  test("zooms and fits", async () => {
    const page = await open("flow.html");
    const width = await drawnWidth(page);
    await page.click("#zoom-in");
    assert.ok((await drawnWidth(page)) > width);
    await page.click("#fit");
    assert.ok(await page.$eval("#graph", (pane) => pane.scrollWidth <= pane.clientWidth && pane.scrollHeight <= pane.clientHeight));
  });

  test("shows remarks at their lines", async () => {
    assert.match(await text(await open("remarks.html"), "#file0-7 .remark"), /`Point\.plus` is inlined/);
    const page = await open("twice.html");
    assert.deepEqual(await texts(page, ".remark"), []);
    await clickStep(page, "inline");
    assert.match(await text(page, "#file0-7 .remark"), /`Point\.plus` is inlined/);

    // `fib` calls itself twice on this line.
    await open("flow.html");
    await clickLine(page, 2);
    const remarks = await texts(page, "#file0-2 .remark");
    assert.ok(remarks.length > 0);
    assert.deepEqual(remarks, [...new Set(remarks)]);
  });

  test("goes to the function of a line, in any module", async () => {
    const page = await open("main.html");
    for (const [target, name] of [["#file1-2", "area"], ["#file0-3", "total"], ["#file0-3 > a", "<anonymous> at line 3"], ["#file0-5", "<top level>"]]) {
      await page.click(target, { offset: { x: 6, y: 8 } });
      assert.equal(await shownFunction(page), name);
    }
  });

  test("follows an inlined call there and back", async () => {
    const page = await open("twice.html");
    await page.click("#file0-7 a");
    assert.equal(await shownFunction(page), "Point.plus");
    assert.match(await text(page, "#caption"), /inlined into twice at line 7/);
    await page.click("#caption a");
    assert.equal(await shownFunction(page), "twice");
    assert.match(await text(page, ".node.chosen"), /Add/);
    await clickLine(page, 3);
    assert.equal(await shownFunction(page), "Point.plus");
  });

  test("keeps the choice through stepping and reloading", async () => {
    const page = await open("flow.html");
    await clickLine(page, 2);
    await clickStep(page, "build");
    await (await page.$(".node::-p-text(Sub)")).click();
    const state = async () => [await shownFunction(page), await page.$eval(".node.chosen", ({ id }) => id), await text(page, "li.chosen code")];
    const chosen = await state();
    await press(page, "ArrowRight");
    assert.deepEqual([await shownStep(page), await state()], ["infer", chosen]);
    await page.reload();
    assert.deepEqual([await shownStep(page), await state()], ["infer", chosen]);
  });

  test("works by keyboard alone", async () => {
    const page = await open("twice.html");
    await pressUntil(page, "Tab", "#source");
    await pressUntil(page, "ArrowDown", "#file0-7 a");
    await press(page, "Enter");
    assert.equal(await shownFunction(page), "Point.plus");
    await pressUntil(page, "Tab", "#caption a");
    await press(page, "Enter");
    await pressUntil(page, "Tab", "#graph");
    await press(page, "ArrowDown", "Enter", "ArrowLeft");
    assert.deepEqual([await shownFunction(page), await shownStep(page)], ["twice", "unbox"]);
    assert.match(await text(page, ".node.chosen:focus"), /Add/);
    const width = await drawnWidth(page);
    await press(page, "+");
    assert.ok((await drawnWidth(page)) > width);
  });

  test("works at 400 px", async () => {
    const page = await open("twice.html", NARROW);
    await clickStep(page, "scalar-replace");
    assert.equal(await scrollsSideways(page), false);
    assert.ok(await page.$eval("#caption", (caption) => caption.scrollHeight <= caption.clientHeight));
    for (const selector of ["#function", "#file0-5", "#file0-6 .remark.current", "#caption", "#fit", "[data-change]"]) {
      assert.ok(await isInSight(page, selector), selector);
    }
  });

  test("keeps the program's text as text", async () => {
    const page = await open("odd.html");
    assert.ok((await page.title()).startsWith(ODD_NAME));
    assert.equal(await text(page, "#file0-1 code"), ODD_LINE);
    await clickStep(page, "build");
    assert.match(await text(page, ".node"), /<\/script><img/);
    assert.equal(await page.$("img, i"), null);
  });
});
