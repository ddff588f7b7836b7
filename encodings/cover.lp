% The fewest constraints that reject all that must be rejected.
%   bans(Candidate, Item)    an item is a form or a word
#defined bans/2.

{ keep(Candidate) } :- bans(Candidate, _).

% Each item is banned by a constraint that is kept.
item(Item) :- bans(_, Item).
:- item(Item), not keep(Candidate) : bans(Candidate, Item).

#minimize { 1, Candidate : keep(Candidate) }.
