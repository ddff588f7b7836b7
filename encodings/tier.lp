% Strings on a tier. The skeleton of a string is named by its length.
%   kept(Symbol)    the symbol is on the tier
%   projected       some symbol is not
#defined spelled/4. #defined packed/4. #defined kept/1. #defined projected/0.

% Walking along a word, count the kept symbols before each position.
before(Length, Word, 0, 0) :- projected, spelled(Length, Word, 0, _).
before(Length, Word, Position + 1, Count + 1) :-
    before(Length, Word, Position, Count), spelled(Length, Word, Position, Symbol), kept(Symbol).
before(Length, Word, Position + 1, Count) :-
    before(Length, Word, Position, Count), spelled(Length, Word, Position, Symbol), not kept(Symbol).
length(Word, Count) :- before(Length, Word, Length, Count).

% The kept symbols close ranks. A tier that keeps everything is the word itself.
filled(Kept, Word, Count, Symbol) :-
    spelled(Length, Word, Position, Symbol), kept(Symbol),
    before(Length, Word, Position, Count), length(Word, Kept).
filled(Length, Word, Position, Symbol) :- not projected, spelled(Length, Word, Position, Symbol).

% The word model gets one blank string of each length, and makes its skeleton.
symbol(Length, 0..Length - 1, slot) :- filled(Length, _, 0, _).
