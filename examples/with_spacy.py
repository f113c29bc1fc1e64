"""Find the chains in a spaCy pipeline."""

import spacy

nlp = spacy.blank("en")
nlp.add_pipe("wlcoref")
for key, spans in nlp("Ivo bought a kayak. He loves it.").spans.items():
    print(key, [span.text for span in spans])
