% Where short sequences of classes stand: templates, and the constraints that name a position.
%   parsed(Word, Place, Symbol)     places follow one another; the boundaries are included
%   item(Sequence, Index, Class)    from 0
%   length(Sequence, Length)
#defined parsed/3. #defined item/3. #defined length/2. #defined member/2.

takes(Sequence, Index, Symbol) :- item(Sequence, Index, Class), member(Class, Symbol).

% So many items of a sequence stand in a row, from some place.
begun(Word, Place, Sequence, 1) :- takes(Sequence, 0, Symbol), parsed(Word, Place, Symbol).
begun(Word, Place, Sequence, Count + 1) :-
    begun(Word, Place, Sequence, Count), parsed(Word, Place + Count, Symbol), not not takes(Sequence, Count, Symbol).
stands_at(Word, Place, Sequence, Length) :- length(Sequence, Length), begun(Word, Place, Sequence, Length).
