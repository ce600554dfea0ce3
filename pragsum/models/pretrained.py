"""Loads Hugging Face models, on a GPU where there is one. Importing this module imports torch."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
import transformers
from safetensors import SafetensorError

from pragsum.errors import UnavailableError, UsageError


def load_pretrained(model_class: str, name: str, **options: object) -> tuple[Any, Any]:
    """The tokenizer, and the model by a class of transformers, such as "AutoModelForCausalLM"."""
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    device = torch.accelerator.current_accelerator(check_available=True)
    with explain_load_errors(name):
        tokenizer = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
        model = getattr(transformers, model_class).from_pretrained(
            name,
            trust_remote_code=False,
            **{"dtype": "auto" if device else torch.float32, **options},
        )
    return tokenizer, model.to(device or "cpu").eval()


@contextmanager
def explain_load_errors(name: str) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, ImportError, SafetensorError) as error:
        cause = str(error).strip().partition("\n")[0]
        if "trust_remote_code" in str(error):
            raise UsageError(
                f"The model {name!r} runs code of its own. Only an embedder may, and only if you "
                "trust its authors and turn on `embedder.trust_remote_code`."
            ) from error
        if Path(name).is_dir():
            raise UsageError(
                f"The folder {name} holds no usable model of this kind ({cause}). "
                "Save the model there again, or name another."
            ) from error
        raise UnavailableError(
            f"The model {name!r} is not a folder and could not be downloaded ({cause}). "
            "Check its name and the connection to the model hub, or name a folder that holds it."
        ) from error
