"""python -m kc_core.training.ranker EXPORT OUT [--model MODEL] [--rounds N] [--count N] [--without KEY,KEY]"""

from pathlib import Path

import typer

from kc_core.course.corpus import build_corpus
from kc_core.exports.reader import read_export
from kc_core.model.folder import load_model
from kc_core.model.ranker import ranker_of
from kc_core.training.ranker.training import train_ranker


def main(
    export: Path, out: Path, model: Path | None = None, rounds: int = 2, count: int = 150, without: str = ""
) -> None:
    """Train the repair search's ranker on the export that MODEL was trained on, leaving out the problems WITHOUT."""
    loaded = load_model(model)
    samples = build_corpus(read_export(export), loaded.problems).samples
    samples = [sample for sample in samples if sample.problem not in without.split(",")]
    out.write_bytes(train_ranker(loaded, samples, ranker_of(loaded), rounds, count).to_json())


if __name__ == "__main__":
    typer.run(main)
