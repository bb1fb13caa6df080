"""Scores how well a text answers a question, with ms-marco-MiniLM-L6-v2 (Apache 2.0)."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, lru_cache, partial

import numpy as np

from annotate.errors import MinutebookError, missing_extra
from annotate.neural.files import ModelFiles
from annotate.text.analysis import Floats

MODEL = ModelFiles("cross-encoder/ms-marco-MiniLM-L6-v2", "MINUTEBOOK_SEMANTIC_MODEL")
# In word pieces, of question and text together.
_LONGEST = 256
_MOST_THREADS = 8


class CrossEncoder:
    def __init__(self, files: ModelFiles) -> None:
        try:
            from tokenizers import Tokenizer

            from annotate.neural.bert import BertClassifier

            config, words, weights = files.paths()
        except ImportError as error:
            raise missing_extra("semantic ranking", "semantic") from error
        try:
            self._tokenizer, self._model = Tokenizer.from_file(str(words)), BertClassifier(config, weights)
        except Exception as error:
            # The libraries share no kind of error.
            cause = str(error).partition("\n")[0]
            raise MinutebookError(f"{weights.parent}: this is not the model {files.name} ({cause})") from error
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_LONGEST)
        self._score = lru_cache(maxsize=1 << 12)(self._logit)

    def scores(self, question: str, texts: Sequence[str]) -> Floats:
        """Log odds, from about -11 for a text on something else to 10 for one that answers outright."""
        with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS)) as threads:
            return np.array(list(threads.map(partial(self._score, question), texts)), float)

    def _logit(self, question: str, text: str) -> float:
        # The tokenizer refuses the lone surrogates that a command line can hold.
        question, text = (it.encode(errors="replace").decode() for it in (question, text))
        pieces = self._tokenizer.encode(question, text)
        return self._model.logit(pieces.ids, pieces.type_ids)


@cache
def cross_encoder() -> CrossEncoder:
    """Loaded once a process. The first use on a computer fetches 91 MB."""
    return CrossEncoder(MODEL)
