"""Compiles WordNet 3.0 and the subject classifier into the wheel, so that no run has to."""

import shutil
import sys
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

import numpy as np
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileWordNet(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        sys.path.insert(0, self.root)
        from annotate.concepts.inventory import SenseInventory
        from annotate.ontology.areas import place_concepts, placements_file
        from annotate.ontology.builtin import WORDNET
        from annotate.ontology.wordnet import read_wordnet
        from annotate.subjects.model import fit_examples, fitted_file
        from annotate.text.english import compile_english

        source = Path(str(distribution("wn").locate_file("wn/data/wordnet-3.0")))
        nouns = read_wordnet(source)
        # Some files are named after their sources, so an earlier build's would stay, and be packed.
        if WORDNET.exists():
            shutil.rmtree(WORDNET)
        nouns.save(WORDNET / "nouns")
        np.save(placements_file(), place_concepts(nouns))
        compile_english(source, nouns, WORDNET)
        SenseInventory(nouns).save(WORDNET)
        np.savez(fitted_file(), **fit_examples())
        shutil.copyfile(source / "LICENSE", WORDNET / "LICENSE")
