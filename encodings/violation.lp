% Whether a string violates a constraint. Words, classes and constraints may be given or guessed.
% Beside the words, classes and tiers of tiers.lp:
%   pattern(Constraint, Tier, Steps)       one for each instance of the constraint
%   required(Constraint)                   a word must contain an instance, instead of none
%   joins(Tier, Steps, State)              in a machine, these steps lead to a state, which is Steps too
%   aside(Word)                            the word is there for another purpose
% Steps are nil, or (Steps, Gap, Class): the next symbol is in Class, and the tier's symbols that are
% skipped before it are in the class Gap. The gap `none` has no members. So *a...b is
% ((nil, none, a), everything, b).
#include "tiers.lp".
#defined pattern/3. #defined required/1. #defined aside/1. #defined joins/3.

% Patterns that begin alike share their steps.
step(Tier, Steps, Gap, Class) :- pattern(_, Tier, (Steps, Gap, Class)).
step(Tier, Steps, Gap, Class) :- step(Tier, (Steps, Gap, Class), _, _).
step(Tier, Steps, Gap, Class) :- joins(Tier, (Steps, Gap, Class), _).

fits(Word, Position, Class) :- at(Word, Position, Symbol), member(Class, Symbol), not aside(Word).
followed(Tier) :- pattern(_, Tier, _).

% A match may begin anywhere. Each step takes a position on the tier that is in its class.
reached(Word, Position, Tier, (nil, Gap, Class)) :-
    step(Tier, nil, Gap, Class), fits(Word, Position, Class), on(Word, Position, Tier).
reached(Word, Position, Tier, (Steps, Gap, Class)) :-
    waiting(Word, Position, Tier, Steps, Gap), step(Tier, Steps, Gap, Class),
    fits(Word, Position, Class), on(Word, Position, Tier).
reached(Word, Position, Tier, State) :- joins(Tier, Steps, State), reached(Word, Position, Tier, Steps).

% Between steps it passes over what is off the tier, and over what the gap allows.
waiting(Word, Position + 1, Tier, Steps, Gap) :-
    reached(Word, Position, Tier, Steps), step(Tier, Steps, Gap, _).
waiting(Word, Position + 1, Tier, Steps, Gap) :-
    waiting(Word, Position, Tier, Steps, Gap), passes(Word, Position, Tier, Gap).
gap(Tier, Gap) :- step(Tier, _, Gap, _).
passes(Word, Position, Tier, Gap) :- gap(Tier, Gap), fits(Word, Position, Gap).
passes(Word, Position, Tier, Gap) :-
    gap(Tier, Gap), at(Word, Position, Symbol), not always(Tier, Symbol),
    not admitted(Word, Position, Tier).

% A word violates a ban that it contains, and a requirement that it does not.
contains(Word, Constraint) :- pattern(Constraint, Tier, Steps), reached(Word, _, Tier, Steps).
violates(Word, Constraint) :- contains(Word, Constraint), not required(Constraint).
violates(Word, Constraint) :- at(Word, _, _), required(Constraint), not contains(Word, Constraint).
