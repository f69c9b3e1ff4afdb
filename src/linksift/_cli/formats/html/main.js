// Shows what the address asks for, and lets the controls change the address.

const PAGE_SIZE = 100, SUGGESTED_DOMAINS = 50, TYPING_PAUSE = 150;
const STATUSES = {
  links: ["suspicious", "accepted", "rejected", "relative"],
  documents: ["suspicious", "read", "incomplete", "partly-read", "unread", "skipped"],
  domains: ["suspicious"],
};
let filtered = [];

function render() {
  const filter = currentFilter(), focused = document.activeElement?.id;
  const column = COLUMNS[filter.view].find((each) => each.name === filter.sort);
  filtered = rowsFor(filter);
  if (column) filtered = sortedBy(filtered, column.value, filter.order === "descending");
  showViews(filter);
  showControls(filter);
  showApplied(filter);
  showDocument(filter);
  showHeadings(filter);
  showPage(filter);
  if (focused) byId(focused)?.focus({ preventScroll: true });
}

function showViews(filter) {
  byId("views").replaceChildren(...Object.entries(COLLECTIONS).map(([view, [rows]]) => {
    const tab = linkTo({ view }, "", view[0].toUpperCase() + view.slice(1), element("span", "soft", ` ${number(rows.length)}`));
    if (view === filter.view) tab.setAttribute("aria-current", "page");
    return Object.assign(tab, { id: `view-${view}` });
  }));
}

function showChoices(id, choices, chosen = "") {
  byId(id).parentNode.hidden = !choices.length;
  byId(id).replaceChildren(new Option("Any", ""), ...choices.map(([value, title]) => new Option(title, value)));
  byId(id).value = chosen;
}

function showControls({ view, search = "", domain = "", status, cause, state }) {
  const causes = [...(causeCounts[view] ?? [])].map(([name, count]) => [name, `${causeNamed(name).title} (${number(count)})`]);
  showChoices("status", STATUSES[view].map((name) => [name, STATUS_NAMES[name]]), status);
  showChoices("cause", causes.sort((a, b) => a[1].localeCompare(b[1])), cause);
  showChoices("state", view === "links" && data.about.isOnline ? Object.entries(STATE_NAMES) : [], state);
  byId("search").value = search;
  byId("domain").value = domain;
  byId("domain").parentNode.hidden = view === "domains";
}

function showApplied(filter) {
  const exact = filter.view === "links" && filter.search && exactMeaning(filter.search);
  const titles = {
    search: (text) => (exact ? `Exactly ${text} (in quotes, it is searched for as text)` : `Text: ${text}`),
    status: (name) => STATUS_NAMES[name] ?? name,
    cause: (name) => causeNamed(name).title,
    state: (name) => STATE_NAMES[name] ?? name,
    domain: (name) => `Domain: ${name}`,
    url: (url) => `URL: ${url}`,
    doc: (index) => `Document: ${documents[index]?.source ?? "none"}`,
  };
  const chips = FILTER_KEYS.filter((key) => filter[key]).map((key) => {
    const chip = linkTo({ ...filter, page: undefined, [key]: undefined }, "chip", shortened(titles[key](filter[key])));
    return Object.assign(chip, { title: "Remove this filter" });
  });
  byId("applied").replaceChildren(...chips, ...(chips.length > 1 ? [linkTo({ view: filter.view }, "clear", "Clear all")] : []));
}

function showPage(filter) {
  const pages = Math.ceil(filtered.length / PAGE_SIZE), page = Math.max(Math.min(parseInt(filter.page, 10) || 1, pages), 1);
  const first = (page - 1) * PAGE_SIZE, visible = isPrinting ? filtered : filtered.slice(first, first + PAGE_SIZE);
  const total = counted(filtered.length, filter.view.slice(0, -1));
  showRows(filter.view, visible);
  byId("count").textContent = visible.length < filtered.length ? `${number(first + 1)}–${number(first + visible.length)} of ${total}` : total;
  byId("empty").textContent = filtered.length ? "" : documents[filter.doc]?.links === 0 ? "No link was found in this document." : "Nothing matches.";
  byId("pages").hidden = pages < 2;
  for (const [id, target] of [["previous", page - 1], ["next", page + 1]]) {
    byId(id).disabled = target < 1 || target > pages;
    byId(id).onclick = () => {
      change({ page: target });
      goToRows();
    };
  }
}

function goToRows() {
  byId("browser").focus({ preventScroll: true });
  byId("browser").scrollIntoView();
}

// A list of all domains would make the page slow, so it holds those that fit what has been typed.
function suggestDomains() {
  const typed = byId("domain").value.trim().toLowerCase();
  const fitting = domains.filter((each) => each.name.includes(typed)).slice(0, SUGGESTED_DOMAINS);
  byId("domain-names").replaceChildren(...fitting.map((each) => new Option(counted(each.links, "link"), each.name)));
}

function listen() {
  let pause, isTyping = false;
  byId("search").addEventListener("input", () => {
    clearTimeout(pause);
    pause = setTimeout(() => {
      change({ search: byId("search").value }, { isSameStep: isTyping });
      isTyping = true;
    }, TYPING_PAUSE);
  });
  byId("search").addEventListener("blur", () => { isTyping = false; });
  for (const id of ["status", "cause", "state"]) byId(id).addEventListener("change", () => change({ [id]: byId(id).value }));
  for (const type of ["focus", "input"]) byId("domain").addEventListener(type, suggestDomains);
  byId("domain").addEventListener("change", () => change({ domain: byId("domain").value.trim().toLowerCase() }));
  byId("filters").addEventListener("submit", (event) => event.preventDefault());
  byId("copy").addEventListener("click", copy);
  byId("download").addEventListener("click", download);
  byId("print").addEventListener("click", () => print());
  document.addEventListener("click", (event) => {
    const link = event.target.closest('a[href^="#"]');
    if (link && !link.closest("#views, #applied")) goToRows();
  });
  addEventListener("hashchange", () => {
    isTyping = false;
    render();
  });
  addEventListener("beforeprint", () => setPrinting(true));
  addEventListener("afterprint", () => setPrinting(false));
}

showAbout();
showTotals();
showAttention();
showChart();
listen();
render();
if (location.hash) goToRows();
