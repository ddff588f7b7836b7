% A word of a given length that one grammar accepts and another rejects.
%   length(Segments)   member(Class, Symbol)   given(Position, Symbol), if the word is known
%   ban(Side, Steps)   Side is kept or broken; a step is (Wait, Class), where symbols of the
%                      class Wait may stand before it: those off the tier, or any, after a gap
#defined member/2. #defined ban/2. #defined given/2. #defined segment/1.

% The word has a segment at each position, and the boundary at its ends.
1 { at(Position, Symbol) : segment(Symbol) } 1 :- length(Length), Position = 1..Length.
at(0, 0; Length + 1, 0) :- length(Length).
:- given(Position, Symbol), not at(Position, Symbol).
fits(Position, Class) :- at(Position, Symbol), member(Class, Symbol).

% Bans that begin alike share their steps.
next(Steps, Wait, Class) :- ban(_, (Steps, (Wait, Class))).
next(Steps, Wait, Class) :- next((Steps, (Wait, Class)), _, _).

% A ban is matched step by step, and may begin anywhere.
ready(-1..Length, nil, Wait) :- length(Length), next(nil, Wait, _).
ready(Position, Steps, Wait) :- reached(Position, Steps), next(Steps, Wait, _).
ready(Position + 1, Steps, Wait) :- ready(Position, Steps, Wait), fits(Position + 1, Wait).
reached(Position + 1, (Steps, (Wait, Class))) :-
    ready(Position, Steps, Wait), next(Steps, Wait, Class), fits(Position + 1, Class).

% No ban of the one side is matched to its end, and some ban of the other is.
:- ban(kept, Steps), reached(_, Steps).
rejected :- ban(broken, Steps), reached(_, Steps).
:- not rejected.
