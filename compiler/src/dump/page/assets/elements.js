// Small helpers for the document. Text becomes text nodes, and is never parsed as markup.

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @returns {HTMLElement[]} */
const all = (/** @type {string} */ selector, /** @type {ParentNode} */ within = document) =>
  Array.from(within.querySelectorAll(selector));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
function element(tag, properties, children = []) {
  const made = Object.assign(document.createElement(tag), properties);
  for (const child of children) made.append(child);
  return made;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function shape(tag, attributes, text = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.textContent = text;
  return made;
}

/** A link to a function, or plain text if the page does not have it. */
function functionLink(/** @type {number} */ id, /** @type {string} */ text, line = "") {
  const href = `#${new URLSearchParams({ function: String(id), line })}`;
  return id in data.histories ? element("a", { href }, [text]) : element("span", {}, [text]);
}

/** Scrolls the least that shows the target, and centres one that was out of sight. */
function reveal(/** @type {HTMLElement | null | undefined} */ target) {
  const pane = target?.closest("#graph, #source, #steps");
  if (!target || !pane) return;
  const [inner, outer] = [target.getBoundingClientRect(), pane.getBoundingClientRect()];
  const isBeside = inner.left < outer.left || inner.right > outer.right;
  const isBeyond = inner.top < outer.top || inner.bottom > outer.bottom;
  const inline = inner.width > outer.width ? "start" : "center";
  target.scrollIntoView({ block: isBeyond ? "center" : "nearest", inline: isBeside ? inline : "nearest" });
}
