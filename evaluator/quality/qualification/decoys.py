"""Where code rightly finds no passage, the model is asked all the same, so that only its own answers count."""

from dataclasses import replace

from evaluator.panel.items import RubricItem, Worksheet
from evaluator.panel.locating.excerpt import Excerpt
from evaluator.panel.locating.stems import share


def with_decoy(item: RubricItem, sheet: Worksheet, counterpart: RubricItem, other: Worksheet) -> RubricItem:
    """`item`, to be asked about the sentence that stands in place of its counterpart's passage in the other text."""
    if not counterpart.excerpts:
        return item
    own, theirs = ({each.text for each in text.opinion.sentences} for text in (sheet, other))
    model = next((each for each in counterpart.excerpts if each.sentence.text not in own), counterpart.excerpts[0])
    changed = [each for each in sheet.opinion.sentences if each.text not in theirs] or sheet.opinion.analysis
    sentence = max(changed, key=lambda each: (share(model.sentence.stems, each.stems), len(each.text)))
    return replace(item, settled=None, excerpts=(Excerpt(sentence, 0, model.source),))
