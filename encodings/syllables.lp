% The parse of a word into syllables. Words may be given or guessed. Templates are sequences.
%   nucleus_template(Sequence)
%   breaks(Class)               these symbols mark the edge of a syllable
%   longest(Margin, Length)     of the templates for an onset or a coda, and at least 1
%   template(Margin, Where, Sequence)    exception(Margin, Where, Sequence)
% Where is `edge`, of the word, or `medial`. What holds of both is given twice.
#include "sequences.lp".
#defined nucleus_template/1. #defined breaks/1. #defined longest/2. #defined template/3. #defined exception/3.

boundary(Word, Place) :- parsed(Word, Place, 0).
edge(Word, Place) :- boundary(Word, Place).
edge(Word, Place) :- breaks(Class), member(Class, Symbol), parsed(Word, Place, Symbol).

% Nuclei come first. Whatever else is no edge belongs to a margin.
nuclear(Word, Start, Length) :- nucleus_template(Sequence), stands_at(Word, Start, Sequence, Length).
nucleus(Word, Place) :- nuclear(Word, Start, Length), Place = Start..Start + Length - 1, not edge(Word, Place).
margin(Word, Place) :- parsed(Word, Place, _), not nucleus(Word, Place), not edge(Word, Place).

% A margin is allowed if a template matches all of it, and no exception matches any of it.
allowed(Margin, Word, Place, Length) :-
    tried(Margin, Where, Word, Place, Length), stands_at(Word, Place, Sequence, Length),
    template(Margin, Where, Sequence), not excepted(Margin, Word, Place, Length).
excepted(Margin, Word, Place, Length) :-
    tried(Margin, Where, Word, Place, Length), exception(Margin, Where, Sequence),
    stands_at(Word, Start, Sequence, Own), Place <= Start, Start + Own <= Place + Length.

% Any stretch of a margin that ends before a nucleus might be its onset.
before_nucleus(Word, Place, 1) :- margin(Word, Place), nucleus(Word, Place + 1).
before_nucleus(Word, Place - 1, Length + 1) :-
    before_nucleus(Word, Place, Length), longest(onset, Longest), Length < Longest, margin(Word, Place - 1).
tried(onset, edge, Word, Place, Length) :- before_nucleus(Word, Place, Length), boundary(Word, Place - 1).
tried(onset, medial, Word, Place, Length) :-
    before_nucleus(Word, Place, Length), Length > 1, not boundary(Word, Place - 1).

% The longest that is allowed is taken, and inside the word a lone consonant always.
taken(Word, Place..Place + Length - 1) :- allowed(onset, Word, Place, Length).
taken(Word, Place) :- before_nucleus(Word, Place, 1), not boundary(Word, Place - 1).
left_over(Word, Place) :- margin(Word, Place), not taken(Word, Place).

% What is left over after a nucleus is its coda.
after_nucleus(Word, Place, 1) :- left_over(Word, Place), nucleus(Word, Place - 1).
after_nucleus(Word, Place, Length + 1) :-
    after_nucleus(Word, Place, Length), longest(coda, Longest), Length < Longest, left_over(Word, Place + Length).
coda(Word, Place, Length) :- after_nucleus(Word, Place, Length), not left_over(Word, Place + Length).
tried(coda, edge, Word, Place, Length) :- coda(Word, Place, Length), boundary(Word, Place + Length).
tried(coda, medial, Word, Place, Length) :- coda(Word, Place, Length), not boundary(Word, Place + Length).

% An illicit margin is known by its first segment. With no nucleus after it, an onset is illicit too.
illicit(onset, Word, Place) :- left_over(Word, Place), edge(Word, Place - 1).
illicit(coda, Word, Place) :- after_nucleus(Word, Place, 1), not allowed(coda, Word, Place, _).
