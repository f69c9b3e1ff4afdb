// Turns the layout's columns into a table. `value` is for sorting and handing over, and `cell` for showing.

const MAX_NOTICES = 1000;
const STATE_NAMES = { alive: "Alive", moved: "Moved", dead: "Dead", unverified: "Not verified", skipped: "Not checked" };
const statusName = (name) => layout.statuses[name] ?? DOCUMENT_STATUSES[name] ?? name;
const spaced = (nodes) => nodes.filter(Boolean).flatMap((node) => [node, " "]);
const plainBadge = (text, weight = "note") => text && element("span", `badge ${weight}`, text);
const opened = new Set();

// The parts whose words are not their field's value.
const WORDS = {
  causes: (_, item) => causesOf(item).map((name) => causeNamed(name).title).join(", "),
  rejection: (status) => (status === "rejected" ? "Rejected" : ""),
  answer: (state) => (state === "alive" || state === "skipped" ? STATE_NAMES[state] : ""),  // the others are causes
  state: (state) => STATE_NAMES[state] ?? "",
};

// Each is given a part's words, and its row or group.
const STYLES = {
  text: (text) => prose(text),
  state: (text) => text,
  soft: (text) => prose(text, "soft"),
  name: (text) => inOrder(text),
  code: (text) => element("code", "", inOrder(text)),
  badge: (text) => plainBadge(text),
  rejection: (text) => plainBadge(text),
  answer: (text) => plainBadge(text),
  status: (_, each) => statusBadge(each),
  causes: (_, item) => element("span", "", ...spaced(causesOf(item).map(badge))),
  place: (text, row) => linkTo({ view: currentFilter().view, doc: documents[row.document].key }, "soft", breakable(text)),
  quote: (_, { quote, mark_from: from, mark_to: to }) => (
    element("code", "quote", element("bdi", "", quote.slice(0, from), to > from && element("mark", "", inOrder(quote.slice(from, to))), quote.slice(to)))
  ),
  group(text, group) {
    // A file of `check` may be listed only for what was not checked in it.
    const view = Object.keys(views).find((name) => !views[name].by && group.rows.some(rowTest({ view: name }))) ?? mainView;
    return linkTo(into(group, { view }), "", breakable(text));
  },
  destination(text, link) {
    const isSafe = link.status === "accepted" && !link.suspicious && /^(https?|mailto):/.test(link.url);
    const node = element(isSafe ? "a" : "span", "url", inOrder(text));
    return isSafe ? Object.assign(node, { href: link.url, rel: "noopener noreferrer", target: "_blank" }) : node;
  },
};

const wordsOf = (item, field, style) => String((WORDS[style] ? WORDS[style](item[field], item) : item[field]) ?? "");

// The filter for a group's rows, as narrow as the one by which they were counted.
function into(group, target) {
  const filter = filterOfRows(currentFilter()), isWider = filter.domain && group.filter.domain && hostIn(filter.domain).endsWith(`.${group.filter.domain}`);
  return { ...filter, ...(isWider ? {} : group.filter), ...target, ...(group.rows.length ? {} : { search: undefined }) };
}

function columnOf(column) {
  if (column.counts) {
    const value = counter(column.counts);
    return { ...column, value, cell: (group) => [countLeadingTo(into(group, column.counts), value(group), column.weight)] };
  }
  const parts = Object.entries(column.parts), isPlace = ([, style]) => style === "place" || style === "group";
  return {
    ...column,
    value: (item) => parts.map((part) => wordsOf(item, ...part)).filter(Boolean).join(" "),
    cell: (item) => spaced(parts.map((part) => {
      const words = wordsOf(item, ...part);
      return words && STYLES[part[1]](isPrinting || isPlace(part) ? words : shortened(words), item);
    })),
  };
}
const COLUMNS = Object.fromEntries(Object.entries(views).map(([name, view]) => [name, view.columns.map(columnOf)]));

function statusBadge(each) {
  return each.status && plainBadge(statusName(each.status), { unread: "alarm", read: "note" }[each.status] ?? "caution");
}

function opener(row, index) {
  const button = Object.assign(element("button", "opener"), { id: `opener-${index}` });
  button.setAttribute("aria-label", "Details");
  button.setAttribute("aria-expanded", String(opened.has(row)));
  button.addEventListener("click", () => {
    if (!opened.delete(row)) opened.add(row);
    render();
  });
  return button;
}

function detailsOf(row, view) {
  const facts = [
    ...layout.facts.filter(([, field]) => row[field] && (field === "url" || field === "original" || row[field] !== row.url)).map(([title, field, style]) => [
      field === "original" && causesOf(row).includes("unwrapped") ? "Wrapper, as written" : title,
      STYLES[style](wordsOf(row, field, style), row),
    ]),
    ...causesOf(row).map(causeNamed).filter((cause) => cause.sentence).map((cause) => [cause.title, cause.sentence]),
  ];
  const list = element("dl", "", ...facts.flatMap(([name, value]) => [element("dt", "", name), element("dd", "", value)]));
  const others = element("p", "others",
    row.url && linkTo({ view, url: row.url }, "", "Every place with this URL"),
    row.site && linkTo({ view: "documents", domain: row.site }, "", `Documents that link to ${row.site}`),
    linkTo({ view, doc: documents[row.document].key }, "", `All ${views[view].noun}s of this document`));
  return element("tr", "details", Object.assign(element("td", "", list, others), { colSpan: COLUMNS[view].length }));
}

function showRows(view, items) {
  byId("rows").replaceChildren(...items.flatMap((item, index) => {
    const cells = COLUMNS[view].map((column) => {
      const cell = element("td", column.counts ? "count" : column.name, ...column.cell(item));
      cell.dataset.title = column.title;
      return cell;
    });
    if (!views[view].by) cells[0].prepend(opener(item, index));
    return [element("tr", "", ...cells), ...(opened.has(item) ? [detailsOf(item, view)] : [])];
  }));
}

function showHeadings({ view, sort, order }) {
  byId("table").className = view;
  byId("table").dataset.kind = views[view].by ? "groups" : "rows";
  byId("headings").replaceChildren(...COLUMNS[view].map((column) => {
    const button = Object.assign(element("button", "", column.title), { id: `sort-${column.name}` });
    const heading = Object.assign(element("th", column.counts ? "count" : "", button), { scope: "col" });
    const isSorted = sort === column.name, isDescending = order === "descending";
    if (column.width) heading.style.setProperty("--width", `${column.width}%`);
    if (isSorted) heading.setAttribute("aria-sort", isDescending ? "descending" : "ascending");
    const descendsNext = isSorted ? !isDescending : column.counts;
    button.addEventListener("click", () => change({ sort: column.name, order: descendsNext ? "descending" : undefined }));
    return heading;
  }));
}

// Above one document's rows: how much of it was read, and each cause once.
function showDocument({ view, doc }) {
  const each = !views[view].by && documentsByKey.get(doc);
  byId("document").replaceChildren();
  if (!each) return;
  byId("document").append(element("h3", "", inOrder(each.name), " ", statusBadge(each)));
  for (const name of causesOf(each)) {
    const notices = each.notices.filter((notice) => notice.cause === name);
    const lines = notices.slice(0, MAX_NOTICES).map(({ place, message }) => element("li", "", message.startsWith(place) ? message : `${place}: ${message}`));
    const summary = element("summary", "", badge(name), ` ${causeNamed(name).sentence}`);
    byId("document").append(Object.assign(element("details", "", summary, element("ul", "soft", ...lines)), { open: lines.length === 1 }));
    if (notices.length > MAX_NOTICES) byId("document").lastChild.append(`And ${number(notices.length - MAX_NOTICES)} more.`);
  }
}

function whyEmpty({ view, doc }) {
  const each = documentsByKey.get(doc), { by, empty, none_in_document: none } = views[view];
  if (doc && !each) return "This report has no document of that name.";
  if (!each || by) return itemsFor({ view }).length ? "Nothing matches." : empty;
  if (itemsFor({ view, doc }).length) return "Nothing matches.";
  if (each.status === "skipped") return `This document was skipped: ${each.message}`;
  if (causesOf(each).includes("unread")) return `This document could not be read: ${each.message}`;
  return isIncomplete(each) ? `This document was not fully read: ${each.message}` : `${none} in this document.`;
}
