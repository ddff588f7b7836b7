% The precedence model: a node for each symbol, related to every later one.
#defined symbol/3.

% Each position is a node, labelled with its symbol.
label(Word, Position, Symbol) :- symbol(Word, Position, Symbol).

% A position precedes all that come after it.
relation(Word, precedence, Earlier, Later) :-
    symbol(Word, Earlier, _), symbol(Word, Later, _), Earlier < Later.
