// The maps of pairs. One that is too wide for the screen or the paper is cut into bands.

const SIGNS = { banned: "×", exception: "!", accident: "○", avoided: "–", undecided: "?" };
const STEPS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
const PRINTED_COLUMNS = 36;
const ROW_HEADING = 44;
const NARROWEST = matchMedia("(pointer: coarse)").matches ? 24 : 15;
const WIDEST = 30;

function kindOf(cell) {
  if (cell.count) return cell.status === "banned" ? "exception" : "attested";
  if (cell.status !== "allowed") return cell.status;
  if (cell.constraints.length) return "avoided";
  return data.counted ? "accident" : "allowed";
}

function wordElement(text, star = "") {
  return element("span", "word", star, text);
}

function aboutCell(map, first, second, cell) {
  const attested = cell.count && `in ${counted(cell.count, "word")}`;
  const verdict = {
    attested: `is ${attested}`,
    exception: `is banned, but is ${attested}`,
    banned: "is banned",
    accident: "is allowed, and in no word: an accident, as far as this grammar says",
    allowed: "is allowed",
    avoided: `is allowed, but goes against a tendency${data.counted ? ", and is in no word" : ""}`,
    undecided: "breaks no law by itself, but no well-formed word with it was found, and none is ruled out for certain",
    empty: "would be a word with no segments",
  }[kindOf(cell)];
  const where = map.tier ? ` on the tier ${map.tier}` : "";
  const parts = [element("p", "headline", element("b", "sound", `${first} ${second}`), `${where} ${verdict}.`)];
  if (cell.words) {
    const rest = cell.count - cell.words.length;
    const words = cell.words.flatMap(word => [wordElement(word), " "]);
    parts.push(element("p", "", ...words, element("span", "formal", rest ? `and ${rest.toLocaleString("en")} more` : "")));
  }
  let constraints = cell.constraints;
  if (cell.made && !cell.breaks.length) {
    parts.push(element("p", "", "A made-up word that the grammar accepts: ", wordElement(cell.made)));
  } else if (cell.made) {
    const lead = cell.status === "banned" ? "Every word with it breaks some law." : "";
    parts.push(element("p", "", `${lead} The made-up `, wordElement(cell.made, "*"), " breaks:"));
    constraints = [...new Set([...cell.breaks, ...constraints])];
  } else if (cell.status === "banned" && !constraints.length) {
    parts.push(element("p", "", "No one constraint bans it, but every word with it breaks some law."));
  }
  return [...parts, ...firstOf(constraints.map(mention), 3)];
}

class PairMap {
  constructor(map, container) {
    this.map = map;
    this.container = container;
    this.names = map.symbols.map(symbol => data.symbols[symbol]);
    this.most = Math.max(1, ...map.cells.map(cell => cell.count ?? 0));
    this.current = 0;
    container.addEventListener("click", event => {
      if (event.target.matches("td")) this.choose(this.elements.indexOf(event.target));
    });
    container.addEventListener("keydown", event => this.pressed(event));
  }

  draw(fitting) {
    const size = this.names.length;
    const bands = Math.ceil(size / Math.max(1, fitting));
    if (bands === this.bands) return;
    this.bands = bands;
    this.elements = [];
    const width = Math.ceil(size / bands);
    const tables = [];
    for (let start = 0; start < size; start += width) {
      tables.push(this.band([...this.names.keys()].slice(start, start + width), width));
    }
    this.container.replaceChildren(...tables);
    if (size) this.elements[this.current].tabIndex = 0;
  }

  band(columns, width) {
    const heading = (symbol, scope) => {
      const name = this.names[symbol];
      const long = name.replace(/[\p{M}\p{Lm}]/gu, "").length > (width > 30 ? 1 : 2);
      return Object.assign(element("th", "", element("span", long ? "long" : "", name)), { scope });
    };
    const head = element("tr", "", element("th", "corner"), ...columns.map(column => heading(column, "col")));
    const body = this.names.map((_, row) =>
      element("tr", "", heading(row, "row"), ...columns.map(column => this.cell(row, column))));
    const table = element("table", "", element("thead", "", head), element("tbody", "", ...body));
    table.setAttribute("role", "grid");
    table.style.width = `calc(${ROW_HEADING}px + ${columns.length} * min(${WIDEST}px, (100% - ${ROW_HEADING}px) / ${width}))`;
    table.classList.toggle("dense", width > 30);
    return table;
  }

  cell(row, column) {
    const number = row * this.names.length + column;
    const cell = this.map.cells[number];
    const kind = kindOf(cell);
    const shade = Math.floor(5 * Math.log(cell.count ?? 1) / Math.log(this.most + 1));
    const made = element("td", `${kind} s${shade}`, SIGNS[kind] ?? "");
    made.title = `${this.names[row]} ${this.names[column]}: ${kind}${cell.count ? `, ${counted(cell.count, "word")}` : ""}`;
    made.setAttribute("aria-label", made.title);
    made.tabIndex = -1;
    this.elements[number] = made;
    return made;
  }

  choose(number) {
    const size = this.names.length;
    this.elements[this.current].tabIndex = -1;
    this.current = number;
    const chosen = this.elements[number];
    document.querySelector(".chosen")?.classList.remove("chosen");
    chosen.classList.add("chosen");
    chosen.tabIndex = 0;
    const about = aboutCell(this.map, this.names[Math.floor(number / size)], this.names[number % size], this.map.cells[number]);
    // The panel follows its own map, so that Tab leads from a cell to the cell's links.
    this.container.after(byId("cell"));
    byId("cell").lastChild.replaceChildren(...about);
    byId("cell").hidden = false;
    chosen.focus({ preventScroll: true });
    chosen.style.scrollMarginBottom = `${byId("cell").offsetHeight + 20}px`;
    chosen.scrollIntoView({ block: "nearest" });
  }

  pressed(event) {
    const size = this.names.length;
    const step = STEPS[event.key] ?? (["Enter", " "].includes(event.key) && [0, 0]);
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    const within = place => Math.min(size - 1, Math.max(0, place));
    this.choose(within(Math.floor(this.current / size) + step[0]) * size + within(this.current % size + step[1]));
  }
}

let pairMaps = [];

function drawMaps(columns) {
  for (const map of pairMaps) map.draw(columns ?? Math.floor((byId("pairs").clientWidth - ROW_HEADING) / NARROWEST));
}

function closeCell() {
  byId("cell").hidden = true;
  document.querySelector(".chosen")?.focus({ preventScroll: true });
}

function startMaps() {
  pairMaps = [...document.querySelectorAll(".bands")].map((container, i) => new PairMap(data.maps[i], container));
  if (!pairMaps.length) return;
  drawMaps();
  // A map in many bands is long, and waits to be asked for.
  document.querySelector(".map").open = pairMaps[0].bands <= 2;
  const kinds = new Set(data.maps.flatMap(map => map.cells.map(kindOf)));
  for (const key of document.querySelectorAll(".legend [data-kind]")) key.hidden = !kinds.has(key.dataset.kind);
  byId("cell").firstChild.addEventListener("click", closeCell);
  byId("pairs").addEventListener("keydown", event => event.key === "Escape" && closeCell());
}
