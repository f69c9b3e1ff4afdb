
"use strict";
// Everything from a document reaches the page through textContent, never as markup.
const PAGE_SIZE = 100, TOP_DOMAINS = 10, LISTED_DOMAINS = 200, ATTENTION = 8, MAX_SHOWN = 300;
const ALARMS = new Set(["secret", "text-mismatch", "lookalike-host", "unusual-ip", "refanged"]);

const byId = (id) => document.getElementById(id);
const number = (count) => count.toLocaleString("en");
const collator = new Intl.Collator("en", { numeric: true });
const data = JSON.parse(byId("data").textContent);

const named = (values) => Object.fromEntries(data.fields.map((field, index) => [field, values[index]]));

const rows = data.rows.map(named).map(({ status, url, domain, text, place, reason, message, flags }) => {
  const urgency = status === "error" ? 3 : flags.some((flag) => ALARMS.has(flag)) ? 2 : status === "warning" ? 1 : 0;
  const verdict = status === "accepted" ? "" : reason ? `${status}: ${reason}` : status;
  const notes = [verdict, ...flags].filter(Boolean).join(", ");
  const haystack = [url, text, place, notes, message].join("\n").toLowerCase();
  return { status, url: url || message, domain, text, place, notes, flags, urgency, haystack };
}).sort((a, b) => b.urgency - a.urgency);

const view = { order: rows, shown: rows, page: 0, key: "", direction: 1 };

function element(tag, text = "", className = "") {
  const node = document.createElement(tag);
  node.textContent = text.length > MAX_SHOWN ? `${text.slice(0, MAX_SHOWN)}…` : text;
  node.className = className;
  return node;
}

function ranked(values) {
  const counts = new Map();
  for (const value of values) if (value) counts.set(value, (counts.get(value) || 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}

function destination(row) {
  // Whoever defanged a link did not want it clicked.
  const isSafe = row.status === "accepted" && /^(https?|mailto):/.test(row.url) && !row.flags.includes("refanged");
  const node = element(isSafe ? "a" : "span", row.url);
  if (isSafe) Object.assign(node, { href: row.url, rel: "noopener noreferrer", target: "_blank" });
  return node;
}

function showSummary() {
  const accepted = rows.filter((row) => row.status === "accepted");
  const domains = ranked(accepted.map((row) => row.domain));
  const withUrgency = (level) => rows.filter((row) => row.urgency === level).length;
  const totals = [
    ["documents", data.documents], ["links", accepted.length], ["distinct URLs", new Set(accepted.map((row) => row.url)).size],
    ["domains", domains.length], ["flagged", withUrgency(2), true], ["unread", withUrgency(3), true],
  ];
  for (const [label, count, isBad] of totals) {
    const card = element("div", "", isBad && count ? "alarm" : "");
    card.append(element("b", number(count)), label);
    byId("totals").append(card);
  }

  const urgent = rows.filter((row) => row.urgency);
  for (const row of urgent.slice(0, ATTENTION)) {
    const item = element("li");
    item.append(element("b", row.status === "error" ? "unread" : row.notes, row.urgency > 1 ? "alarm" : ""), " ", element("span", row.url));
    if (row.status !== "error") item.append(" ", element("span", row.place, "soft"));
    byId("attention").append(item);
  }
  const more = urgent.length - ATTENTION;
  if (more > 0) byId("attention").append(element("li", `${number(more)} more, at the top of the table.`, "soft"));
  if (!urgent.length) byId("attention").append(element("li", "Every document was read, and no link is flagged.", "soft"));

  for (const [domain, count] of domains.slice(0, TOP_DOMAINS)) {
    const line = element("button"), bar = element("span", "", "bar");
    bar.style.width = `${(100 * count) / domains[0][1]}%`;
    line.append(element("span", domain), bar, element("span", number(count)));
    line.addEventListener("click", () => { byId("domain").value = domain; filter(); });
    byId("chart").append(line);
  }
  const choices = { status: ranked(rows.map((row) => row.status)), flag: ranked(rows.flatMap((row) => row.flags)), domain: domains.slice(0, LISTED_DOMAINS) };
  for (const [id, values] of Object.entries(choices)) {
    for (const [value, count] of values) byId(id).append(new Option(`${value} (${number(count)})`, value));
  }
}

function showPage(page) {
  const first = page * PAGE_SIZE, visible = view.shown.slice(first, first + PAGE_SIZE);
  view.page = page;
  byId("rows").replaceChildren(...visible.map((row) => {
    const line = element("tr"), url = element("td");
    url.append(destination(row));
    line.append(url, element("td", row.text), element("td", row.place, "soft"), element("td", row.notes, row.urgency > 1 ? "alarm" : "soft"));
    return line;
  }));
  byId("count").textContent = visible.length ? `${number(first + 1)}–${number(first + visible.length)} of ${number(view.shown.length)}` : "No rows";
  byId("previous").disabled = page === 0;
  byId("next").disabled = first + PAGE_SIZE >= view.shown.length;
}

function filter() {
  const words = byId("search").value.toLowerCase().split(/\s+/);
  const [status, flag, domain] = ["status", "flag", "domain"].map((id) => byId(id).value);
  view.shown = view.order.filter((row) =>
    (!status || row.status === status) && (!flag || row.flags.includes(flag)) && (!domain || row.domain === domain)
    && words.every((word) => row.haystack.includes(word)));
  showPage(0);
}

function sortBy(button) {
  const key = button.dataset.key;
  view.direction = view.key === key ? -view.direction : 1;
  view.key = key;
  view.order = [...rows].sort((a, b) => view.direction * collator.compare(a[key], b[key]));
  for (const header of document.querySelectorAll("th")) header.removeAttribute("aria-sort");
  button.parentNode.setAttribute("aria-sort", view.direction > 0 ? "ascending" : "descending");
  filter();
}

for (const id of ["search", "status", "flag", "domain"]) byId(id).addEventListener("input", filter);
for (const button of document.querySelectorAll("th button")) button.addEventListener("click", () => sortBy(button));
byId("previous").addEventListener("click", () => showPage(view.page - 1));
byId("next").addEventListener("click", () => showPage(view.page + 1));
showSummary();
showPage(0);
