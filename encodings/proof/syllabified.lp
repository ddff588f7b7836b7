% Where given words violate the constraints on the syllables of a tier.
% Gives found(Constraint, Word, Match, 1), and place(Constraint, Word, Match, Position) for each node.
#include "../positions.lp".
#defined at/3. #defined holds/2.

% Places are counted on the tier. So many of its symbols stand before a position.
before(Word, 0, 0) :- at(Word, 0, _).
before(Word, Position + 1, Place + 1) :- on_tier(Word, Position, Place, _).
before(Word, Position + 1, Place) :- before(Word, Position, Place), at(Word, Position, Symbol), not holds(_, Symbol).
on_tier(Word, Position, Place, Symbol) :- before(Word, Position, Place), at(Word, Position, Symbol), holds(_, Symbol).
parsed(Word, Place, Symbol) :- on_tier(Word, _, Place, Symbol).

% A word may be given in stretches, each of which ends with the vowel that begins the next.
texts(Count) :- Count = #count { Word : at(Word, 0, _) }.
counted(Word, Constraint, Place, Length) :- violation(Word, Constraint, Place, Length), parsed(Word, Place + 1, _).
found(Constraint, Word, Place * 100 + Length, 1) :- counted(Word, Constraint, Place, Length).
place(Constraint, Word, Place * 100 + Length, Position) :-
    counted(Word, Constraint, Place, Length), on_tier(Word, Position, Place..Place + Length - 1, _).
