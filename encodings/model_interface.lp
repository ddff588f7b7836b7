% What follows a word model when it runs. docs/representations.md explains the four predicates.
#program base.
#defined symbol/3. #defined has/2.

% Only labels and relations are read back; __ parts terms that may hold commas themselves.
#show.
#show answer.
#show out(Word, label, __, Node, __, Label) : label(Word, Node, Label).
#show out(Word, relation, __, Relation, __, From, __, To) : relation(Word, Relation, From, To).
