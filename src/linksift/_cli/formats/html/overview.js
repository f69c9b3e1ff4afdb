// The top of the page. Each number is counted by the very filter that it leads to.

const CHART_BARS = 10;

function showAbout() {
  byId("about").append(`Made on ${data.made} by linksift ${data.version}, with `, element("code", "", data.command));
  byId("summary").append(data.summary);
  byId("summary").hidden = !data.summary;
}

function showTotals() {
  for (const { words, filter, weight } of layout.totals.filter((total) => holds(total.when))) {
    const count = itemsFor(filter).length;
    byId("totals").append(linkTo(filter, count ? weight : "", element("b", "", number(count)), words.at(count === 1 ? 0 : -1)));
  }
}

function causeLines(weight) {
  const listing = Object.keys(views).filter((view) => !views[view].by || views[view].by === "document");
  const lines = listing.flatMap((view) => [...tally((views[view].by ? documents : itemsFor({ view })).flatMap(causesOf))]
    .filter(([name]) => causeNamed(name).weight === weight).map(([name, count]) => ({ view, name, count })));
  return lines.sort((a, b) => b.count - a.count).map(({ view, name, count }) => {
    const { title, sentence } = causeNamed(name), amount = element("span", "amount", counted(count, views[view].noun));
    const parts = [element(sentence ? "b" : "span", weight, title), amount, sentence && element("span", "soft", sentence)];
    return element("li", "", linkTo({ view, cause: name }, "", ...parts));
  });
}

function showAttention() {
  const lines = ["alarm", "caution"].flatMap(causeLines);
  const verdict = documents.length || data.summary ? layout.all_clear : "No document was found, so nothing was looked at.";
  byId("attention").append(...(lines.length ? lines : [element("li", "soft", verdict)]));
  byId("gaps").append(...causeLines("gap"), ...data.notChecked.map((sentence) => element("li", "soft", sentence)));
  byId("gaps").parentNode.hidden = !byId("gaps").children.length;
}

function showChart() {
  const { title, view, empty } = layout.chart, column = COLUMNS[view].find((each) => each.counts);
  const groups = sortedBy(itemsFor({ view }), column.value, true).slice(0, CHART_BARS).filter(column.value);
  byId("chart-title").append(title);
  for (const group of groups) {
    const bar = element("span", "bar"), name = Object.assign(element("span", "name", inOrder(group.name)), { title: group.name });
    bar.style.width = `${(100 * column.value(group)) / column.value(groups[0])}%`;
    byId("chart").append(linkTo({ ...column.counts, ...group.filter }, "", name, bar, element("span", "amount", number(column.value(group)))));
  }
  if (!groups.length) byId("chart").append(element("p", "soft", empty));
}
