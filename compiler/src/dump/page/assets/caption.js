// Says in words what a step did to a function.

const counted = (/** @type {number} */ count, /** @type {string} */ noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

const sizeOf = (/** @type {Version} */ version) =>
  rowsOf(version).filter(({ node }) => version.changes[node]?.kind !== "removed").length;

/** @returns {(Node | string)[]} */
function caption(/** @type {number} */ id, /** @type {number} */ step) {
  const version = versionAt(id, step);
  const pass = (at = step) => element("b", {}, [data.steps[at].name]);
  if (!version) return ["This copy of the function is made later, by ", pass(data.histories[id].versions[0].step), "."];
  if (!isLive(version)) {
    const destinations = whereItWent(id);
    const fate = destinations.length ? destinations : ["Nothing calls it any more. "];
    return [...fate, "This is how it was before ", pass(version.step), " removed it."];
  }
  const size = counted(sizeOf(version), "node");
  if (step === RESULT) return [`After all passes it has ${size}. `, ...whereItWent(id)];
  if (step === 0) return [`As it was built from the source: ${size}.`];

  const earlier = versionAt(id, step - 1);
  const deed = version.step < step ? "changed nothing here." : earlier ? changesInWords(earlier, version) : `made this copy: ${size}.`;
  const rules = Object.entries(version.step === step ? version.rules : {}).map(([rule, count]) => `${rule}\u00a0×\u00a0${count}`);
  const about = element("small", {}, [`This pass ${data.steps[step].summary}.`]);
  return [pass(), ` ${deed} `, rules.length ? `Rules: ${rules.join(", ")}. ` : "", about];
}

function changesInWords(/** @type {Version} */ earlier, /** @type {Version} */ version) {
  const verbs = { removed: "removed", added: "added", rewritten: "rewrote", moved: "moved" };
  const deeds = Object.entries(verbs).flatMap(([kind, verb]) => {
    const count = Object.values(version.changes).filter((change) => change?.kind === kind).length;
    return count ? [`${verb} ${counted(count, "node")}`] : [];
  });
  const [before, after] = [sizeOf(earlier), sizeOf(version)];
  const outcome = before === after ? "" : `: ${counted(before, "node")} became ${after}`;
  return `${new Intl.ListFormat("en-GB").format(deeds) || "rearranged it"}${outcome}.`;
}

function whereItWent(/** @type {number} */ id) {
  const places = Map.groupBy(data.histories[id].inlinings, ({ label, line }) => `${line} ${label}`);
  const links = [...places.values()].map(([{ caller, label, line }]) =>
    functionLink(caller, lineNumber(line) ? `${label} at line ${lineNumber(line)}` : `the library's ${label}`, line),
  );
  return links.length ? [...links.flatMap((link, index) => [index ? ", " : "It was inlined into ", link]), ". "] : [];
}
