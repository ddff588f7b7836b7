% Correspondence (McCarthy & Prince 1995): each underlying segment is tied to the one that it
% becomes. A word is its pairs, as in "b a d:t". The table must mark its vowels +syllabic.
#defined symbol/3. #defined underlying/3. #defined has/2.

% Both sides have their segments, and so their features. The boundaries stand on the surface.
input(Word, Position) :- underlying(Word, Position, Symbol), Symbol != "#".
output(Word, Position) :- symbol(Word, Position, _).
label(Word, in(Position), Symbol) :- input(Word, Position), underlying(Word, Position, Symbol).
label(Word, Position, Symbol) :- symbol(Word, Position, Symbol).
relation(Word, becomes, in(Position), Position) :- input(Word, Position), output(Word, Position).

% A segment with no partner is tied to a node that says so.
label(Word, lost(Position), deleted) :- input(Word, Position), not output(Word, Position).
relation(Word, becomes, in(Position), lost(Position)) :-
    input(Word, Position), not output(Word, Position).
added(Word, Position) :- output(Word, Position), not underlying(Word, Position, _).
label(Word, new(Position), inserted) :- added(Word, Position).
relation(Word, becomes, new(Position), Position) :- added(Word, Position).

% On the surface a segment is followed by the next, across any deletion.
reaches(Word, Position, Position + 1) :- output(Word, Position).
reaches(Word, Position, Gap + 1) :-
    reaches(Word, Position, Gap), input(Word, Gap), not output(Word, Gap).
relation(Word, successor, Position, Next) :- reaches(Word, Position, Next), output(Word, Next).

% Each surface vowel sees the next one, and the first is seen by the boundary.
vowel(Word, Position) :- symbol(Word, Position, Symbol), has(Symbol, ("+syllabic"; "+syll"; "+syl")).
looks(Word, 1, 2) :- symbol(Word, 1, "#").
looks(Word, Position, Position + 1) :- vowel(Word, Position).
looks(Word, Position, Other + 1) :-
    looks(Word, Position, Other), reaches(Word, _, Other), not vowel(Word, Other).
relation(Word, sees, Position, Next) :- looks(Word, Position, Next), vowel(Word, Next).
