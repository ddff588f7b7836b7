// Tables that can be sorted, filtered and copied. Only the rows in view are made into elements.

const MORE_ROWS = 200;
const COLUMNS_OF_WORDS = ["word", "segments", "syllables", "examples", "marked", "repair", "cluster", "onset", "coda", "segment"];
const collator = new Intl.Collator("en");
const cellText = cell => String(typeof cell === "number" ? +cell.toPrecision(10) : cell ?? "");

class Table {
  // More buttons for every table, each a label and what it does with the table.
  static actions = [];
  static printing = false;

  // `decorate` may give the nodes for a cell, from its text and its column's name.
  constructor(container, { name, columns, rows, first = 8 }, decorate = () => null) {
    Object.assign(this, { name, columns, rows, shown: first, decorate });
    this.chosen = rows;
    this.body = element("tbody");
    this.headings = columns.map((column, place) => this.heading(column, place));
    this.filter = Object.assign(element("input"), { type: "search", placeholder: "Filter", ariaLabel: `Filter ${name}` });
    this.filter.addEventListener("input", () => this.choose());
    this.filter.hidden = rows.length <= first;
    this.status = Object.assign(element("span", "formal"), { role: "status" });
    this.more = button("Show more", () => {
      this.shown += Math.max(MORE_ROWS, this.shown);
      this.draw();
    });
    const actions = [["Copy", () => this.copy()], ...Table.actions].map(([label, act]) => button(label, () => act(this)));
    const table = element("table", "", element("thead", "", element("tr", "", ...this.headings)), this.body);
    table.ariaLabel = name;
    container.replaceChildren(
      element("div", "tools", this.filter, ...actions),
      Object.assign(element("div", "scroller", table), { tabIndex: 0 }),
      element("div", "tools", this.more, this.status));
    container.table = this;
    this.draw();
  }

  heading(column, place) {
    const heading = element("th", this.isNumeric(place) ? "number" : "", button(column.replaceAll("_", " "), () => {
      const order = heading.ariaSort === "ascending" ? "descending" : "ascending";
      for (const each of this.headings) each.ariaSort = each === heading ? order : null;
      this.choose();
    }));
    return Object.assign(heading, { scope: "col" });
  }

  isNumeric(place) {
    return typeof this.rows.find(row => row[place] !== null)?.[place] === "number";
  }

  // The filter takes no notice of case, or of the spaces between segments.
  choose() {
    const plain = text => text.normalize().toLowerCase().replaceAll(" ", "");
    const wanted = plain(this.filter.value);
    this.chosen = this.rows.filter(row => !wanted || row.some(cell => plain(cellText(cell)).includes(wanted)));
    const place = this.headings.findIndex(heading => heading.ariaSort);
    if (place >= 0) {
      const sign = this.headings[place].ariaSort === "ascending" ? 1 : -1;
      const compare = this.isNumeric(place) ? (a, b) => a - b : collator.compare;
      const isEmpty = row => cellText(row[place]) === "";
      this.chosen.sort((a, b) => isEmpty(a) - isEmpty(b) || sign * compare(a[place], b[place]));
    }
    this.draw();
  }

  draw() {
    const shown = Table.printing ? this.chosen : this.chosen.slice(0, this.shown);
    const kinds = this.columns.map((column, place) => COLUMNS_OF_WORDS.includes(column) ? "sound" : column === "violated" ? "notation" : this.headings[place].className);
    const cell = (value, place) =>
      element("td", kinds[place], ...this.decorate(cellText(value), this.columns[place]) ?? [cellText(value)]);
    this.body.replaceChildren();
    for (const row of shown) this.body.append(element("tr", "", ...row.map(cell)));
    this.more.hidden = shown.length === this.chosen.length;
    const all = counted(this.rows.length, "row");
    const chosen = this.chosen.length < this.rows.length ? `${this.chosen.length.toLocaleString("en")} of ${all}` : all;
    this.status.textContent = this.filter.hidden ? "" : this.more.hidden ? chosen : `${chosen}; the first ${shown.length.toLocaleString("en")} are shown`;
  }

  // All that the filter finds: as a table for a word processor, and as TSV for anything else.
  async copy() {
    const guarded = text => /^[=+@-]./.test(text) && isNaN(text) ? `'${text}` : text;
    const rows = [this.columns, ...this.chosen].map(row => row.map(cell => guarded(cellText(cell))));
    const table = element("table");
    for (const row of rows) table.append(element("tr", "", ...row.map(text => element("td", "", text))));
    const quoted = text => /["\t\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
    const texts = { "text/html": table.outerHTML, "text/plain": rows.map(row => row.map(quoted).join("\t")).join("\n") };
    const blobs = Object.entries(texts).map(([type, text]) => [type, new Blob([text], { type })]);
    try {
      await navigator.clipboard.write([new ClipboardItem(Object.fromEntries(blobs))]);
      this.status.textContent = `Copied ${counted(this.chosen.length, "row")}.`;
    } catch {
      this.status.textContent = "The browser does not let this page copy. Select the rows instead.";
    }
  }
}

// Draws the tables that the macro in parts.html has left as data.
function startTables(within) {
  for (const source of within.querySelectorAll(".table > script")) {
    const given = JSON.parse(source.textContent);
    const machines = given.machines && new Machines(given.machines);
    new Table(source.parentElement, given, (text, column) => {
      if (column === "examples") return text.split("; ").flatMap(word => [element("span", "word", word), " "]);
      if (column === "banned by") return text ? text.split(", ").flatMap(number => [linkTo(number - 1), " "]) : [];
      return machines && column === "segments" ? machines.markedText(text, 0) : null;
    });
  }
}
