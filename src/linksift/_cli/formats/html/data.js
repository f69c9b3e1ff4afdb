// The rows and documents, and which of them a filter lets through. `layout` says how this job shows them.

const data = JSON.parse(document.getElementById("data").textContent);
const { layout } = data, { views } = layout;

// A row keeps its list of values, and has a getter for each field. Copying them would double the memory.
class Row {
  constructor(values) {
    this.values = values;
  }
}
data.fields.forEach((field, index) => {
  Object.defineProperty(Row.prototype, field, { get() { return this.values[index] ?? ""; } });
});
const rows = data.rows.map((values) => new Row(values));

// An address names a document, and not its number, so that a bookmark outlasts a new report.
const documentsByKey = new Map(), namesakes = new Map();
const documents = data.documents.map((each, index) => {
  const name = each.source || "<input>", nth = (namesakes.get(name) ?? 0) + 1, key = nth > 1 ? `${name}\n${nth}` : name;
  const causes = [...new Set(each.notices.map((notice) => notice.cause))].join(" ");
  namesakes.set(name, nth);
  return documentsByKey.set(key, { message: "", ...each, index, name, key, causes }).get(key);
});
const documentCauses = new Set(documents.flatMap(causesOf));
const sites = new Set(rows.map((row) => row.site).filter(Boolean)), servers = new Set(rows.map((row) => row.server).filter(Boolean));

const DOCUMENT_STATUSES = { read: "Read", incomplete: "Not fully read", "partly-read": "Partly read", unread: "Unread", skipped: "Skipped" };
const mainView = Object.keys(views)[0];
const causeNamed = (name) => (Object.hasOwn(data.causes, name) ? data.causes[name] : { title: name, sentence: "", weight: "caution" });
const isIncomplete = (each) => each.status === "unread" || each.status === "partly-read";
const folded = (text) => text.normalize("NFC").toLowerCase();
const holds = (condition) => !condition || data.conditions.includes(condition);

function causesOf(each) {
  return each.causes ? each.causes.split(" ") : [];
}

function decoded(url) {
  try {
    return url.includes("%") ? decodeURI(url) : "";
  } catch {
    return "";
  }
}

// `https://GitHub.com/a`, `github.com/` and `bücher.de`, as hosts are written in the rows.
function hostIn(typed) {
  const text = typed.trim().replace(/^([a-z][\w+.-]*:)?\/\/|^mailto:|^\*?\./i, "");
  try {
    return new URL(`http://${text}`).hostname.replace(/\.$/, "");
  } catch {
    return text.toLowerCase();
  }
}

// A search for a whole URL or host means just that one. In quotes, it is searched for as text.
function exactMeaning(search) {
  const text = search.trim(), name = /^[^\s/:@"?#]+$/.test(text) && hostIn(text);
  if (sites.has(name) || servers.has(name)) return { domain: name };
  const url = /^[a-z][\w+.-]*:\S+$/i.test(text) && rows.find((row) => row.url === text || row.original === text)?.url;
  return url ? { url } : null;
}

function hasWords(search) {
  const words = (folded(search).match(/"[^"]*"?|[^\s"]+/g) ?? []).map((word) => word.replaceAll('"', ""));
  return (text) => words.every((word) => text.includes(word));
}

function isOnDomain(typed) {
  const name = hostIn(typed), ending = `.${name}`;
  // Below a registered domain, a host covers its subdomains. A suffix such as `github.io` covers no other site.
  return sites.has(name) ? (row) => row.site === name : (row) => row.server === name || row.server?.endsWith(ending);
}

const hasStatus = (name) => (data.fields.includes(name) ? (row) => row[name] : (row) => row.status === name);
const searchable = (row) => (row.searchable ??= folded([decoded(row.url), ...layout.searched.map((field) => row[field])].join("\n")));

function rowTest({ view, search, status, cause, state, domain, url, doc }) {
  const exact = search && exactMeaning(search), matches = hasWords(search ?? "");
  const only = views[view]?.only, index = documentsByKey.get(doc)?.index ?? -1;
  const tests = [
    only && ((row) => only.includes(row.status)),
    doc && ((row) => row.document === index || documents[row.document].holder === index),
    status && hasStatus(status),
    cause && ((row) => causesOf(row).includes(cause)),
    state && ((row) => row.state === state),
    domain && isOnDomain(domain),
    url && ((row) => row.url === url),
    exact ? rowTest(exact) : search && ((row) => matches(searchable(row))),
  ].filter(Boolean);
  return (row) => tests.every((test) => test(row));
}

// A group is a document, a site or a cause, with those of its rows that pass. `filter` leads to them.
const GROUPINGS = {
  document: {
    keysOf: (row) => [row.document, documents[row.document].holder].filter((index) => index !== undefined),
    group: (index) => ({ ...documents[index], filter: { doc: documents[index].key } }),
  },
  site: { keysOf: (row) => (row.site ? [row.site] : []), group: (name) => ({ name, filter: { domain: name } }) },
  cause: { keysOf: causesOf, group: (cause) => ({ name: causeNamed(cause).title, meaning: causeNamed(cause).sentence, filter: { cause } }) },
};

// What a view of groups leaves to their rows. A status, and a document's own cause, choose among the groups instead.
function filterOfRows({ search, cause, state, domain, url, doc }) {
  return { search, cause: documentCauses.has(cause) ? undefined : cause, state, domain, url, doc };
}

function groupsFor(filter) {
  const { by } = views[filter.view], { keysOf, group } = GROUPINGS[by], groups = new Map();
  const groupOf = (key) => groups.get(key) ?? groups.set(key, Object.assign(group(key), { rows: [] })).get(key);
  if (by === "document") documents.forEach((each) => groupOf(each.index));
  for (const row of rows.filter(rowTest({ view: filter.view, ...filterOfRows(filter) }))) {
    for (const key of keysOf(row)) groupOf(key).rows.push(row);
  }
  const tests = groupTests(filter), passed = [...groups.values()].filter((each) => tests.every((test) => test(each)));
  return by === "document" ? passed : passed.sort((a, b) => b.rows.length - a.rows.length);
}

function groupTests(filter) {
  const { search, status, cause } = filter, { by } = views[filter.view], matches = hasWords(search ?? "");
  const isNarrowed = Object.values({ ...filterOfRows(filter), search: undefined }).some(Boolean);
  const isOwnStatus = Object.hasOwn(DOCUMENT_STATUSES, status), inRow = hasStatus(status);
  const hasHost = (row) => matches(`${row.server}\n${row.unicode_host}`);
  return [
    isNarrowed && ((each) => each.rows.length),
    documentCauses.has(cause) && ((each) => causesOf(each).includes(cause)),
    status === "incomplete" ? isIncomplete : status && ((each) => (isOwnStatus ? each.status === status : each.rows.some(inRow))),
    search && by === "document" && ((each) => each.rows.length || matches(folded(`${each.name}\n${each.message}`))),
    search && by === "site" && !search.includes("/") && !exactMeaning(search) && ((each) => each.rows.some(hasHost)),
  ].filter(Boolean);
}

// The tabs, the list of reasons and the table often ask the same.
const answers = new Map(), MAX_ANSWERS = 12;
function itemsFor(filter) {
  const key = JSON.stringify([filter.view, ...FILTER_KEYS.map((name) => filter[name])]);
  if (answers.size > MAX_ANSWERS) answers.clear();
  if (!answers.has(key)) answers.set(key, views[filter.view].by ? groupsFor(filter) : rows.filter(rowTest(filter)));
  return answers.get(key);
}

// How many items of the view `counts.view` a group's rows make.
function counter(counts) {
  const test = rowTest(counts), { by } = views[counts.view];
  return (group) => (by ? new Set(group.rows.filter(test).flatMap(GROUPINGS[by].keysOf)).size : group.rows.filter(test).length);
}

// Numbers are padded so that `<` puts page 9 before page 10. A collator takes seconds on 100,000 rows.
function sortedBy(items, valueOf, isDescending) {
  const keyOf = (value) => (typeof value === "string" ? value.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(12, "0")) : value);
  const keyed = items.map((item) => [keyOf(valueOf(item)), item]), sign = isDescending ? -1 : 1;
  return keyed.sort(([a], [b]) => (a < b ? -sign : a > b ? sign : 0)).map(([, item]) => item);
}
