// Questions about functions and their versions.

const TOP_LEVEL = 0;
const RESULT = data.steps.length - 1;
const functionIds = Object.keys(data.histories).map(Number);

const isLive = (/** @type {Version | undefined} */ version) => Boolean(version?.blocks.length);
const lineNumber = (/** @type {string} */ line) => Number(line.split("-")[1]);
const rowsOf = (/** @type {Version} */ version) => version.blocks.flatMap(({ rows }) => rows.map((row) => data.rows[row]));

/** Undefined before a pass makes the function. */
const versionAt = (/** @type {number} */ id, /** @type {number} */ step) =>
  data.histories[id].versions.findLast((version) => version.step <= step);

/** The steps that are worth a stop. */
const stopsOf = (/** @type {number} */ id) => [...data.histories[id].versions.map(({ step }) => step), RESULT];

/** The same for a function and its copies. */
function definitionOf(/** @type {number} */ id) {
  const { line, column, label } = data.histories[id];
  return `${line}:${column}:${label}`;
}

/** The function that the user most likely came for: one on show, else one that lasts, the largest first. */
function mainFunction() {
  const merits = functionIds.map((id) => {
    const { pinned, versions } = data.histories[id];
    const size = rowsOf(/** @type {Version} */ (versions.findLast(isLive))).length;
    return { id, isOwn: Number(id !== TOP_LEVEL), pinned: Number(pinned), lasts: Number(isLive(versions.at(-1))), size };
  });
  merits.sort((a, b) => b.isOwn - a.isOwn || b.pinned - a.pinned || b.lasts - a.lasts || b.size - a.size);
  return merits[0].id;
}
