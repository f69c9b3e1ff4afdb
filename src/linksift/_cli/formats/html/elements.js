// Everything from a document reaches the page as a text node, never as markup.

const MAX_SHOWN = 200;  // characters; an opened row has the rest
const RIGHT_TO_LEFT = /[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc]/;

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

// Cut between whole characters: an emoji or a letter with its marks is several code points.
function shortened(text) {
  if (text.length <= MAX_SHOWN) return text;
  const head = text.slice(0, 2 * MAX_SHOWN);
  const end = Intl.Segmenter ? new Intl.Segmenter().segment(head).containing(MAX_SHOWN).index : 0;
  return `${end ? head.slice(0, end) : [...head].slice(0, MAX_SHOWN / 2).join("")}…`;
}

// Words that may run from right to left, and must not take their neighbours along.
const prose = (text, className = "") => element("bdi", className, text);

// A path or a URL. Its parts stay in order, whichever way each of them runs.
function inOrder(text) {
  const parts = RIGHT_TO_LEFT.test(text) ? text.split(/([/\\:.?&=#!]+)/).map((part) => prose(part)) : [text];
  const node = Object.assign(element("span"), { dir: "ltr" });
  for (const part of parts) node.append(part);
  return node;
}

// A place that is too long for its cell breaks after a folder, and not inside a line's number.
function breakable(place) {
  if (RIGHT_TO_LEFT.test(place)) return inOrder(place);
  return element("span", "", ...place.split(/(?<=\/)|(?=:)/).flatMap((part) => [part, element("wbr")]));
}
