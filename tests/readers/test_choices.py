"""Each choice that a reader offers settles the question that it asked."""

import pytest

from bufia_asp import BufiaError
from bufia_asp.workbench.beginning import preview
from bufia_asp.workbench.materials import File, Materials
from bufia_asp.workbench.revisions import Revision

LISTS = [
    ("t a,p a\nk a,b a\n", {}, "Column 2, as in “p a”"),
    ("spelling\nta\npa\n", {}, "The first row is a header"),
    ("language,ipa\nA,ta\nB,pa\n", {}, "B"),
    ("ipa,gloss\nta,x\n,y\npa,z\n", {}, "Leave such rows out"),
    ("ipa,gloss\nta,x\nNA,y\npo,z\n", {}, "Leave such rows out"),
    ("ipa,count,frequency\nta,1,2\npa,3,4\n", {}, "Column frequency"),
    ("ipa,label\nta,licit\npa,illicit\n", {}, "Leave such words out"),
    ("taQa\npata\n", {}, "They are not in the IPA: learn without features"),
    ("taki\n*puma\nkami\n", {}, "Leave out 1 such word"),
    ("t-a-k-i\np-u-m-a\n", {"ipa": False}, "- parts the segments"),
    ("ta.ki\npu.ma\n", {"ipa": False}, "Dots part the segments"),
    ("tá\npa\n", {"model": "autosegmental"}, "Leave out 1 of the 2 words"),
]


@pytest.mark.parametrize(("text", "options", "label"), LISTS)
def test_a_choice_settles_its_question(text, options, label, write):
    file = File(str(write("words.txt", text)))
    materials = Materials(file, options=tuple(options.items()))
    with pytest.raises(BufiaError) as asked:
        preview(Revision(materials))
    [choice] = [choice for choice in asked.value.choices if choice.label == label]
    chosen = materials.choosing(choice.option, choice.value)
    assert "As they are read" in preview(Revision(chosen)).html
