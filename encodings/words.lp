% Words. A skeleton is a word's nodes and relations; words differ in what fills its slots.
%   spelled(Skeleton, Word, Slot, Symbol)    one symbol of a word
%   packed(Skeleton, Word, Slot, Number)     several of them in one fact, which loads faster
%   packing(Base, Digits)
#defined packed/4. #defined packing/2.

% A number's digits are symbols, each raised by one, the first in the lowest place.
digit(Offset, Base ** Offset, Base) :- packing(Base, Digits), Offset = 0..Digits - 1.
spelled(Skeleton, Word, Slot + Offset, Number / Value \ Base - 1) :-
    packed(Skeleton, Word, Slot, Number), digit(Offset, Value, Base), Number >= Value.
