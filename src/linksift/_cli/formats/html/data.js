// The links, documents and domains, and which of them a filter lets through.

const data = JSON.parse(document.getElementById("data").textContent);

// A link keeps its list of values, and has a getter for each field. Copying them would double the memory.
class Link {
  constructor(values) {
    this.values = values;
  }
}
data.fields.forEach((field, index) => {
  Object.defineProperty(Link.prototype, field, { get() { return this.values[index] ?? ""; } });
});

const links = data.links.map((values) => new Link(values));
const documents = data.documents.map((each, index) => ({
  ...each,
  index,
  source: each.source || "<input>",
  causes: [...new Set(each.notices.map((notice) => notice.cause))],
  links: 0,
  suspicious: 0,
}));
const domainsByName = new Map();
const hosts = new Set();
for (const link of links) {
  const counted = [documents[link.document]];
  if (link.domain) {
    if (!domainsByName.has(link.domain)) {
      domainsByName.set(link.domain, { name: link.domain, links: 0, suspicious: 0, documents: new Set() });
    }
    counted.push(domainsByName.get(link.domain));
    counted[1].documents.add(link.document);
    hosts.add(link.host);
  }
  for (const each of counted) {
    each.links += 1;
    each.suspicious += link.suspicious;
  }
}
const domains = [...domainsByName.values()].sort((a, b) => b.links - a.links);

const causesOf = (link) => (link.causes ? link.causes.split(" ") : []);
const causeNamed = (name) => data.causes[name] ?? { title: name, sentence: "", weight: "caution" };
const isIncomplete = (each) => each.status === "unread" || each.status === "partly-read";
const folded = (text) => text.normalize("NFC").toLowerCase();

function decoded(url) {
  try {
    return url.includes("%") ? decodeURI(url) : "";
  } catch {
    return "";
  }
}

// A search for a whole URL or host means just that one. In quotes, it is searched for as text.
function exactMeaning(search) {
  const text = search.trim(), name = text.toLowerCase();
  if (domainsByName.has(name) || hosts.has(name)) return { domain: name };
  const url = /^[a-z][\w+.-]*:\S+$/i.test(text) && links.find((link) => link.url === text || link.original === text)?.url;
  return url ? { url } : null;
}

function hasWords(search) {
  const words = (folded(search).match(/"[^"]*"?|[^\s"]+/g) ?? []).map((word) => word.replaceAll('"', ""));
  return (text) => words.every((word) => text.includes(word));
}

function isOnDomain(name) {
  const ending = `.${name}`;
  // Below a registered domain, a host covers its subdomains. A suffix such as `github.io` covers no other site.
  return domainsByName.has(name) ? (link) => link.domain === name : (link) => link.host === name || link.host.endsWith(ending);
}

function linkTests({ search, status, cause, state, domain, url, doc }) {
  const exact = search && exactMeaning(search), matches = hasWords(search ?? "");
  const searchable = (link) => (link.searchable ??= folded(
    [link.url, decoded(link.url), link.original, link.text, link.place, link.target].join("\n"),
  ));
  return [
    doc && ((link) => link.document === Number(doc)),
    status && (status === "suspicious" ? (link) => link.suspicious : (link) => link.status === status),
    cause && ((link) => causesOf(link).includes(cause)),
    state && ((link) => link.state === state),
    domain && isOnDomain(domain),
    url && ((link) => link.url === url),
    ...(exact ? linkTests(exact) : [search && ((link) => matches(searchable(link)))]),
  ].filter(Boolean);
}

function documentTests({ search, status, cause, domain }) {
  const matches = hasWords(search ?? "");
  const linking = domain && new Set(links.filter(isOnDomain(domain)).map((link) => link.document));
  const hasStatus = { incomplete: isIncomplete, suspicious: (each) => each.suspicious }[status];
  return [
    status && (hasStatus ?? ((each) => each.status === status)),
    cause && ((each) => each.causes.includes(cause)),
    domain && ((each) => linking.has(each.index)),
    search && ((each) => matches(folded(`${each.source}\n${each.message}`))),
  ].filter(Boolean);
}

function domainTests({ search, status }) {
  const matches = hasWords(search ?? ""), exact = search?.trim().toLowerCase();
  return [
    status === "suspicious" && ((each) => each.suspicious),
    search && (domainsByName.has(exact) ? (each) => each.name === exact : (each) => matches(each.name)),
  ].filter(Boolean);
}

const COLLECTIONS = { links: [links, linkTests], documents: [documents, documentTests], domains: [domains, domainTests] };

function rowsFor(filter) {
  const [rows, testsOf] = COLLECTIONS[filter.view], tests = testsOf(filter);
  return rows.filter((row) => tests.every((test) => test(row)));
}

// Numbers are padded so that `<` puts page 9 before page 10. A collator takes seconds on 100,000 rows.
function sortedBy(rows, valueOf, isDescending) {
  const keyOf = (value) => (typeof value === "string" ? value.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(12, "0")) : value);
  const keyed = rows.map((row) => [keyOf(valueOf(row)), row]), sign = isDescending ? -1 : 1;
  return keyed.sort(([a], [b]) => (a < b ? -sign : a > b ? sign : 0)).map(([, row]) => row);
}
