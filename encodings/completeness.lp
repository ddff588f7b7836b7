% Completeness: an answer set is a form that the grammar allows, and an absent factor in it.
%   sheet(Skeleton)                 the shape of some forms, given as a word's skeleton is
%   pinned(Skeleton, Node, Edge)    in a whole word, the node is the boundary (1) or is not (0)
%   searched(Shape, Literals)       a shape of factors, and how many literals it may have
%   literal(Bundle)   most(Literals in a bundle)   tolerance(Count)   banned(Factor)
#defined sheet/1. #defined pinned/3. #defined searched/2. #defined literal/1. #defined banned/1.
#defined slot_node/3. #defined factor/3. #defined window/3. #defined member/2.

% Choose a form, and a place in it for a factor.
1 { spot(Shape, Sheet, Nodes) : searched(Shape, _), sheet(Sheet), place(Shape, Sheet, _, Nodes) } 1.
form(Sheet) :- spot(_, Sheet, _).
used(Node) :- form(Sheet), slot_node(Sheet, _, Node).
1 { fill(Node, Symbol) : kept(Symbol) } 1 :- used(Node).
:- form(Sheet), pinned(Sheet, Node, 1), not fill(Node, 0).
:- form(Sheet), pinned(Sheet, Node, 0), fill(Node, 0).

% The form contains no constraint.
lies(Bundles, Sheet, Nodes) :-
    banned(Factor), factor(Factor, Shape, Bundles), sheet(Sheet), place(Shape, Sheet, _, Nodes).
pairing(Bundles, Nodes) :- lies(Bundles, _, Nodes).
pairing(Bundles, Nodes) :- pairing((Bundles, _), (Nodes, _)).
fits(Bundle, Node) :- fill(Node, Symbol), member(Bundle, Symbol).
:- lies(Bundles, Sheet, Nodes), form(Sheet), fits(Bundle, Node) : asks(Bundles, Nodes, Bundle, Node).
asks((Bundles, Bundle), (Nodes, Node), Bundle, Node) :- pairing((Bundles, Bundle), (Nodes, Node)).
asks((Bundles, Last), (Nodes, End), Bundle, Node) :-
    pairing((Bundles, Last), (Nodes, End)), asks(Bundles, Nodes, Bundle, Node).

% The factor's literals are within the limits, and true of the form. Slots count from the last.
ahead(0, Nodes) :- spot(_, _, Nodes).
ahead(Slot + 1, Nodes) :- ahead(Slot, (Nodes, _)).
active(Slot) :- ahead(Slot, (_, _)).
{ pick(Slot, Literal) : literal(Literal) } Most :- active(Slot), most(Most).
chosen(Shape) :- spot(Shape, _, _).
:- chosen(Shape), searched(Shape, Budget), #count { Slot, Literal : pick(Slot, Literal) } > Budget.
outside(Slot, Symbol) :- pick(Slot, Literal), kept(Symbol), not member(Literal, Symbol).
:- ahead(Slot, (_, Node)), fill(Node, Symbol), outside(Slot, Symbol).

% The factor is absent: the windows that it matches add up to the tolerance at most.
tail(Window, 0, Window) :- searched(Shape, _), window(Shape, Window, _).
tail(Window, Slot + 1, Symbols) :- tail(Window, Slot, (Symbols, _)).
:- chosen(Shape), window(Shape, Window, Count), tolerance(Tolerance), Count > Tolerance,
   not outside(Slot, Symbol) : tail(Window, Slot, (_, Symbol)).
seen(Shape, Window, Count) :-
    chosen(Shape), window(Shape, Window, Count), tolerance(Tolerance), Count <= Tolerance,
    not outside(Slot, Symbol) : tail(Window, Slot, (_, Symbol)).
:- tolerance(Tolerance), #sum { Count, Window : seen(_, Window, Count) } > Tolerance.
