% Automata and certificates take a constraint on syllables as plain factors, with some context.
% An answer set is a row of symbols in whose middle the two disagree. With none, they agree in every
% word, since the parse of a place looks no further than the row reaches.
%   reach(Places)    plain(Constraint, Factor, Length)    slot(Factor, Place, Class)
#include "../positions.lp".
#defined plain/3. #defined slot/3. #defined holds/2.

1 { parsed(row, Place, Symbol) : holds(_, Symbol) } 1 :- reach(Reach), Place = -Reach..Reach.

has(Place, Class) :- slot(_, Place, Class), member(Class, Symbol), parsed(row, Place, Symbol).
matched(Constraint, Length) :- plain(Constraint, Factor, Length), has(Place, Class) : slot(Factor, Place, Class).

disagree :- violation(row, Constraint, 0, Length), not matched(Constraint, Length).
disagree :- matched(Constraint, Length), not violation(row, Constraint, 0, Length).
:- not disagree.
