"""Resolve a stream of texts in batches, keeping only the links that the model is sure of."""

import wlcoref_allen

texts = ["Lena lost her keys.", "Ivo bought a kayak. He loves it.", "Thanks"]
predictor = wlcoref_allen.load("en-base", threshold=0.8)
for result in predictor.predict_many(texts):
    print(result["resolved"])
