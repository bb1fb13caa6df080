import json
import math
import sys

import numpy as np
import pytest
from safetensors.numpy import load_file

from annotate.errors import MinutebookError
from annotate.neural.cross_encoder import MODEL, CrossEncoder
from annotate.neural.files import ModelFiles

QUESTION = "How much did the new roof cost?"
TEXTS = ["Re-tiling the hall came to £18,400.", "The roof was mentioned.", "The swans have hatched."]


@pytest.fixture(scope="module")
def paths():
    try:
        return MODEL.paths()
    except MinutebookError as error:
        pytest.skip(str(error))


def exact_logit(paths, text):
    """BERT as its paper has it, in full precision."""
    from tokenizers import Tokenizer

    config, weights = json.loads(paths[0].read_bytes()), load_file(paths[2])
    pieces, heads = Tokenizer.from_file(str(paths[1])).encode(QUESTION, text), config["num_attention_heads"]

    def dense(x, name):
        return x @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    def norm(x, name):
        standard = (x - x.mean(-1, keepdims=True)) / x.std(-1, keepdims=True)
        return standard * weights[f"{name}.LayerNorm.weight"] + weights[f"{name}.LayerNorm.bias"]

    rows = {"word": pieces.ids, "token_type": pieces.type_ids, "position": list(range(len(pieces)))}
    x = norm(sum(weights[f"bert.embeddings.{it}_embeddings.weight"][at] for it, at in rows.items()), "bert.embeddings")
    for layer in (f"bert.encoder.layer.{n}" for n in range(config["num_hidden_layers"])):
        parts = (dense(x, f"{layer}.attention.self.{it}") for it in ("query", "key", "value"))
        q, k, v = (it.reshape(len(x), heads, -1).swapaxes(0, 1) for it in parts)
        shares = np.exp(q @ k.swapaxes(1, 2) / math.sqrt(q.shape[-1]))
        attended = (shares / shares.sum(-1, keepdims=True) @ v).swapaxes(0, 1).reshape(x.shape)
        x = norm(x + dense(attended, f"{layer}.attention.output.dense"), f"{layer}.attention.output")
        inner = dense(x, f"{layer}.intermediate.dense")
        inner *= (1 + np.vectorize(math.erf)(inner / math.sqrt(2))) / 2
        x = norm(x + dense(inner, f"{layer}.output.dense"), f"{layer}.output")
    return dense(np.tanh(dense(x[0], "bert.pooler.dense")), "classifier")[0]


def test_scores_from_a_folder_are_those_of_the_full_model(paths, monkeypatch):
    monkeypatch.setenv(MODEL.variable, str(paths[0].parent))
    model = CrossEncoder(MODEL)
    scores = model.scores(QUESTION, TEXTS)
    assert scores == pytest.approx([exact_logit(paths, text) for text in TEXTS], abs=0.4)
    assert scores.argmin() == 2
    assert model.scores(QUESTION, TEXTS[1:2]) == scores[1]
    assert np.isfinite(model.scores("why \udcff " * 400, ["", "word " * 5000])).all()


def test_a_folder_without_the_model_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv(MODEL.variable, str(tmp_path))
    (tmp_path / "config.json").write_text("{}")
    with pytest.raises(MinutebookError, match=f"{tmp_path}: .* with tokenizer.json, model.safetensors"):
        CrossEncoder(MODEL)
    for file in MODEL.files:
        (tmp_path / file).write_text("{}")
    with pytest.raises(MinutebookError, match=f"{tmp_path}: this is not the model"):
        CrossEncoder(MODEL)


def test_offline_one_line_says_what_to_do(monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    with pytest.raises(MinutebookError, match=r"^[^\n]*go online once, or set SOME_FOLDER to [^\n]*$"):
        ModelFiles("nobody/never-fetched", "SOME_FOLDER").paths()


def test_without_the_extra_one_line_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "tokenizers", None)
    with pytest.raises(MinutebookError, match=r"pip install '\.\[semantic\]'"):
        CrossEncoder(MODEL)
