// The sections of the report. The workbench starts them again whenever the grammar changes.

let data, machines, citations;
let rows = [];
let beforePrinting = null;

function startReport() {
  data = JSON.parse(byId("data").textContent);
  machines = new Machines(data);
  citations = new Map(data.citations);
  rows = [...byId("rows").children];
  startTables(byId("report"));
  if (byId("patterns")) markExamples(byId("patterns"));
  startSearch();
  startMaps();
}

// Constraints count from 0 here.
function linkTo(constraint) {
  return Object.assign(element("a", "", `No. ${constraint + 1}`), { href: `#c${constraint + 1}` });
}

// A constraint as the list has it, with a link to its row.
function mention(constraint) {
  const row = rows[constraint];
  const label = row.querySelector(".label").cloneNode(true);
  label.prepend(linkTo(constraint), " ");
  const gloss = row.querySelector(".gloss") ?? row.querySelector(".classes");
  return element("div", "mention", label, gloss.cloneNode(true));
}

// Marks the example words within an element. The rows of a long list wait until they are shown.
function markExamples(within) {
  for (const example of within.querySelectorAll("[data-violates]")) {
    example.replaceChildren(...machines.markedText(example.textContent, example.dataset.violates - 1));
    delete example.dataset.violates;
  }
}

function listExceptions(details) {
  const container = details.querySelector(".table");
  if (container.table) return;
  const constraint = details.dataset.of - 1;
  const words = data.exceptions[constraint];
  const columns = citations.size ? ["segments", "spelling or gloss"] : ["segments"];
  const given = { name: "exceptions", columns, rows: words.map(word => [word, citations.get(word)].slice(0, columns.length)), first: 12 };
  new Table(container, given, (text, column) => column === "segments" ? machines.markedText(text, constraint) : null);
}

document.addEventListener("toggle", ({ target }) => target.matches(".exceptions") && listExceptions(target), true);

// Shows the row that an address names, though the search or the cut of the list may hide it.
function reveal(hash) {
  const row = rows.find(each => `#${each.id}` === hash);
  if (row && !row.isConnected) {
    byId("search").value = "";
    showingAll = true;
    listRows();
  }
  row?.scrollIntoView();
  row?.focus();
}

// Paper has every row that the search and the filters find, with all that is folded away on the screen.
function redraw() {
  listRows();
  drawMaps(beforePrinting ? PRINTED_COLUMNS : undefined);
  Table.printing = Boolean(beforePrinting);
  for (const container of byId("report").querySelectorAll(".table:not(.exceptions *)")) container.table.draw();
  Table.printing = false;
}

addEventListener("beforeprint", () => {
  if (!byId("rows")) return;
  beforePrinting = { wasShowingAll: showingAll };
  showingAll = true;
  redraw();
  beforePrinting.folded = [...byId("report").querySelectorAll("details:not([open])")];
  for (const details of beforePrinting.folded) details.open = true;
  document.querySelectorAll(".exceptions").forEach(listExceptions);
});
addEventListener("afterprint", () => {
  if (!beforePrinting) return;
  for (const details of beforePrinting.folded) details.open = false;
  showingAll = beforePrinting.wasShowingAll;
  beforePrinting = null;
  redraw();
});
addEventListener("resize", () => beforePrinting || drawMaps());
