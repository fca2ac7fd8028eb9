// The pane with the graph: blocks of rows, what a pass did to them, the choice, and the zoom.

const RANK_GAP = 52;
const MARGIN = { top: 14, right: 64 };
const SMALLEST_READABLE = 0.8;

/** The rows on show, by their elements. */
const shownRows = /** @type {Map<HTMLElement, Row>} */ (new Map());
let scale = 1;

/** Draws a version. Without `marked`, what its pass did is left out. */
function drawGraph(/** @type {Version | undefined} */ version, /** @type {boolean} */ marked) {
  shownRows.clear();
  const drawn = (version?.blocks ?? []).flatMap((block, index) => {
    const { changes, layout } = /** @type {Version} */ (version);
    const isRemoved = (/** @type {Row} */ row) => changes[row.node]?.kind === "removed";
    const rows = block.rows.map((row) => data.rows[row]);
    const [removed, frame] = [rows.every(isRemoved), data.layouts[layout][index]];
    if (removed && !marked) return [];
    const nodes = rows.filter((row) => marked || !isRemoved(row)).map((row) => drawRow(row, marked ? changes[row.node] : undefined));
    const heading = element("h3", {}, [`b${block.id}${removed ? ", removed" : ""}`]);
    const view = element("div", { id: `b${block.id}`, className: removed ? "block removed" : "block" }, [heading, ...nodes]);
    Object.assign(view.style, { left: `${frame.left}px`, width: `${frame.width}px` });
    return [{ view, nodes, box: { ...frame, block, removed, right: frame.left + frame.width, top: 0, bottom: 0 } }];
  });
  byId("blocks").replaceChildren(element("div", {}, drawn.map(({ view }) => view)));

  // All is measured before anything moves, so that the browser lays the text out once.
  const ranks = stack(drawn.map(({ box, view }) => ({ box, height: view.offsetHeight })));
  const ports = drawn.flatMap(({ box, nodes }) => nodes.filter((node) => node.dataset.change !== "removed").map((node) =>
    ({ row: /** @type {Row} */ (shownRows.get(node)), box, y: box.top + node.offsetTop + 10 })));
  for (const { view, box } of drawn) view.style.top = `${box.top}px`;
  byId("edges").replaceChildren();
  for (const edge of [...dataEdges(ranks, ports), ...controlEdges(ranks)]) byId("edges").append(edge);

  const width = drawn.reduce((right, { box }) => Math.max(right, box.right, ...box.lanes.flat()), 0) + MARGIN.right;
  Object.assign(byId("drawing").style, { width: `${width}px`, height: `${(ranks.at(-1)?.bottom ?? 0) + MARGIN.top}px` });
  zoomTo(scale);
}

/** Puts each rank below the tallest block of the one before. */
function stack(/** @type {{ box: Box, height: number }[]} */ measured) {
  const byRank = Map.groupBy(measured, ({ box }) => box.rank);
  let top = MARGIN.top;
  return Array.from({ length: Math.max(-1, ...byRank.keys()) + 1 }, (_, index) => {
    const boxes = (byRank.get(index) ?? []).map(({ box, height }) => Object.assign(box, { top, bottom: top + height }));
    const rank = { top, bottom: Math.max(top, ...boxes.map((box) => box.bottom)), boxes };
    top = rank.bottom + RANK_GAP;
    return rank;
  });
}

function drawRow(/** @type {Row} */ row, /** @type {Change | undefined} */ change) {
  const node = element("div", { id: `v${row.node}`, className: "node", tabIndex: -1 });
  if (change?.kind === "rewritten") {
    const was = data.rows[change.was].text;
    node.append(...withDifferenceMarked(row.text, was), element("small", {}, ["was ", ...withDifferenceMarked(was, row.text)]));
  } else {
    node.append(change?.kind === "removed" ? element("del", {}, [row.text]) : row.text);
  }
  if (change?.kind === "moved") node.append(element("small", {}, [`was in b${change.from}`]));
  if (change) node.dataset.change = change.kind;
  if (row.callee !== undefined && row.callee in data.histories) {
    node.append(" ", Object.assign(functionLink(row.callee, "open"), { tabIndex: -1 }));
  }
  shownRows.set(node, row);
  return node;
}

/** Marks the words that `other` does not have. */
function withDifferenceMarked(/** @type {string} */ text, /** @type {string} */ other) {
  const words = (/** @type {string} */ whole) => whole.split(/([ ,]+)/);
  const kept = new Set([" ", ", ", ...words(other)]);
  return words(text).map((word) => (kept.has(word) ? word : element("mark", {}, [word])));
}

/** Lights up the chosen rows, their inputs, their uses and the edges between them. */
function highlight(/** @type {(row: Row) => boolean} */ isChosen) {
  const rows = [...shownRows.values()].filter(isChosen);
  const [chosen, inputs] = [new Set(rows.map((row) => row.node)), new Set(rows.flatMap((row) => row.inputs))];
  for (const [node, row] of shownRows) {
    const role = chosen.has(row.node) ? "chosen" : row.inputs.some((input) => chosen.has(input)) ? "use" : inputs.has(row.node) ? "input" : "";
    node.className = `node ${role}`;
  }
  for (const edge of all("#edges .data")) {
    edge.classList.toggle("lit", chosen.has(Number(edge.dataset.from)) || chosen.has(Number(edge.dataset.to)));
  }
  byId("edges").classList.toggle("has-choice", chosen.size > 0);
}

function overlapsPane(/** @type {HTMLElement} */ block) {
  const [inner, outer] = [block.getBoundingClientRect(), byId("graph").getBoundingClientRect()];
  return inner.right > outer.left && inner.left < outer.right && inner.bottom > outer.top && inner.top < outer.bottom;
}

/** Keeps the middle of the pane where it is. */
function zoomTo(/** @type {number} */ wanted) {
  const [pane, drawing] = [byId("graph"), byId("drawing")];
  const [x, y] = [(pane.scrollLeft + pane.clientWidth / 2) / scale, (pane.scrollTop + pane.clientHeight / 2) / scale];
  scale = Math.min(Math.max(wanted, Math.min(0.1, fittingScale())), 3);
  drawing.style.transform = `scale(${scale})`;
  drawing.style.setProperty("--hair", `${Math.max(1, 0.4 / scale)}px`);
  const [width, height] = [Math.floor(drawing.offsetWidth * scale), Math.floor(drawing.offsetHeight * scale)];
  Object.assign(byId("extent").style, { width: `${width}px`, height: `${height}px` });
  pane.scrollTo(x * scale - pane.clientWidth / 2, y * scale - pane.clientHeight / 2);
}

const widthScale = () => Math.min(1, byId("graph").clientWidth / byId("drawing").offsetWidth);
const fittingScale = () => Math.min(widthScale(), byId("graph").clientHeight / byId("drawing").offsetHeight);

/** For a first look: the whole width, if the text stays readable. */
function zoomToRead() {
  zoomTo(Math.max(widthScale(), SMALLEST_READABLE));
  byId("graph").scrollTop = 0;
  reveal(all(".block h3")[0]);
}
