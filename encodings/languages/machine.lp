% Automata and certificates take a constraint on syllables as machines: patterns that branch and join.
% An answer set is a row of symbols in whose middle the machines and the parse disagree. With none,
% they agree in every word, since the parse of a place looks no further than the row reaches.
%   reach(Places)
%   arc(Source, Class, Target, Place)    it reads this place. A machine begins at nil.
%   ends(Constraint, Length, State)      the machine for an instance of so many segments
#include "../positions.lp".
#defined arc/4. #defined ends/3. #defined holds/2.

1 { parsed(row, Place, Symbol) : holds(_, Symbol) } 1 :- reach(Reach), Place = -Reach..Reach.
has(Place, Class) :- arc(_, Class, _, Place), member(Class, Symbol), parsed(row, Place, Symbol).

visited(nil).
visited(Target) :- visited(Source), arc(Source, Class, Target, Place), has(Place, Class).
matched(Constraint, Length) :- ends(Constraint, Length, State), visited(State).

% Each path reads one place after another, so wherever it matches in a word, it does so in some row.
disagree :- arc(_, _, State, Place), arc(State, _, _, Next), Next != Place + 1.
disagree :- violation(row, Constraint, 0, Length), not matched(Constraint, Length).
disagree :- matched(Constraint, Length), not violation(row, Constraint, 0, Length).
:- not disagree.
