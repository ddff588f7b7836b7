% Successor and precedence together: one factor may mix adjacency with gaps.
#defined symbol/3.

% Each position is a node, labelled with its symbol.
label(Word, Position, Symbol) :- symbol(Word, Position, Symbol).

% A position is followed by the next, and precedes all later ones.
relation(Word, successor, Position, Position + 1) :-
    symbol(Word, Position, _), symbol(Word, Position + 1, _).
relation(Word, precedence, Earlier, Later) :-
    symbol(Word, Earlier, _), symbol(Word, Later, _), Earlier < Later.
