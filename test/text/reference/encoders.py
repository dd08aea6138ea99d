"""Writes encoders.json: token ids and states from Python's transformers, for the tests to match.

Usage: python test/text/reference/encoders.py   (needs torch and transformers)
"""

import json
from pathlib import Path

import torch
import transformers
from transformers import AutoModel, AutoTokenizer

MODELS = [
    "google-bert/bert-base-uncased",
    "sentence-transformers/all-MiniLM-L6-v2",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
]
SENTENCES = [
    r"Solve $\frac{x^2 - 1}{3} = 2.5$ for $x > 0$.",
    "Is the naïve estimate √2 × π ≤ 4.45 (in Zürich) ☃?",
    "二次関数 y＝ｘ²＋３ のグラフの頂点を求めよ。",
    "Why?",
]
STRIDE = 16  # Every 16th value of the states is kept, which holds the file small.

reference = {"transformers": transformers.__version__, "stride": STRIDE, "sentences": SENTENCES, "models": {}}
for name in MODELS:
    tokenizer, model = AutoTokenizer.from_pretrained(name), AutoModel.from_pretrained(name).eval()
    rows = []
    for sentence in SENTENCES:
        inputs = tokenizer(sentence, return_tensors="pt")
        with torch.no_grad():
            states = model(**inputs).last_hidden_state[0, 1:-1].flatten()[::STRIDE]
        rows.append({"ids": inputs.input_ids[0, 1:-1].tolist(), "states": [round(x, 5) for x in states.tolist()]})
    reference["models"][name] = rows
text = json.dumps(reference, ensure_ascii=False, separators=(",", ":"))
Path(__file__).with_suffix(".json").write_text(text + "\n", encoding="utf-8")
