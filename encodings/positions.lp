% Where words violate the constraints on syllables.
%   margin_constraint(Constraint, Margin)    it bans the margins that the templates do not allow
%   instance(Constraint, Sequence)           of a constraint that names a position
%   edge_before(Sequence, Index)             a syllable's edge stands before this item, or at the end
%   within(Sequence, Part)                   one onset, nucleus, coda, rhyme or syllable holds it
% Gives violation(Word, Constraint, Place, Length).
#include "syllables.lp".
#defined margin_constraint/2. #defined instance/2. #defined edge_before/2. #defined within/2.

violation(Word, Constraint, Place, 1) :- margin_constraint(Constraint, Margin), illicit(Margin, Word, Place).
violation(Word, Constraint, Place, Length) :- found_at(Word, Constraint, Place, Sequence, Length), not astray(Word, Place, Sequence).
found_at(Word, Constraint, Place, Sequence, Length) :- instance(Constraint, Sequence), stands_at(Word, Place, Sequence, Length).

% A match is astray if it lacks an edge, leaves its part, or runs on into the next syllable.
astray(Word, Place, Sequence) :-
    found_at(Word, _, Place, Sequence, _), edge_before(Sequence, Index), not syllable_edge_before(Word, Place + Index).
astray(Word, Place, Sequence) :-
    found_at(Word, _, Place, Sequence, _), within(Sequence, Part), item(Sequence, Index, _), not in(Part, Word, Place + Index).
astray(Word, Place, Sequence) :-
    found_at(Word, _, Place, Sequence, _), within(Sequence, _), item(Sequence, Index, _), Index > 0,
    syllable_edge_before(Word, Place + Index).

% The parts. What follows an edge is an onset, licit or not, as far as the longest template goes.
after_edge(Word, Place + 1, 1) :- edge(Word, Place), margin(Word, Place + 1).
after_edge(Word, Place + 1, Count + 1) :-
    after_edge(Word, Place, Count), longest(onset, Longest), Count < Longest, margin(Word, Place + 1).
in(onset, Word, Place) :- after_edge(Word, Place, _).
in(onset, Word, Place) :- taken(Word, Place).
in(nucleus, Word, Place) :- nucleus(Word, Place).
in(coda, Word, Place) :- margin(Word, Place), not in(onset, Word, Place).
in(rhyme, Word, Place) :- in((nucleus; coda), Word, Place).
in(syllable, Word, Place) :- in((onset; rhyme), Word, Place).

% A diphthong is one nucleus. Of two that share a vowel, the first has it.
overlapped(Word, Place, Length) :-
    nuclear(Word, Place, Length), nuclear(Word, Earlier, Own), Own > 1,
    Place = Earlier + 1..Earlier + Own - 1, Earlier + Own < Place + Length.
continues_nucleus(Word, Place + 1..Place + Length - 1) :- nuclear(Word, Place, Length), not overlapped(Word, Place, Length).

% A syllable begins with its onset, or else with its nucleus.
syllable_edge_before(Word, (Place; Place + 1)) :- edge(Word, Place).
syllable_edge_before(Word, Place) :- in(onset, Word, Place), not in(onset, Word, Place - 1).
syllable_edge_before(Word, Place) :- nucleus(Word, Place), not continues_nucleus(Word, Place), not in(onset, Word, Place - 1).
