"""From a trained PyTorch module to the weights that the product runs without it."""

from typing import Any

import numpy as np

from aes_desk.encoder.heads import Head, head_file


def as_head(module: Any) -> Head:
    """Rounded as it will be stored, so that calibration sees what ships."""
    return Head({name: weight.half().float().numpy() for name, weight in module.state_dict().items()})


def save(name: str, head: Head, **exact: np.ndarray | float) -> None:
    halved = {key: weight.astype(np.float16) for key, weight in head.weights.items()}
    np.savez_compressed(head_file(name), allow_pickle=False, **halved, **exact)
    print(f"Wrote {head_file(name).name}, {head_file(name).stat().st_size / 1e6:.1f} MB")
