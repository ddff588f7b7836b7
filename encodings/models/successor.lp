% The successor model: a node for each symbol, related to the next one.
#defined symbol/3.

% Each position is a node, labelled with its symbol.
label(Word, Position, Symbol) :- symbol(Word, Position, Symbol).

% A position is followed by the next.
relation(Word, successor, Position, Position + 1) :-
    symbol(Word, Position, _), symbol(Word, Position + 1, _).
