// The columns of the three views. `value` is for sorting and handing over, and `cell` for showing.

const MAX_SHOWN = 200;  // characters; an opened row has the rest
const MAX_NOTICES = 1000;
const STATUS_NAMES = {
  suspicious: "Anything suspicious", accepted: "Accepted", rejected: "Rejected", relative: "Relative",
  read: "Read", incomplete: "Not fully read", "partly-read": "Partly read", unread: "Unread", skipped: "Skipped",
};
const STATE_NAMES = { alive: "Alive", moved: "Moved", dead: "Dead", unverified: "Not verified", skipped: "Not asked" };

const shortened = (text) => (text.length > MAX_SHOWN ? `${text.slice(0, MAX_SHOWN)}…` : text);
const spaced = (nodes) => nodes.filter(Boolean).flatMap((node) => [node, " "]);

function destination(link) {
  const isSafe = link.status === "accepted" && !link.suspicious && /^(https?|mailto):/.test(link.url);
  const node = element(isSafe ? "a" : "span", "url", isPrinting ? link.url : shortened(link.url));
  return isSafe ? Object.assign(node, { href: link.url, rel: "noopener noreferrer", target: "_blank" }) : node;
}

function notesOf(link) {
  const state = (link.state === "alive" || link.state === "skipped") && STATE_NAMES[link.state];
  return [link.status === "rejected" && "Rejected", state].filter(Boolean);
}

function opener(link) {
  const button = element("button", "opener");
  button.setAttribute("aria-label", "Details");
  button.setAttribute("aria-expanded", "false");
  button.addEventListener("click", () => {
    const row = button.closest("tr"), isOpen = button.getAttribute("aria-expanded") === "true";
    button.setAttribute("aria-expanded", String(!isOpen));
    if (isOpen) row.nextSibling.remove();
    else row.after(detailsOf(link));
  });
  return button;
}

function detailsOf(link) {
  const isUnwrapped = causesOf(link).includes("unwrapped");
  const answer = [STATE_NAMES[link.state], link.message || link.code].filter(Boolean).join(": ");
  const facts = [
    ["URL", link.url],
    [isUnwrapped ? "Wrapper, as written" : "As written", link.original],
    ["Redirects to", link.target],
    ["Label", link.text],
    ["Context", link.context],
    ["Where", link.place],
    ["State", answer],
    ["Ends at", link.final_url !== link.url && link.final_url],
    ...causesOf(link).map((name) => [causeNamed(name).title, causeNamed(name).sentence]),
  ];
  const list = element("dl", "", ...facts.filter(([, text]) => text).flatMap(([name, text]) => [element("dt", "", name), element("dd", "", text)]));
  const others = element("p", "others",
    linkTo({ view: "links", url: link.url }, "", "Every place with this URL"),
    link.domain && linkTo({ view: "documents", domain: link.domain }, "", `Documents that link to ${link.domain}`),
    linkTo({ view: "links", doc: link.document }, "", "All links of this document"));
  return element("tr", "details", Object.assign(element("td", "", list, others), { colSpan: COLUMNS.links.length }));
}

function countColumns(filterOf) {
  return [
    { name: "links", title: "Links", isCount: true, value: (row) => row.links, cell: (row) => [countLeadingTo(filterOf(row), row.links)] },
    {
      name: "suspicious", title: "Suspicious", isCount: true, value: (row) => row.suspicious,
      cell: (row) => [countLeadingTo({ ...filterOf(row), status: "suspicious" }, row.suspicious, "alarm")],
    },
  ];
}

function statusBadge(each) {
  const weight = { unread: "alarm", read: "note" }[each.status] ?? "caution";
  return element("span", `badge ${weight}`, STATUS_NAMES[each.status]);
}

const COLUMNS = {
  links: [
    { name: "url", title: "URL", value: (link) => link.url, cell: (link) => [!isPrinting && opener(link), destination(link)] },
    { name: "text", title: "Label", value: (link) => link.text, cell: (link) => [isPrinting ? link.text : shortened(link.text)] },
    { name: "place", title: "Where", value: (link) => link.place, cell: (link) => [linkTo({ view: "links", doc: link.document }, "soft", link.place)] },
    {
      name: "notes", title: "Notes",
      value: (link) => [...causesOf(link).map((name) => causeNamed(name).title), ...notesOf(link)].join(", "),
      cell: (link) => spaced([...causesOf(link).map(badge), ...notesOf(link).map((note) => element("span", "badge note", note))]),
    },
  ],
  documents: [
    { name: "source", title: "Document", value: (each) => each.source, cell: (each) => [linkTo({ view: "links", doc: each.index }, "", each.source)] },
    { name: "status", title: "Status", value: (each) => each.status, cell: (each) => [statusBadge(each)] },
    ...countColumns((each) => ({ view: "links", doc: each.index })),
    {
      name: "message", title: "Notes", value: (each) => each.message,
      cell: (each) => spaced([...each.causes.map(badge), each.message && element("span", "soft", isPrinting ? each.message : shortened(each.message))]),
    },
  ],
  domains: [
    { name: "domain", title: "Domain", value: (each) => each.name, cell: (each) => [linkTo({ view: "links", domain: each.name }, "", each.name)] },
    ...countColumns((each) => ({ view: "links", domain: each.name })),
    {
      name: "documents", title: "Documents", isCount: true, value: (each) => each.documents.size,
      cell: (each) => [countLeadingTo({ view: "documents", domain: each.name }, each.documents.size)],
    },
  ],
};

function showRows(view, rows) {
  const lines = document.createDocumentFragment();
  for (const row of rows) {
    const cells = COLUMNS[view].map((column) => {
      const cell = element("td", column.isCount ? "count" : column.name, ...column.cell(row));
      cell.dataset.title = column.title;
      return cell;
    });
    lines.append(element("tr", "", ...cells));
  }
  byId("rows").replaceChildren(lines);
}

function showHeadings({ view, sort, order }) {
  byId("table").className = view;
  byId("headings").replaceChildren(...COLUMNS[view].map((column) => {
    const button = Object.assign(element("button", "", column.title), { id: `sort-${column.name}` });
    const heading = Object.assign(element("th", column.isCount ? "count" : column.name, button), { scope: "col" });
    const isSorted = sort === column.name, isDescending = order === "descending";
    if (isSorted) heading.setAttribute("aria-sort", isDescending ? "descending" : "ascending");
    const descendsNext = isSorted ? !isDescending : column.isCount;
    button.addEventListener("click", () => change({ sort: column.name, order: descendsNext ? "descending" : undefined }));
    return heading;
  }));
}

// Above one document's links: how much of it was read, and each cause once.
function showDocument({ view, doc }) {
  const each = view === "links" && documents[parseInt(doc, 10)];
  byId("document").replaceChildren();
  if (!each) return;
  byId("document").append(element("h3", "", each.source, " ", statusBadge(each)));
  for (const name of each.causes) {
    const notices = each.notices.filter((notice) => notice.cause === name);
    const lines = notices.map(({ place, message }) => element("li", "", message.startsWith(place) ? message : `${place}: ${message}`));
    const summary = element("summary", "", badge(name), ` ${causeNamed(name).sentence}`);
    byId("document").append(Object.assign(element("details", "", summary, element("ul", "soft", ...lines.slice(0, MAX_NOTICES))), { open: lines.length === 1 }));
    if (lines.length > MAX_NOTICES) byId("document").lastChild.append(`And ${number(lines.length - MAX_NOTICES)} more.`);
  }
}
