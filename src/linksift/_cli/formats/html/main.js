// Shows what the address asks for, and lets the controls change the address.

const PAGE_SIZE = 100, SUGGESTED_DOMAINS = 50, TYPING_PAUSE = 150;
let filtered = [], filteredBy;

function render() {
  const filter = currentFilter(), focused = document.activeElement?.id, address = addressOf({ ...filter, page: undefined });
  const column = COLUMNS[filter.view].find((each) => each.name === filter.sort);
  if (address !== filteredBy) filtered = column ? sortedBy(itemsFor(filter), column.value, filter.order === "descending") : itemsFor(filter);
  filteredBy = address;
  showViews(filter);
  showControls(filter);
  showApplied(filter);
  showDocument(filter);
  showHeadings(filter);
  showPage(filter);
  if (focused) byId(focused)?.focus({ preventScroll: true });
}

// What was typed holds in every view.
function showViews({ view: current, search, domain }) {
  byId("views").replaceChildren(...Object.entries(views).map(([view, { title }]) => {
    const filter = { view, search, domain }, tab = linkTo(filter, "", title, element("span", "soft", ` ${number(itemsFor(filter).length)}`));
    if (view === current) tab.setAttribute("aria-current", "page");
    return Object.assign(tab, { id: `view-${view}` });
  }));
}

function showChoices(id, choices, chosen = "") {
  byId(id).parentNode.hidden = !choices.length;
  byId(id).replaceChildren(new Option("Any", ""), ...choices.map(([value, title]) => new Option(title, value)));
  byId(id).value = chosen;
}

// Each with the number of items that choosing it would leave.
function causeChoices(filter) {
  const inGroup = (group) => [...new Set([...causesOf(group), ...group.rows.flatMap(causesOf)])];
  const counts = tally(itemsFor({ ...filter, cause: undefined }).flatMap(views[filter.view].by ? inGroup : causesOf));
  if (filter.cause && !counts.has(filter.cause)) counts.set(filter.cause, 0);
  return [...counts].map(([name, count]) => [name, `${causeNamed(name).title} (${number(count)})`]).sort((a, b) => a[1].localeCompare(b[1]));
}

function showControls(filter) {
  const view = views[filter.view];
  showChoices("status", view.statuses.map((name) => [name, statusName(name)]), filter.status);
  showChoices("cause", causeChoices(filter), filter.cause);
  showChoices("state", !view.by && holds("online") ? Object.entries(STATE_NAMES) : [], filter.state);
  byId("cause-title").textContent = view.cause_title ?? "Reason";
  for (const id of ["search", "domain"]) if (!(id in typed)) byId(id).value = filter[id] ?? "";
  byId("domain").parentNode.hidden = !layout.has_domains;
}

function showApplied(filter) {
  const exact = filter.search && exactMeaning(filter.search);
  const titles = {
    search: (text) => (exact ? `Exactly ${text} (in quotes, it is searched for as text)` : `Text: ${text}`),
    status: statusName,
    cause: (name) => causeNamed(name).title,
    state: (name) => STATE_NAMES[name] ?? name,
    domain: (name) => `Domain: ${hostIn(name)}`,
    url: (url) => `URL: ${url}`,
    doc: (key) => `Document: ${documentsByKey.get(key)?.name ?? key}`,
  };
  const chips = FILTER_KEYS.filter((key) => filter[key]).map((key) => {
    const chip = linkTo({ ...filter, page: undefined, [key]: undefined }, "chip", shortened(titles[key](filter[key])));
    return Object.assign(chip, { title: "Remove this filter" });
  });
  byId("applied").replaceChildren(...chips, ...(chips.length > 1 ? [linkTo({ view: filter.view }, "clear", "Clear all")] : []));
}

function showPage(filter) {
  const pages = Math.ceil(filtered.length / PAGE_SIZE), page = Math.max(Math.min(parseInt(filter.page, 10) || 1, pages), 1);
  const first = (page - 1) * PAGE_SIZE, visible = filtered.slice(first, first + PAGE_SIZE);
  const total = counted(filtered.length, views[filter.view].noun);
  showRows(filter.view, visible);
  byId("count").textContent = pages > 1 ? `${number(first + 1)}–${number(first + visible.length)} of ${total}` : total;
  byId("empty").textContent = filtered.length ? "" : whyEmpty(filter);
  byId("printed").textContent = pages > 1 ? `Only page ${number(page)} of ${number(pages)} is printed. Download CSV has all ${total}.` : "";
  for (const button of document.querySelectorAll("[data-step]")) {
    const target = page + Number(button.dataset.step);
    Object.assign(button, { hidden: pages < 2, disabled: target < 1 || target > pages });
    button.onclick = () => {
      change({ page: target });
      if (button.closest("#pages") || button.disabled) goToRows();
    };
  }
}

function goToRows() {
  byId("browser").focus({ preventScroll: true });
  byId("browser").scrollIntoView();
}

// A list of all domains would make the page slow, so it holds those that fit what has been typed.
function suggestDomains() {
  const name = hostIn(byId("domain").value);
  const fitting = itemsFor({ view: "domains" }).filter((each) => each.name.includes(name)).slice(0, SUGGESTED_DOMAINS);
  byId("domain-names").replaceChildren(...fitting.map((each) => new Option(counted(each.rows.length, "link"), each.name)));
}

let typed = {}, pause, isTyping = false;

function applyTyped() {
  const changes = typed;
  clearTimeout(pause);
  typed = {};
  if (!Object.keys(changes).length) return;
  change(changes, { isSameStep: isTyping });
  isTyping = document.activeElement.matches("input");
}

function applyTypedSoon() {
  clearTimeout(pause);
  pause = setTimeout(applyTyped, TYPING_PAUSE);
}

function listenToTyping() {
  for (const id of ["search", "domain"]) {
    byId(id).addEventListener("input", () => {
      typed[id] = byId(id).value;
      applyTypedSoon();
    });
    byId(id).addEventListener("blur", () => { isTyping = false; });
  }
  // A click is lost if the page changes between the press and the release.
  addEventListener("pointerdown", () => clearTimeout(pause));
  for (const type of ["pointerup", "pointercancel", "contextmenu"]) addEventListener(type, applyTypedSoon);
  addEventListener("click", applyTyped, { capture: true });
  for (const type of ["focus", "input"]) byId("domain").addEventListener(type, suggestDomains);
}

function follow(event) {
  const link = event.target.closest('a[href^="#"]');
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  // A tab is made anew when what was typed is applied.
  if (link.id !== "skip") go((link.id ? byId(link.id) : link).getAttribute("href"));
  if (!event.composedPath().some((node) => node.id === "views" || node.id === "applied")) goToRows();
}

function listen() {
  listenToTyping();
  for (const id of ["status", "cause", "state"]) byId(id).addEventListener("change", () => change({ [id]: byId(id).value }));
  byId("filters").addEventListener("submit", (event) => event.preventDefault());
  byId("copy").addEventListener("click", copy);
  byId("download").addEventListener("click", download);
  byId("print").addEventListener("click", () => print());
  document.addEventListener("click", follow);
  addEventListener("scrollend", rememberScroll);
  addEventListener("popstate", () => {
    isTyping = false;
    render();
    restoreScroll();
  });
  addEventListener("beforeprint", () => setPrinting(true));
  addEventListener("afterprint", () => setPrinting(false));
}

// The browser would do it before the rows are back.
function restoreScroll() {
  if (history.state) scrollTo(0, history.state.scroll);
  else if (location.hash) goToRows();
}

history.scrollRestoration = "manual";
showAbout();
showTotals();
showAttention();
showChart();
listen();
render();
restoreScroll();
