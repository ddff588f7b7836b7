% A metrical grid (Prince 1983). A word is its syllables' stresses, as in "2 0 1 0":
% 0 for none, 1 for primary and 2 for secondary.
#defined symbol/3.

% Every syllable has a beat. A stress adds a foot mark above it, and primary stress a peak.
height("0", 1; "2", 2; "1", 3).
level(1, beat; 2, foot; 3, peak).
mark(Word, Position, 1..Height) :- symbol(Word, Position, Stress), height(Stress, Height).

label(Word, (Position, Level), Name) :- mark(Word, Position, Level), level(Level, Name).
label(Word, (Position, 1), edge) :- symbol(Word, Position, "#").

% Beats and edges follow one another, and each higher mark stands on the one below.
relation(Word, successor, (Position, 1), (Position + 1, 1)) :-
    symbol(Word, Position, _), symbol(Word, Position + 1, _).
relation(Word, above, (Position, Level), (Position, Level - 1)) :-
    mark(Word, Position, Level), Level > 1.
