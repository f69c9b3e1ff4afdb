// Everything from a document reaches the page as a text node, never as markup.

const byId = (id) => document.getElementById(id);
const number = (count) => count.toLocaleString("en");
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children.filter((child) => child !== "" && child !== false && child !== undefined));
  return node;
}

function linkTo(filter, className, ...children) {
  return Object.assign(element("a", className, ...children), { href: addressOf(filter) });
}

function countLeadingTo(filter, count, className = "") {
  return count ? linkTo(filter, className, number(count)) : element("span", "soft", "0");
}

function badge(name) {
  const cause = causeNamed(name);
  return Object.assign(element("span", `badge ${cause.weight}`, cause.title), { title: cause.sentence });
}

function tally(values) {
  const counts = new Map();
  for (const value of values) if (value) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}
