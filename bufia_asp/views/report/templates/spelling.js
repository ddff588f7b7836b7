// Reading a typed word, by looking its pieces up in the tables of respelling.py.

// Up to two ways to cut text into symbols that may stand together, and how far any way gets.
function cuts(text) {
  const spellings = [...machines.numbers, ...data.spelling.variants].filter(([, symbol]) => symbol);
  const found = Array.from({ length: text.length + 1 }, () => []);
  found[0].push([]);
  for (let start = 0; start < text.length; start++) {
    for (const [spelling, symbol] of spellings) {
      if (!text.startsWith(spelling, start)) continue;
      const longer = found[start]
        .filter(reading => !reading.length || machines.has(data.spelling.together[reading.at(-1)], symbol))
        .map(reading => [...reading, symbol]);
      found[start + spelling.length].push(...longer.slice(0, 2));
    }
  }
  const reached = found.findLastIndex(ways => ways.length);
  return { ways: found[text.length], stuck: spellings.some(([each]) => text.startsWith(each, reached)) ? null : reached };
}

// The symbol that a piece between spaces stands for.
function symbolOf(piece) {
  return machines.numbers.get(piece) || new Map([...data.spelling?.spacedVariants ?? []]).get(piece);
}

// A stress mark that begins a syllable is moved to its nucleus, where the symbols have it.
function withStressMoved(syllable) {
  const passed = data.spelling.passed[syllable[0]];
  if (passed === undefined) return syllable;
  for (let end = syllable.length - 1; end > 1; end--) {
    const [onset] = cuts(syllable.slice(1, end)).ways;
    const moved = syllable.slice(1, end) + syllable[0] + syllable.slice(end);
    if (onset?.every(symbol => machines.has(passed, symbol)) && cuts(moved).ways.length) return moved;
  }
  return syllable;
}

function unknownLetter(text, place) {
  const letters = [...text.matchAll(/[ˈˌ]?.[\p{M}ʰ-ˇˉ-ˋˍ-˿:]*/gu)];
  const [letter] = letters.findLast(each => each.index <= place);
  return { problem: `The page cannot read this word: ${letter} is not among the segments above.` };
}

// The symbols of a word that has no spaces.
function joinedSymbols(text) {
  const { breaks, passed, syllable } = data.spelling;
  const stresses = Object.keys(passed).filter(mark => data.classes[passed[mark]].includes("1"));
  const parted = [...text].map(each => breaks.includes(each) ? " " : stresses.includes(each) ? ` ${each}` : each);
  const readings = [];
  for (const piece of pieces(parted.join("")).map(withStressMoved)) {
    const { ways, stuck } = cuts(piece);
    if (!ways.length && stuck !== null) return unknownLetter(piece, stuck);
    readings.push(ways.length === 1 ? ways[0] : null);
  }
  const isSyllable = reading => syllable.every(part => reading.some(symbol => machines.has(part, symbol)));
  const isPlain = () => readings.some(isSyllable) || readings.every(reading => reading.length === 1);
  if (!readings.every(Boolean) || (breaks.includes(".") && text.includes(".") && !isPlain())) {
    return { problem: "The page cannot split this word. Put spaces between its segments." };
  }
  return { segments: readings.flat() };
}

// Letters that were read apart, although between spaces they would be one segment.
function warningsAbout(text, segments) {
  const apart = segments.map(symbol => data.symbols[symbol]).join(" ");
  return data.spelling.spacedVariants
    .filter(([letters]) => letters.length > 1 && text.includes(letters) && apart.includes([...letters].join(" ")))
    .map(([letters, symbol]) => ({ letters, symbol: data.symbols[symbol] }));
}

// A typed word with its boundaries, or why it cannot be read.
function split(text) {
  const isSymbol = mark => data.symbols.some(symbol => symbol.includes(mark));
  let inner = text.trim().replace(/^#|#$/g, "");
  if (/^\/.*\/$|^\[.*\]$/.test(inner) && !isSymbol(inner[0])) inner = inner.slice(1, -1);
  const typed = pieces(inner);
  let segments = typed.map(symbolOf);
  let warnings = [];
  if (typed.length === 1) {
    const joined = joinedSymbols(typed[0]);
    if (joined.problem) return joined;
    segments = joined.segments;
    warnings = warningsAbout(typed[0], segments);
  }
  if (!segments.length) return { problem: "This word has no segments." };
  const unknown = typed[segments.findIndex(symbol => !symbol)];
  if (unknown) {
    const { problem } = joinedSymbols(unknown);
    return { problem: problem ?? `The page cannot read this word: ${unknown} is several segments. Put spaces between all of them, or none.` };
  }
  const word = [BOUNDARY, ...segments, BOUNDARY];
  const stays = segments.length === 1
    ? machines.has(data.spelling.alone, segments[0])
    : word.slice(1).every((symbol, place) => machines.has(data.spelling.apart[word[place]], symbol));
  if (!stays) return { problem: "The page cannot read this word: one of its marks would be moved to another segment, or joined to it." };
  return { word, warnings };
}
