% Where shapes occur in skeletons: their nodes map one-to-one, keeping labels and relations.
%   width(Shape, Nodes)   node(Shape, Node, Label)   edge(Shape, Relation, From, To)
%   slots(Shape, Count)   slot(Shape, Number, Node)
% Lists grow at the end: ((nil, first), second).
#defined width/2. #defined node/3. #defined edge/4. #defined slots/2. #defined slot/3.
#defined label/3. #defined relation/4.

% A map of the first nodes may send the next one to any node with its label ...
mapped(Shape, Skeleton, 0, nil) :- width(Shape, _), label(Skeleton, _, _).
trial(Shape, Skeleton, Node, (Map, Image), Node, Map) :-
    mapped(Shape, Skeleton, Node, Map), node(Shape, Node, Label), label(Skeleton, Image, Label).

% ... if, going back over the earlier nodes, each has another image and keeps its edges.
trial(Shape, Skeleton, Node, (Map, Image), Left - 1, Rest) :-
    trial(Shape, Skeleton, Node, (Map, Image), Left, (Rest, Other)), Other != Image,
    keeps(Shape, Skeleton, Left - 1, Node, Other, Image).
mapped(Shape, Skeleton, Node + 1, Map) :- trial(Shape, Skeleton, Node, Map, 0, nil).

% Two images keep the edges between two nodes when they have the same relations.
keeps(Shape, Skeleton, Earlier, Node, Other, Image) :-
    node(Shape, Earlier, First), node(Shape, Node, Second), Earlier < Node,
    label(Skeleton, Other, First), label(Skeleton, Image, Second),
    relation(Skeleton, Relation, Other, Image) : edge(Shape, Relation, Earlier, Node);
    relation(Skeleton, Relation, Image, Other) : edge(Shape, Relation, Node, Earlier).

% An embedding is a whole map. Its place lists the images of the slots.
embedding(Shape, Skeleton, Map) :- mapped(Shape, Skeleton, Width, Map), width(Shape, Width).
prefix(Map, Width, Map) :- embedding(Shape, _, Map), width(Shape, Width), slot(Shape, _, _).
prefix(Map, Width - 1, Rest) :- prefix(Map, Width, (Rest, _)).
images(Shape, Map, 0, nil) :- embedding(Shape, _, Map).
images(Shape, Map, Number + 1, (Images, Image)) :-
    images(Shape, Map, Number, Images), slot(Shape, Number, Node), prefix(Map, Node + 1, (_, Image)).
place(Shape, Skeleton, Map, Images) :-
    embedding(Shape, Skeleton, Map), slots(Shape, Count), images(Shape, Map, Count, Images).
