// What is on show, and the controls that change it. The address holds the view, so a reload or a link keeps it.

/** @typedef {{ function: number, step: number, line: string, node: string, remarks: boolean }} View */

const ZOOM_STEP = 1.25;
const menu = /** @type {HTMLSelectElement} */ (byId("function"));
const remarksBox = /** @type {HTMLInputElement} */ (byId("remarks"));
const stepButtons = all("#steps button");

/** @type {View} */
let view = { function: -1, step: -1, line: "", node: "", remarks: false };

/** Whatever the address lacks or has wrong is as the page opens. */
function viewInAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const [id, step] = ["function", "step"].map((name) => Number.parseInt(fields.get(name) ?? ""));
  return {
    function: id in data.histories ? id : mainFunction(),
    step: step in data.steps ? step : RESULT,
    line: fields.get("line") ?? "",
    node: fields.get("node") ?? "",
    remarks: fields.has("remarks") ? fields.get("remarks") === "true" : remarksBox.defaultChecked,
  };
}

/** Only a change of function adds to the browser's history. */
function go(/** @type {Partial<View>} */ change) {
  const next = { ...view, ...change };
  const record = next.function === view.function ? "replaceState" : "pushState";
  show(next);
  const fields = Object.entries(next).map(([name, value]) => [name, String(value)]);
  history[record](null, "", `#${new URLSearchParams(fields.filter(([, value]) => value))}`);
}

function show(/** @type {View} */ next) {
  const [isNewFunction, isNewStep] = [next.function !== view.function, next.step !== view.step];
  const isNewLine = next.line !== view.line;
  view = next;
  remarksBox.checked = view.remarks;
  byId("source").classList.toggle("all-remarks", view.remarks);
  if (isNewFunction || isNewStep) showStep();
  if (isNewFunction) zoomToRead();

  const lines = view.line && !view.node ? withInlinedLines(view.line) : new Set();
  highlight((row) => `v${row.node}` === view.node || lines.has(row.line));
  for (const line of all("#source .chosen")) line.classList.remove("chosen");
  const line = document.getElementById(view.line)?.closest("li");
  line?.classList.add("chosen");

  if (line && (isNewFunction || isNewStep || isNewLine)) reveal(line);
  else if (isNewFunction || isNewStep) revealSource(view.function);
  const sights = isNewStep ? [".node.chosen[data-change]", "[data-change]", ".node.chosen"] : [".node.chosen"];
  // The next graph may have nothing where the pane was scrolled to.
  const isBlank = isNewStep && !all(".block").some(overlapsPane);
  reveal(sights.flatMap((selector) => all(selector))[0] ?? (isBlank ? all(".block h3")[0] : null));
}

function showStep() {
  const hadFocus = byId("graph").contains(document.activeElement);
  const version = versionAt(view.function, view.step);
  const stops = stopsOf(view.function);
  menu.value = String(view.function);
  stepButtons.forEach((button, step) => {
    button.ariaCurrent = String(step === view.step);
    button.classList.toggle("idle", !stops.includes(step));
  });
  byId("caption").replaceChildren(...caption(view.function, view.step));
  byId("drawing").classList.toggle("gone", !isLive(version));
  // A function that is gone is drawn as it last was.
  const drawn = version && !isLive(version) ? versionAt(view.function, version.step - 1) : version;
  drawGraph(drawn, drawn?.step === view.step);
  byId("next-change").toggleAttribute("disabled", !all("[data-change]").length);
  markSource(view.function, view.step);
  reveal(stepButtons[view.step]);
  if (hadFocus) (document.getElementById(view.node) ?? byId("graph")).focus({ preventScroll: true });
}

function chooseNode(/** @type {HTMLElement | undefined} */ node) {
  const row = node && shownRows.get(node);
  if (row) go({ node: `v${row.node}`, line: row.line });
}

/** @type {Record<string, () => void>} */
const actions = {
  earlier: () => go({ step: stopsOf(view.function).findLast((step) => step < view.step) ?? view.step }),
  later: () => go({ step: stopsOf(view.function).find((step) => step > view.step) ?? view.step }),
  "next-change": () => {
    const firstOfEachRun = all(":not([data-change]) + [data-change]");
    chooseNode(firstOfEachRun[(firstOfEachRun.findIndex(({ id }) => id === view.node) + 1) % firstOfEachRun.length]);
  },
  "zoom-in": () => zoomTo(scale * ZOOM_STEP),
  "zoom-out": () => zoomTo(scale / ZOOM_STEP),
  fit: () => zoomTo(fittingScale()),
};

/** Each pane is one stop for Tab, and the arrows move within it. */
function moveFocus(/** @type {HTMLElement} */ pane, /** @type {number} */ by) {
  const items = all("[tabindex]", pane);
  const focused = items.indexOf(/** @type {HTMLElement} */ (document.activeElement));
  const start = items.find((item) => item.matches(".chosen, [aria-current=true]")) ?? all(".own", pane)[0] ?? items[0];
  const next = focused < 0 ? start : items[focused + by];
  next?.focus({ preventScroll: true });
  reveal(next);
}

function onKey(/** @type {KeyboardEvent} */ event) {
  const target = /** @type {HTMLElement} */ (event.target);
  if (event.ctrlKey || event.metaKey || event.altKey || target === menu) return;
  const pane = /** @type {HTMLElement | null} */ (target.closest("#steps, #source, #graph"));
  /** @type {Record<string, (() => void) | false | null>} */
  const keys = {
    ArrowLeft: actions.earlier,
    ArrowRight: actions.later,
    ArrowUp: pane && (() => moveFocus(pane, -1)),
    ArrowDown: pane && (() => moveFocus(pane, 1)),
    Enter: target.matches("li, .node") && (() => target.click()),
    Escape: () => go({ line: "", node: "" }),
    n: actions["next-change"],
    "+": actions["zoom-in"],
    "=": actions["zoom-in"],
    "-": actions["zoom-out"],
    0: actions.fit,
  };
  const action = keys[event.key];
  if (!action) return;
  event.preventDefault();
  action();
}

function onClick(/** @type {MouseEvent} */ event) {
  const target = /** @type {HTMLElement} */ (event.target);
  const [link, line] = [target.closest("a"), target.closest("#source li")];
  if (link) {
    event.preventDefault();
    const fields = new URLSearchParams(link.hash.slice(1));
    go({ function: Number(fields.get("function")), line: fields.get("line") ?? "", node: "" });
  } else if (line) {
    go({ function: functionOfLine(line, view.function, view.step), line: line.id, node: "" });
  } else {
    chooseNode(/** @type {HTMLElement} */ (target.closest(".node")));
  }
}

function onWheel(/** @type {WheelEvent} */ event) {
  if (!event.ctrlKey) return;
  event.preventDefault();
  zoomTo(scale * ZOOM_STEP ** (-event.deltaY / 100));
}

function start() {
  for (const id of functionIds) {
    const { label, name, line, versions, inlinings } = data.histories[id];
    const fate = isLive(versions.at(-1)) ? "" : inlinings.length ? ", inlined" : ", removed";
    const place = name || id === TOP_LEVEL || !lineNumber(line) ? "" : ` at line ${lineNumber(line)}`;
    menu.add(new Option(`${label}${place} (f${id}${fate})`, String(id)));
  }
  prepareSource();
  stepButtons.forEach((button, step) => Object.assign(button, { tabIndex: -1, onclick: () => go({ step }) }));
  for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;
  menu.onchange = () => go({ function: Number(menu.value), line: "", node: "" });
  remarksBox.onchange = () => go({ remarks: remarksBox.checked });
  byId("graph").addEventListener("wheel", onWheel, { passive: false });
  addEventListener("click", onClick);
  addEventListener("keydown", onKey);
  addEventListener("hashchange", () => show(viewInAddress()));
  show(viewInAddress());
}

start();
