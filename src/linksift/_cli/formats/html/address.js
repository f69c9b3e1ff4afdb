// The filter lives in the address, after `#`, and nowhere else. So reload, Back and a shared address all show it.

const FILTER_KEYS = ["search", "status", "cause", "state", "domain", "url", "doc"];

function currentFilter() {
  const given = new URLSearchParams(location.hash.slice(1)), filter = {};
  for (const key of [...FILTER_KEYS, "sort", "order", "page"]) if (given.get(key)) filter[key] = given.get(key);
  filter.view = Object.hasOwn(views, given.get("view")) ? given.get("view") : data.firstView ?? mainView;
  return filter;
}

function addressOf({ view, ...rest }) {
  const given = Object.entries({ view, ...rest }).filter(([, value]) => value !== undefined && value !== "");
  return `#${new URLSearchParams(given)}`;
}

function rememberScroll() {
  history.replaceState({ scroll: scrollY }, "");
}

// Typing a word makes one step for Back to undo, and not one for each letter.
function go(address, { isSameStep = false } = {}) {
  rememberScroll();
  history[isSameStep ? "replaceState" : "pushState"]({ scroll: scrollY }, "", address);
  render();
}

function change(changes, options) {
  go(addressOf({ ...currentFilter(), page: undefined, ...changes }), options);
}
