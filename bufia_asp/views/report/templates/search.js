// Searching and ordering the list of constraints.
//
// A query is a sequence of items, each of which tests one slot: [class, literals].

const FIRST_ROWS = 40;
let showingAll = false;

const lookUp = (pairs, wanted) => pairs.find(([name]) => name === wanted)?.[1];
const membersOf = classNumber => [...data.symbols.keys()].filter(symbol => machines.has(classNumber, symbol));

function segmentItem(symbol) {
  const text = symbol === BOUNDARY ? "the edge of the word" : `the segment ${data.symbols[symbol]}`;
  return { text, symbol, suits: ([slot]) => machines.has(slot, symbol) };
}

function setItem(text) {
  const symbols = pieces(text.slice(1, -1)).map(piece => machines.numbers.get(piece) ?? symbolOf(piece));
  if (symbols.includes(undefined)) return null;
  return { text: `a class with all of ${text}`, suits: ([slot]) => symbols.every(symbol => machines.has(slot, symbol)) };
}

function classItem(name, classNumbers, { wider = false } = {}) {
  const inAll = symbol => classNumbers.every(classNumber => machines.has(classNumber, symbol));
  const members = membersOf(classNumbers[0]).filter(inAll);
  const isWithin = slot => membersOf(slot).length > 0 && membersOf(slot).every(inAll);
  const hasAll = slot => members.length > 0 && members.every(symbol => machines.has(slot, symbol));
  const text = `${name} {${members.map(symbol => data.symbols[symbol]).join(" ")}}`;
  if (!wider) return { text: `a class within ${text}`, suits: ([slot]) => isWithin(slot) };
  return { text: `a class that lies within ${text}, or holds all of it`, suits: ([slot]) => isWithin(slot) || hasAll(slot) };
}

// A phonologist's words for a class, such as "stop" or "voiced stops".
function termItem(text) {
  const find = term => lookUp(data.search.terms, term) ?? lookUp(data.search.terms, term.replace(/s$/, ""));
  const whole = find(text.toLowerCase());
  const classNumbers = whole === undefined ? pieces(text.toLowerCase()).map(find) : [whole];
  if (!classNumbers.length || classNumbers.includes(undefined)) return null;
  // "vowel vowel" and "stop vowel" name no one class, but two in a row.
  const overlap = membersOf(classNumbers[0]).some(symbol => classNumbers.every(each => machines.has(each, symbol)));
  const isOne = overlap && new Set(classNumbers).size === classNumbers.length;
  return isOne ? classItem(`“${text}”`, classNumbers, { wider: true }) : null;
}

// Features in any order, by any usual name. One with no sign, or with a variable, may have either.
function bundleItem(text) {
  const wanted = [];
  for (const literal of text.replaceAll("−", "-").split(/,|\s(?=[+-])/).map(each => each.trim()).filter(Boolean)) {
    const [, sign = "", name] = literal.match(/^(?:-?[α-ω]|([+-]))?\s*(.*)$/);
    const { features, abbreviations } = data.search;
    const feature = features.find(each => each === name) ?? features.find(each => each.toLowerCase() === name.toLowerCase())
      ?? lookUp(abbreviations, name.toLowerCase().replace(/[\s._]/g, ""));
    if (!feature) return null;
    wanted.push({ text: sign + feature, literals: [...(sign || "+-")].map(each => each + feature) });
  }
  const suits = ([, literals]) => wanted.every(each => each.literals.some(literal => literals.includes(literal)));
  return { text: `the features [${wanted.map(each => each.text).join(",")}]`, suits };
}

// Segments, as they would be typed in a word.
function segmentItems(text) {
  const symbol = machines.numbers.get(text) ?? symbolOf(text);
  if (symbol !== undefined) return [segmentItem(symbol)];
  return data.spelling && joinedSymbols(text).segments?.map(segmentItem);
}

function itemsOf(token) {
  const named = name => lookUp(data.search.names, name);
  if (machines.numbers.has(token)) return segmentItems(token);
  if (named(token) !== undefined) return [classItem(token, [named(token)])];
  if (token.startsWith("{")) return [setItem(token)];
  if (token.startsWith("/")) return pieces(token.slice(1, -1)).flatMap(piece => segmentItems(piece) ?? [null]);
  const bundle = bundleItem(token.replace(/^\[|\]$/g, ""));
  if (bundle) return [bundle];
  if (token.startsWith("[")) return itemsOf(`/${token.slice(1, -1)}/`);
  const item = termItem(token);
  if (item) return [item];
  const letters = [...token].map(letter => named(letter) === undefined ? null : classItem(letter, [named(letter)]));
  return segmentItems(token) ?? letters;
}

// The items of a query, or null if it is no sequence of segments, features and classes.
function sequenceOf(query) {
  if (machines.numbers.has(query) || lookUp(data.search.names, query) !== undefined) return itemsOf(query);
  const whole = /^[-+−]/.test(query) ? bundleItem(query) : !data.search.features.includes(query) && termItem(query);
  if (whole) return [whole];
  const tokens = query.replace(/^\*/, "").replaceAll("...", " ").replace(/,\s+/g, ",").match(/\[[^\]]*\]|\{[^}]*\}|\/[^/]+\/|#|[^\s[{#]+/g) ?? [];
  const items = tokens.flatMap(itemsOf);
  return items.length && items.every(Boolean) ? items : null;
}

function hasSequence(constraint, items) {
  return data.search.instances[constraint].some(slots =>
    slots.some((_, start) => items.every((item, i) => start + i < slots.length && item.suits(slots[start + i]))));
}

// The constraints that have all the words of a query in their name, their tier or their sentence.
function byWording(query) {
  const words = text => (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).map(word => word.replace(/s$/, ""));
  const wanted = words(query);
  return [...rows.keys()].filter(constraint => {
    const { name, tier } = rows[constraint].dataset;
    const wording = rows[constraint].querySelector(".gloss") ?? rows[constraint].querySelector(".label");
    const own = words(`${name} ${name.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ")} ${tier} ${wording.textContent}`);
    return wanted.length && wanted.every(word => own.includes(word));
  });
}

// The constraints that a query finds, and how it was read.
function find(query) {
  const all = [...rows.keys()];
  const labelled = all.filter(constraint => {
    const { name, tier } = rows[constraint].dataset;
    const labels = [name, tier, `on ${tier}`, String(constraint + 1)].map(label => label.toLowerCase());
    return labels.includes(query.toLowerCase()) || query === rows[constraint].querySelector(".label code").textContent;
  });
  const isOwn = machines.numbers.has(query) || data.search.features.includes(query);
  const worded = isOwn || !/^[\p{L}\d_ -]{3,}$/u.test(query) ? [] : byWording(query);
  const union = (...lists) => [...new Set(lists.flat())].sort((a, b) => a - b);
  if (labelled.length && !isOwn) return { found: union(labelled, /^on /.test(query) ? [] : worded), how: "a number, a name or a tier" };
  const items = sequenceOf(query);
  const symbols = items?.map(item => item.symbol);
  const isSegments = items && !symbols.includes(undefined);
  // An English word may happen to be spelt with the language's segments.
  if (!items || (isSegments && worded.length && !/[\s/]/.test(query))) {
    const how = items ? "words in a name, a tier or a sentence; for segments, put it between slashes" : "words in a name, a tier or a sentence, since it is no segment, feature or class here";
    return { found: byWording(query), how };
  }
  let how = items.map(item => item.text).join(", then ");
  let found = all.filter(constraint => hasSequence(constraint, items));
  if (isSegments && data.word && items.length > 1) {
    found = union(found, machines.violations(symbols).filter(each => each.marks.length).map(each => each.constraint));
    how += "; the constraints that this sequence breaks are among them";
  } else if (!isSegments && worded.length && items.length === 1) {
    found = union(found, worded);
    how += ", or as words in a sentence";
  }
  return { found, how };
}

function listRows() {
  const query = byId("search").value.trim().normalize();
  const { found, how } = query ? find(query) : { found: [...rows.keys()] };
  const order = byId("order").value;
  const matching = found.map(constraint => rows[constraint]);
  if (order !== "number") matching.sort((a, b) => b.dataset[order] - a.dataset[order]);
  const shown = showingAll ? matching : matching.slice(0, FIRST_ROWS);
  const list = new DocumentFragment();
  for (const row of shown) list.append(row);
  markExamples(list);
  byId("rows").replaceChildren(list);
  let summary = counted(rows.length, "constraint");
  if (query) summary = `${found.length.toLocaleString("en")} of ${summary}. “${query}” was read as ${how}`;
  if (shown.length < matching.length) summary += `. The first ${shown.length} are shown`;
  byId("found").textContent = `${summary}.`;
  byId("more").hidden = shown.length === matching.length;
  byId("more").textContent = `Show all ${matching.length.toLocaleString("en")}`;
}

function startSearch() {
  for (const id of ["search", "order"]) {
    byId(id).addEventListener("input", () => {
      showingAll = false;
      listRows();
    });
  }
  byId("more").addEventListener("click", () => {
    showingAll = true;
    listRows();
    byId("rows").children[FIRST_ROWS].focus({ preventScroll: true });
  });
  listRows();
}
