// Copy and CSV take all the rows that the filter lets through. Print takes the page in view: all would freeze a browser.

const MAX_CELL = 32000;  // Excel holds 32,767 characters
let isPrinting = false;

// As in the command's CSV: no cell may be taken for a formula, also where a spreadsheet splits at `;`.
function inert(value) {
  const characters = String(value).length > MAX_CELL ? [...value] : [];
  const text = characters.length > MAX_CELL ? `${characters.slice(0, MAX_CELL).join("")}… (cut from ${characters.length} characters)` : String(value);
  return text.replace(/(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'");
}

function shownColumns() {
  const columns = COLUMNS[currentFilter().view];
  return [columns.map((column) => column.name), ...filtered.map((row) => columns.map((column) => column.value(row)))];
}

function download() {
  const view = currentFilter().view;
  const table = views[view].by ? shownColumns() : [data.csvFields, ...filtered.map((row) => data.csvFields.map((field) => row[field]))];
  const quoted = (value) => (typeof value === "number" || value === "" ? value : `"${inert(value).replaceAll('"', '""')}"`);
  const lines = table.map((row) => `${row.map(quoted).join(",")}\r\n`);
  // Without the mark, Excel reads UTF-8 as the system's code page.
  const file = new Blob(["\ufeff", lines.join("")], { type: "text/csv" });
  Object.assign(element("a"), { href: URL.createObjectURL(file), download: `${view}.csv` }).click();
}

async function copy() {
  // A spreadsheet takes a cell that begins with a quote for one that may span rows.
  const cell = (value) => (String(value).startsWith('"') ? `"${inert(value).replaceAll('"', '""')}"` : inert(value));
  const text = shownColumns().map((row) => `${row.map(cell).join("\t")}\n`).join("");
  let isCopied = true;
  try {
    await navigator.clipboard.writeText(text);
  } catch {  // a page that is served without TLS has only the older way
    document.addEventListener("copy", (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
    }, { once: true });
    isCopied = document.execCommand("copy");
  }
  byId("count").textContent = isCopied ? `Copied ${counted(filtered.length, "row")}` : "The browser refused to copy";
}

function setPrinting(value) {
  isPrinting = value;
  render();
}
