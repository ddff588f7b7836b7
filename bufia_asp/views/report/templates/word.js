// The offline page's word box. The workbench asks Python instead.

function warning({ letters, symbol }) {
  const retype = () => {
    byId("typed").value = byId("typed").value.replaceAll(letters, symbol);
    byId("typed").dispatchEvent(new Event("input", { bubbles: true }));
    byId("typed").focus();
  };
  return element("p", "unread", `${letters} is read as separate segments. `, button(`Read it as ${symbol}`, retype));
}

function noteOfException(word, broken) {
  const text = word.slice(1, -1).map(symbol => data.symbols[symbol]).join(" ");
  if (!broken.some(({ constraint }) => data.exceptions[constraint].includes(text))) return [];
  const cited = citations.has(text) ? ` (${citations.get(text)})` : "";
  return [element("p", "unread", `It is a word of the list${cited}, and so an exception.`)];
}

function verdictOn(text) {
  if (!text.trim()) return [];
  const { word, warnings, problem } = split(text);
  if (problem) return [element("p", "unread", problem)];
  const found = machines.violations(word);
  const soft = found.filter(each => machines.constraints[each.constraint].soft);
  const hard = found.filter(each => !soft.includes(each));
  let reason = hard.length ? `it breaks ${counted(hard.length, "law")}` : "it breaks no law";
  if (soft.length) {
    reason += `, ${hard.length ? "and" : "but"} goes against ${soft.length} ${soft.length === 1 ? "tendency" : "tendencies"}`;
  }
  const status = hard.length ? "rejected" : "accepted";
  const whole = element("span", "word", ...machines.marked(word, hard.flatMap(each => each.marks)));
  const headline = element("p", "headline", whole, " is ", element("b", status, status), `: ${reason}.`);
  const items = [...hard, ...soft].map(({ constraint, marks }) =>
    element("div", "violation", element("span", "word", ...machines.marked(word, marks)), mention(constraint)));
  return [headline, ...noteOfException(word, hard), ...warnings.map(warning), ...firstOf(items, 6)];
}

function judgeTyped() {
  if (data.word) byId("verdict").replaceChildren(...verdictOn(byId("typed").value));
}

// If a key's segment would run into its neighbours, the whole word is given spaces.
function needsSpaces(before, segment, after) {
  const sides = [before, after].map(side => side.trim() ? split(side).word?.slice(1, -1) : []);
  if (!sides.every(Boolean) || /\s/.test(before + after)) return false;
  const meant = [BOUNDARY, ...sides[0], machines.numbers.get(segment), ...sides[1], BOUNDARY];
  if (String(split(before + segment + after).word) === String(meant)) return false;
  const [left, right] = sides.map(side => side.map(symbol => data.symbols[symbol]).join(" "));
  this.value = `${left} ${right}`.trimStart();
  this.selectionStart = this.selectionEnd = left.length;
  return true;
}

if (byId("typed")) {
  byId("typed").addEventListener("input", judgeTyped);
  byId("typed").needsSpaces = needsSpaces;
}
