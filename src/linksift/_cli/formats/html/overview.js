// The top of the page. Each number is counted by the very filter that it leads to.

const TOP_DOMAINS = 10;
const causeCounts = {
  links: tally(links.flatMap(causesOf)),
  documents: tally(documents.flatMap((each) => each.causes)),
};

function showAbout() {
  const { made, version, command } = data.about;
  byId("about").append(`Made on ${made} by linksift ${version}, with `, element("code", "", command));
}

function showTotals() {
  const totals = [
    ["documents", { view: "documents" }],
    ["links", { view: "links" }],
    ["domains", { view: "domains" }],
    ["suspicious links", { view: "links", status: "suspicious" }, "alarm"],
    data.about.isOnline && ["dead links", { view: "links", state: "dead" }, "alarm"],
    ["rejected links", { view: "links", status: "rejected" }, "caution"],
    ["not fully read", { view: "documents", status: "incomplete" }, "alarm"],
    ["skipped", { view: "documents", status: "skipped" }, "caution"],
  ];
  for (const [label, filter, weight] of totals.filter(Boolean)) {
    const count = rowsFor(filter).length;
    byId("totals").append(linkTo(filter, count ? weight : "", element("b", "", number(count)), label));
  }
}

function showAttention() {
  const lines = Object.entries(causeCounts).flatMap(([view, counts]) => [...counts].map(([name, count]) => ({ view, name, count })));
  for (const weight of ["alarm", "caution"]) {
    for (const { view, name, count } of lines.sort((a, b) => b.count - a.count)) {
      const cause = causeNamed(name);
      if (cause.weight !== weight) continue;
      const title = element("b", weight, cause.title), amount = element("span", "amount", counted(count, view.slice(0, -1)));
      byId("attention").append(element("li", "", linkTo({ view, cause: name }, "", title, amount, element("span", "soft", cause.sentence))));
    }
  }
  if (!byId("attention").children.length) {
    const verdict = documents.length ? "Every document was read in full, and no link is suspicious or rejected." : "No document was found, so nothing was looked at.";
    byId("attention").append(element("li", "soft", verdict));
  }
  if (links.length && !data.about.isOnline) byId("attention").append(element("li", "soft", "Whether the links still work was not checked."));
}

function showChart() {
  for (const domain of domains.slice(0, TOP_DOMAINS)) {
    const bar = element("span", "bar");
    bar.style.width = `${(100 * domain.links) / domains[0].links}%`;
    const parts = [element("span", "name", domain.name), bar, element("span", "amount", number(domain.links))];
    byId("chart").append(linkTo({ view: "links", domain: domain.name }, "", ...parts));
  }
  if (!domains.length) byId("chart").append(element("p", "soft", "No link leads to a domain."));
}
