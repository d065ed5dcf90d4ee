"""Table 2's ablation: a pretrained Hugging Face encoder, fine-tuned, in the VAE's place."""

import random
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from kc_core.errors import KcError
from kc_core.evaluation.afm import compare
from kc_core.evaluation.kc_models import clustered_kcs, focus_rows
from kc_core.evaluation.study import Study
from kc_core.evaluation.trial import Measured, Seen, Trial, last_solutions
from kc_core.java.patterns import pattern_of
from kc_core.training.fitting import in_batches, repeatable

ENCODERS = ("Salesforce/codet5-base", "sentence-transformers/all-MiniLM-L6-v2")  # the paper's, then a small one
ROW = "pretrained-encoder KCs"
EXAMPLES = 1_600
MAX_TOKENS = 48
MOST_PATTERNS = 500
BATCH = 32


class NoEncoderError(KcError):
    """The encoder extra is not installed, or no encoder could be loaded."""


class _Encoder(nn.Module):
    def __init__(self, name: str) -> None:
        import transformers

        super().__init__()
        self.name = name
        self.tokenizer: Any = transformers.AutoTokenizer.from_pretrained(name)
        self.tokenizer.pad_token = self.tokenizer.pad_token or self.tokenizer.eos_token
        whole = transformers.AutoModel.from_pretrained(name)
        self.network: Any = whole.get_encoder() if whole.config.is_encoder_decoder else whole

    def forward(self, texts: Sequence[str]) -> Tensor:
        """The mean of each text's last hidden states."""
        tokens = self.tokenizer(list(texts), padding=True, truncation=True, max_length=MAX_TOKENS, return_tensors="pt")
        ids, mask = (tokens[part].to(next(self.parameters()).device) for part in ("input_ids", "attention_mask"))
        states: Tensor = self.network(input_ids=ids, attention_mask=mask).last_hidden_state
        return states.mul(mask[..., None]).sum(1).div(mask.sum(1, keepdim=True))


def measure_encoder(trial: Trial) -> Measured:
    study = trial.study
    with repeatable(study.seed):
        encoder = _load(study).to(study.device)
        _fine_tune(encoder, trial)
        texts = sorted(
            {text for seen in trial.training + trial.test for text in _shapes(seen)}, key=lambda t: (len(t), t)
        )
        vectors: dict[str, np.ndarray] = {}
        with torch.no_grad():
            for batch in in_batches(texts, 2 * BATCH):
                vectors.update(zip(batch, encoder(batch).cpu().numpy(), strict=True))
                study.progress("Encoding subtrees", len(vectors), len(texts))
    kcs_of = clustered_kcs(trial, lambda seen: np.array([vectors[text] for text in _shapes(seen)]))
    return Measured(compare(trial, ROW, kcs_of)[0], note=encoder.name)


def _load(study: Study) -> _Encoder:
    reasons = []
    for name in [study.encoder] if study.encoder else ENCODERS:
        try:
            return _Encoder(name)
        except ImportError as error:
            raise NoEncoderError('it needs the encoder extra: run pip install ".[encoder]" in the checkout') from error
        except (OSError, ValueError, TypeError) as error:
            reasons.append(f"cannot load {name}: {str(error).partition(chr(10))[0]}")
    raise NoEncoderError("; ".join(reasons))


def _fine_tune(encoder: _Encoder, trial: Trial) -> None:
    """The VAE's task: from a normalised high-attention subtree of passing code to its pattern."""
    examples = [
        (text, pattern_of(node, seen.sample.unit))
        for seen in last_solutions(trial.training)
        for text, node in zip(_shapes(seen), seen.reading.focus, strict=True)
    ]
    commonest = Counter(pattern for _, pattern in examples).most_common(MOST_PATTERNS)
    numbers = {pattern: number for number, (pattern, _) in enumerate(commonest)}
    examples = [example for example in examples if example[1] in numbers]
    examples = random.Random(trial.study.seed).sample(examples, min(EXAMPLES, len(examples)))
    head = nn.Linear(encoder.network.config.hidden_size, len(numbers)).to(trial.study.device)
    rates = [{"params": encoder.parameters(), "lr": 5e-5}, {"params": head.parameters(), "lr": 1e-2}]
    optimiser = torch.optim.AdamW(rates, fused=True)
    encoder.train()
    for done, batch in enumerate(in_batches(examples, BATCH)):
        trial.study.progress("Fine-tuning the encoder", done * BATCH, len(examples))
        logits = head(encoder([text for text, _ in batch]))
        wanted = torch.tensor([numbers[pattern] for _, pattern in batch], device=logits.device)
        optimiser.zero_grad()
        torch.autograd.backward(nn.functional.cross_entropy(logits, wanted))
        optimiser.step()
    trial.study.progress("Fine-tuning the encoder", len(examples), len(examples))
    encoder.eval()


def _shapes(seen: Seen) -> list[str]:
    return [" ".join(seen.reading.table.shapes[row][:MAX_TOKENS]).replace("$", "") for row in focus_rows(seen)]
