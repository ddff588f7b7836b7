// Finding where a word violates a constraint, by stepping through the tables of machines.py.

const BOUNDARY = 0;

class Machines {
  constructor({ symbols, classes, word }) {
    Object.assign(this, { symbols, classes }, word);
    this.numbers = new Map(symbols.map((symbol, number) => [symbol, number]));
  }

  has(classNumber, symbol) {
    return this.classes[classNumber][symbol] === "1";
  }

  // The places that a machine marks on its ways to its last state, or null if it never gets there.
  run(moves, word, places) {
    let states = new Map([[0, []]]);
    for (const place of places) {
      const next = new Map();
      for (const [state, marks] of states) {
        for (const [symbols, target] of moves[state]) {
          if (!this.has(symbols, word[place])) continue;
          const own = target === state ? marks : [...marks, place];
          next.set(target, next.has(target) ? [...new Set([...next.get(target), ...own])] : own);
        }
      }
      states = next;
    }
    return states.get(moves.length - 1) ?? null;
  }

  // For each tier, the places of the word that its machines read.
  placesRead(word) {
    return this.tiers.map(reads => [...word.keys()].filter(place => {
      const byLeft = reads[word[place]];
      return this.has(byLeft[word[place - 1] ?? BOUNDARY] ?? byLeft[0], word[place + 1] ?? BOUNDARY);
    }));
  }

  // Where a word violates a constraint, or null if it does not.
  violation(constraint, word, read = this.placesRead(word)) {
    const { machines, required } = this.constraints[constraint];
    const found = machines.map(([tier, moves]) => this.run(moves, word, read[tier])).filter(Boolean);
    if (required) return found.length ? null : [];
    return found.length ? found.flat() : null;
  }

  violations(word) {
    const read = this.placesRead(word);
    return [...this.constraints.keys()]
      .map(constraint => ({ constraint, marks: this.violation(constraint, word, read) }))
      .filter(each => each.marks);
  }

  // The segments of a word, and those of its boundaries that are marked.
  marked(word, marks) {
    const nodes = [];
    word.forEach((symbol, place) => {
      if (marks.includes(place)) nodes.push(element("mark", "", this.symbols[symbol]), " ");
      else if (symbol !== BOUNDARY) nodes.push(this.symbols[symbol], " ");
    });
    return nodes.slice(0, -1);
  }

  // Spaced segments, marked where they violate a constraint. Anything else stays as it is.
  markedText(text, constraint) {
    const segments = pieces(text).map(piece => this.numbers.get(piece));
    if (!this.constraints || !segments.every(Boolean)) return [text];
    const word = [BOUNDARY, ...segments, BOUNDARY];
    return this.marked(word, this.violation(constraint, word) ?? []);
  }
}
