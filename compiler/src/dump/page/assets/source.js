// The pane with the source: whose each line is, and which calls on it were inlined.

/** The functions that have code on each line, as they were built. A named one that starts there comes first. */
const owners = /** @type {Map<string, Set<number>>} */ (new Map());

/** The inlined calls on each line, from left to right. */
const inlinedCalls = Map.groupBy(
  functionIds.flatMap((callee) => data.histories[callee].inlinings.map((call) => ({ ...call, callee })))
    .sort((a, b) => a.column - b.column),
  ({ line }) => line,
);

function prepareSource() {
  const built = functionIds.filter((id) => versionAt(id, 0));
  const own = (/** @type {number} */ id, /** @type {string} */ line) => owners.set(line, (owners.get(line) ?? new Set()).add(id));
  for (const id of built) if (id !== TOP_LEVEL && data.histories[id].name) own(id, data.histories[id].line);
  for (const id of built) rowsOf(data.histories[id].versions[0]).forEach((row) => own(id, row.line));
  for (const line of all("#source li")) {
    line.tabIndex = -1;
    line.classList.toggle("remarked", line.childElementCount > 1);
    if (inlinedCalls.has(line.id)) linkInlinedCalls(line);
  }
}

/** Makes each callee's name a link. Where the line does not name it, a link follows the line. */
function linkInlinedCalls(/** @type {HTMLElement} */ line) {
  const [code] = all("code", line);
  let column = 1;
  const words = code.textContent.split(/([\p{ID_Continue}$#]+)/u).map((text) => {
    column += [...text].length;
    return { text, end: column, link: /** @type {HTMLElement | null} */ (null) };
  });
  const wordsByText = Map.groupBy(words, ({ text }) => text);
  const calls = Map.groupBy(inlinedCalls.get(line.id) ?? [], (call) => `${call.column} ${definitionOf(call.callee)}`);
  for (const [call] of calls.values()) {
    const { name, label } = data.histories[call.callee];
    const namesakes = wordsByText.get(name === "constructor" ? label.split(".")[0] : name);
    const word = namesakes?.find(({ end, link }) => end > call.column && !link);
    const link = functionLink(call.callee, word?.text ?? `↳ ${label}`);
    Object.assign(link, { tabIndex: -1, title: `${label} is inlined here` });
    if (word) word.link = link;
    else code.after(link);
  }
  code.replaceWith(element("code", {}, words.map(({ text, link }) => link ?? text)));
}

/** The function to show for a click on a line. A line without code belongs with the one above it. */
function functionOfLine(/** @type {Element} */ clicked, /** @type {number} */ current, /** @type {number} */ step) {
  let line = /** @type {Element | null} */ (clicked);
  while (line && !owners.has(line.id)) line = line.previousElementSibling;
  const definitions = [...(owners.get(line?.id ?? "") ?? [])].map(definitionOf);
  if (!definitions.length || definitions.includes(definitionOf(current))) return current;
  const copies = functionIds.filter((id) => definitionOf(id) === definitions[0]);
  return copies.find((id) => isLive(versionAt(id, step))) ?? copies[0];
}

/** A line, and the lines of all that was inlined at it. */
function withInlinedLines(/** @type {string} */ line) {
  const lines = new Set([line]);
  for (const each of lines) {
    for (const { callee } of inlinedCalls.get(each) ?? []) {
      rowsOf(data.histories[callee].versions[0]).filter((row) => lineNumber(row.line)).forEach((row) => lines.add(row.line));
    }
  }
  return lines;
}

/** Shows as much as fits of a function, from its start, and then this pass's first remark on it. */
function revealSource(/** @type {number} */ id) {
  all("#source .own").at(-1)?.scrollIntoView({ block: "nearest" });
  (document.getElementById(data.histories[id].line) ?? all("#source .own")[0])?.scrollIntoView({ block: "nearest" });
  reveal(all(".own .remark.current")[0]);
}

function markSource(/** @type {number} */ id, /** @type {number} */ step) {
  const definition = definitionOf(id);
  for (const [line, ids] of owners) {
    document.getElementById(line)?.classList.toggle("own", [...ids].some((owner) => definitionOf(owner) === definition));
  }
  for (const remark of all(".remark")) remark.classList.toggle("current", remark.dataset.pass === data.steps[step].name);
}
