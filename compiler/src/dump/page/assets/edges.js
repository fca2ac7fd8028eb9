// Routes edges. Blocks hang from the top of their rank, and nothing stands between two ranks. An edge runs straight
// past a rank, beside its blocks, and swerves only between ranks. So no edge passes behind a block.

/** @typedef {{ top: number, bottom: number, boxes: Box[] }} Rank */
/** @typedef {Frame & { block: Block, right: number, top: number, bottom: number, removed: boolean }} Box */
/** @typedef {{ row: Row, box: Box, y: number }} Port */

const LANE_WIDTH = 5;
const LANES = 8;
const laneOffset = (/** @type {number} */ lane) => 12 + LANE_WIDTH * (lane % LANES);

/** Path commands that go up or down from the rank `first`, with an x for that rank and for each one after it. */
function through(/** @type {Rank[]} */ ranks, /** @type {number} */ first, /** @type {number[]} */ xs, direction = 1) {
  const swerves = xs.slice(1).map((x, index) => {
    if (x === xs[index]) return "";
    const [left, entered] = [ranks[first + index * direction], ranks[first + (index + 1) * direction]];
    const [from, to] = direction > 0 ? [left.bottom + 12, entered.top - 10] : [left.top - 10, entered.bottom + 12];
    const middle = (from + to) / 2;
    return `V${from}C${xs[index]} ${middle} ${x} ${middle} ${x} ${to}`;
  });
  return swerves.join("");
}

/**
 * A path from the side of one block to the same side of another, which gives way to the blocks between them.
 * @param {Rank[]} ranks
 * @param {"left" | "right"} side
 * @param {{ box: Box, y: number, offset: number }} from
 * @param {{ box: Box, y: number, offset: number }} to
 * @param {number} berth how far it keeps from other blocks
 */
function alongside(ranks, side, from, to, berth) {
  const beside = (/** @type {Box} */ box, /** @type {number} */ offset) => box[side] + (side === "left" ? -offset : offset);
  const direction = Math.sign(to.box.rank - from.box.rank);
  const xs = [beside(from.box, from.offset)];
  for (let rank = from.box.rank + direction; rank !== to.box.rank; rank += direction) {
    const x = xs[xs.length - 1];
    const obstacle = ranks[rank].boxes.find(({ left, right }) => x > left - laneOffset(LANES - 1) && x < right + 8);
    xs.push(obstacle ? beside(obstacle, berth) : x);
  }
  if (direction) xs.push(beside(to.box, to.offset));
  return `M${from.box[side]} ${from.y}H${xs[0]}${through(ranks, from.box.rank, xs, direction)}V${to.y}H${to.box[side]}`;
}

/** Forward edges follow the lanes of the layout, from one block's bottom to the next one's top. The others go round the right. */
function controlEdges(/** @type {Rank[]} */ ranks) {
  const boxes = new Map(ranks.flatMap((rank) => rank.boxes.map((box) => [box.block.id, box])));
  const edges = [...boxes.values()].flatMap((from) => from.block.exits.flatMap((exit, index) => {
    const to = boxes.get(exit.to);
    return to ? [{ from, to, way: exit.way, lanes: from.lanes[index] }] : [];
  }));
  const laidOut = new Set(edges.filter(({ from, to, lanes }) => to.rank === from.rank + lanes.length + 1));
  const starts = spread([...laidOut], (edge) => edge.from, ({ to, lanes }) => lanes[0] ?? to.left + to.width / 2);
  const ends = spread([...laidOut], (edge) => edge.to, ({ from, lanes }) => lanes.at(-1) ?? from.left + from.width / 2);

  return edges.flatMap((edge) => {
    const { from, to, way, lanes } = edge;
    const [start, end] = [starts.get(edge) ?? from.right, ends.get(edge) ?? to.right];
    // Short edges have the innermost lane to themselves, or they would vanish in the long ones.
    const offset = laneOffset(Math.abs(to.rank - from.rank) <= 2 ? 0 : 1 + (to.rank % 4));
    const d = laidOut.has(edge)
      ? `M${start} ${from.bottom}${through(ranks, from.rank, [start, ...lanes, end])}V${to.top}`
      : alongside(ranks, "right", { box: from, y: from.bottom - 12, offset }, { box: to, y: to.top + 12, offset }, offset);
    const path = shape("path", { d, class: to.removed ? "removed" : "control", "data-from": from.block.id, "data-to": to.block.id });
    return way ? [path, shape("text", { x: start + 4, y: from.bottom + 12 }, way)] : [path];
  });
}

/**
 * Gives the edges that meet one side of a block an x each, in the order of where they are heading.
 * @template Edge
 * @param {Edge[]} edges
 * @param {(edge: Edge) => Box} boxOf
 * @param {(edge: Edge) => number} heading
 */
function spread(edges, boxOf, heading) {
  const xs = /** @type {Map<Edge, number>} */ (new Map());
  for (const [{ left, width }, group] of Map.groupBy(edges, boxOf)) {
    group.sort((a, b) => heading(a) - heading(b));
    group.forEach((edge, index) => xs.set(edge, Math.round(left + (width * (index + 0.5)) / group.length)));
  }
  return xs;
}

/** Values go round the left, from the row that makes them to each row that uses them. */
function dataEdges(/** @type {Rank[]} */ ranks, /** @type {Port[]} */ ports) {
  const makers = new Map(ports.map((port) => [port.row.node, port]));
  const edges = ports.flatMap((to) => [...new Set(to.row.inputs)].flatMap((input) => {
    const from = makers.get(input);
    return from ? [{ from, to }] : [];
  }));
  const lanes = assignLanes(edges);
  return edges.map(({ from, to }) => {
    const end = (/** @type {Port} */ { box, y }, /** @type {number} */ shift) =>
      ({ box, y: y + shift, offset: laneOffset(lanes.get(box)?.get(from) ?? 0) });
    const d = alongside(ranks, "left", end(from, 4), end(to, -3), laneOffset(LANES - 1) + LANE_WIDTH);
    return shape("path", { d, class: "data", "data-from": from.row.node, "data-to": to.row.node });
  });
}

/** Beside each block, gives each value a lane that is free for as long as it needs one. Short ones go innermost. */
function assignLanes(/** @type {{ from: Port, to: Port }[]} */ edges) {
  const stretches = edges.flatMap(({ from, to }) => [from, to].map(({ box }) => {
    const ys = [from.y, to.y].map((y) => Math.min(Math.max(y, box.top), box.bottom));
    return { box, value: from, top: Math.min(...ys), bottom: Math.max(...ys) };
  }));
  return new Map([...Map.groupBy(stretches, ({ box }) => box)].map(([box, beside]) => {
    const spans = [...Map.groupBy(beside, ({ value }) => value)].map(([value, parts]) => ({
      value,
      top: parts.reduce((top, part) => Math.min(top, part.top), Infinity),
      bottom: parts.reduce((bottom, part) => Math.max(bottom, part.bottom), 0),
    }));
    spans.sort((a, b) => a.bottom - b.bottom || b.top - a.top);
    const freeFrom = /** @type {number[]} */ ([]);
    return [box, new Map(spans.map(({ value, top, bottom }) => {
      const free = freeFrom.findIndex((y) => y <= top);
      const lane = free < 0 ? freeFrom.length : free;
      freeFrom[lane] = bottom;
      return [value, lane];
    }))];
  }));
}
