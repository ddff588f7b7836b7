% Words. A skeleton is a word's nodes and relations; words differ in what fills its slots.
%   spelled(Skeleton, Word, Slot, Symbol)    one symbol of a word
%   packed(Skeleton, Word, Slot, Number)     up to three of them in one fact, which loads faster
#defined packed/4.

% A number holds symbols in base 1024, each raised by one, the first in the lowest digit.
spelled(Skeleton, Word, Slot + Offset, Digit - 1) :-
    packed(Skeleton, Word, Slot, Number), digit(Offset, Value),
    Digit = Number / Value \ 1024, Digit > 0.
digit(0, 1; 1, 1024; 2, 1048576).
