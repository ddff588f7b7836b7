% Syllable structure: each segment belongs to an onset, a nucleus or a coda.
% The table must mark its vowels +syllabic, +syll or +syl.
#defined symbol/3. #defined has/2.

vowel(Word, Position) :-
    symbol(Word, Position, Symbol), has(Symbol, ("+syllabic"; "+syll"; "+syl")).
consonant(Word, Position) :-
    symbol(Word, Position, Symbol), Symbol != "#", not vowel(Word, Position).

% A consonant is initial if no vowel comes before it.
after_vowel(Word, Position) :- vowel(Word, Vowel), consonant(Word, Position), Vowel < Position.
initial(Word, Position) :- consonant(Word, Position), not after_vowel(Word, Position).

% A part is named by its role and its first position. Inside a word an onset has one consonant.
part(Word, (nucleus, Position), Position) :- vowel(Word, Position).
part(Word, (onset, 0), Position) :- initial(Word, Position).
part(Word, (onset, Position), Position) :- after_vowel(Word, Position), vowel(Word, Position + 1).
coda(Word, Position) :- after_vowel(Word, Position), not vowel(Word, Position + 1).
part(Word, (coda, Position), Position) :- coda(Word, Position), vowel(Word, Position - 1).
part(Word, (coda, First), Position) :- coda(Word, Position), part(Word, (coda, First), Position - 1).

% Segments follow one another, and each part holds its segments.
label(Word, Position, Symbol) :- symbol(Word, Position, Symbol).
label(Word, (Role, First), Role) :- part(Word, (Role, First), _).
relation(Word, successor, Position, Position + 1) :-
    symbol(Word, Position, _), symbol(Word, Position + 1, _).
relation(Word, holds, Part, Position) :- part(Word, Part, Position).
