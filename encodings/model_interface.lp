% What follows a word model when it runs. docs/representations.md explains the four predicates.
#program base.
#defined symbol/3. #defined has/2.

% Only labels and relations are read back; _and parts terms that may hold commas themselves.
#show.
#show answer.
#show out(Word, label, _and, Node, _and, Label) : label(Word, Node, Label).
#show out(Word, relation, _and, Relation, _and, From, _and, To) : relation(Word, Relation, From, To).
