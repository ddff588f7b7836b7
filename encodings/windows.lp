% The windows of a shape: the symbols in its slots, wherever it occurs in a word.
%   counting(1)                          occurrences are told apart; counting(0) merges them
%   frequency(Skeleton, Word, Count)     given for words that are counted or have no slots
#defined counting/1. #defined frequency/3. #defined filled/4.

site(Shape, Skeleton, Map, Nodes) :- counting(1), place(Shape, Skeleton, Map, Nodes).
site(Shape, Skeleton, some, Nodes) :- counting(0), place(Shape, Skeleton, _, Nodes).

% Up to three slots are read at once, which spares the grounder an atom for each step.
occurrence(Shape, nil, Word * Apart, Map) :-
    counting(Apart), site(Shape, Skeleton, Map, nil), frequency(Skeleton, Word, _).
occurrence(Shape, (nil, X), Word * Apart, Map) :-
    counting(Apart), site(Shape, Skeleton, Map, (nil, A)), filled(Skeleton, Word, A, X).
occurrence(Shape, ((nil, X), Y), Word * Apart, Map) :-
    counting(Apart), site(Shape, Skeleton, Map, ((nil, A), B)),
    filled(Skeleton, Word, A, X), filled(Skeleton, Word, B, Y).
occurrence(Shape, (((nil, X), Y), Z), Word * Apart, Map) :-
    counting(Apart), site(Shape, Skeleton, Map, (((nil, A), B), C)),
    filled(Skeleton, Word, A, X), filled(Skeleton, Word, B, Y), filled(Skeleton, Word, C, Z).

% Wider shapes are read one slot at a time.
wide(Shape, Skeleton, Map, Nodes) :-
    site(Shape, Skeleton, Map, Nodes), slots(Shape, Count), Count > 3.
step(Skeleton, Nodes, Node) :- wide(_, Skeleton, _, (Nodes, Node)).
step(Skeleton, Nodes, Node) :- step(Skeleton, (Nodes, Node), _).
read(Skeleton, Word, (nil, Node), (nil, Symbol)) :-
    step(Skeleton, nil, Node), filled(Skeleton, Word, Node, Symbol).
read(Skeleton, Word, (Nodes, Node), (Symbols, Symbol)) :-
    read(Skeleton, Word, Nodes, Symbols), step(Skeleton, Nodes, Node),
    filled(Skeleton, Word, Node, Symbol).
occurrence(Shape, Symbols, Word * Apart, Map) :-
    counting(Apart), wide(Shape, Skeleton, Map, Nodes), read(Skeleton, Word, Nodes, Symbols).

% A window's count adds up its occurrences, or is 1 where they are merged.
window(Shape, Symbols, 1) :- counting(0), occurrence(Shape, Symbols, _, _).
window(Shape, Symbols, Count) :-
    counting(1), occurrence(Shape, Symbols, _, _),
    Count = #sum { Times, Word, Map : occurrence(Shape, Symbols, Word, Map), frequency(_, Word, Times) }.
