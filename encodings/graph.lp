% Words that are no strings: label/3 and relation/4 give their skeletons as facts.
%   slot_node(Skeleton, Slot, Node)    the node that a word's symbol fills
#defined spelled/4. #defined slot_node/3.

filled(Skeleton, Word, Node, Symbol) :-
    spelled(Skeleton, Word, Slot, Symbol), slot_node(Skeleton, Slot, Node).
