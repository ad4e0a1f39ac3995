// Runs in the browser. The page is whole without it: it adds only the filters and the keys.

function all<T extends HTMLElement = HTMLElement>(selector: string, root: ParentNode = document): T[] {
  return [...root.querySelectorAll<T>(selector)];
}

function byId<T extends HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

const pathBox = byId<HTMLInputElement>("path");
const nameBox = byId<HTMLInputElement>("name");
const namesIn = (root: Element, selector = ".name"): string[] => all(selector, root).map((name) => name.textContent);
const holds = (texts: readonly string[], part: string): boolean =>
  part === "" || texts.some((text) => text.toLowerCase().includes(part));

const sections = all<HTMLDetailsElement>(".section").map((element) => ({
  element,
  clusters: namesIn(element),
  changes: all<HTMLDetailsElement>(".change", element).map((change) => ({
    element: change,
    paths: [change.dataset.paths ?? ""],
    pools: namesIn(change, ".pool"),
  })),
}));
const changes = sections.flatMap((section) => section.changes);
const rows = all(".overview tbody").map((element) => ({ element, names: namesIn(element) }));
const findings = all(".notice li").map((element) => ({ element, clusters: namesIn(element) }));

/** Of a long list of names, shows those that were asked for. */
function filterNames(name: string): void {
  for (const list of all<HTMLDetailsElement>(".more")) {
    const names = all(".name", list);
    for (const item of names) item.hidden = !holds([item.textContent], name);
    list.open = name !== "" && names.some(({ hidden }) => !hidden);
  }
}

/** A finding is never hidden for its path, since it may say that the path was not checked. */
function filter(): void {
  const [path = "", name = ""] = [pathBox, nameBox].map(({ value }) => value.trim().toLowerCase());
  /** The clusters or the pools that have a change to show. */
  const affected = new Set<string>();
  for (const { element, clusters, changes } of sections) {
    const isFleets = clusters.length > 0;
    const isNamed = !isFleets || holds(clusters, name);
    for (const change of changes) {
      change.element.hidden = !(isNamed && holds(change.paths, path) && (isFleets || holds(change.pools, name)));
    }
    const shown = changes.filter((change) => !change.element.hidden);
    element.hidden = shown.length === 0 && !(isFleets && isNamed && path === "");
    if (shown.length > 0)
      for (const one of isFleets ? clusters : shown.flatMap(({ pools }) => pools)) affected.add(one);
  }
  for (const { element, names } of rows) {
    element.hidden = !holds(names, name) || (path !== "" && !names.some((one) => affected.has(one)));
  }
  for (const { element, clusters } of findings) element.hidden = clusters.length > 0 && !holds(clusters, name);
  filterNames(name);

  const shown = changes.filter(({ element }) => !element.hidden);
  const isFiltered = path !== "" || name !== "";
  if (isFiltered && shown.length <= 10) for (const { element } of shown) reveal(element);
  byId("shown").textContent = isFiltered ? `Showing ${shown.length} of ${changes.length} changes` : "";
}

function reveal(element: Element | null): void {
  for (let fold = element?.closest("details"); fold; fold = fold.parentElement?.closest("details")) fold.open = true;
}

function clearFilters(): void {
  pathBox.value = nameBox.value = "";
  filter();
}

function setFolds(isOpen: boolean): void {
  for (const { element } of changes) if (!element.hidden) element.open = isOpen;
  for (const { element, clusters } of sections) element.open = isOpen || clusters.length === 0;
}

/** Goes to the next heading that can be folded, or the one before. */
function step(direction: 1 | -1): void {
  const stops = all(":is(.notice, .section, .change) > summary").filter((stop) => stop.checkVisibility());
  const here = document.activeElement ?? document.body;
  const side = direction > 0 ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
  stops
    .filter((stop) => here.compareDocumentPosition(stop) & side)
    .at(direction > 0 ? 0 : -1)
    ?.focus();
}

const KEYS: Record<string, () => void> = {
  "/": () => pathBox.focus(),
  j: () => step(1),
  k: () => step(-1),
};

addEventListener("keydown", (event) => {
  const act = KEYS[event.key];
  if (!act || event.target instanceof HTMLInputElement || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  act();
});

addEventListener("click", ({ target }) => {
  const goal = document.getElementById((target as Element).closest("a")?.hash.slice(1) ?? "");
  if (goal?.closest("[hidden]")) clearFilters();
  reveal(goal);
});

byId("tools").addEventListener("input", filter);
byId("unfold").addEventListener("click", () => setFolds(true));
byId("fold").addEventListener("click", () => setFolds(false));
byId("tools").hidden = false;
reveal(document.getElementById(location.hash.slice(1)));
