"""Loads a `chat` release with LLaMA-Factory's and TRL's own code, and runs the Python lines of its data card.

    pip install datasets pillow transformers && pip install --no-deps llamafactory trl
    python scripts/check-chat-loaders.py RELEASE

Torch is not needed: what only training uses is replaced by stand-ins. No model is loaded, and no trainer is run.
"""

import os
import re
import sys
from pathlib import Path
from types import SimpleNamespace
from typing import Any
from unittest.mock import MagicMock

import datasets
from PIL import Image
from trl.data_utils import prepare_multimodal_messages


def run_card() -> dict[str, Any]:
    names: dict[str, Any] = {}
    for code in re.findall(r"```python\n(.*?)```", Path("README.md").read_text(encoding="utf-8"), re.DOTALL):
        exec(code, names)
    return names


def check_trl(splits: datasets.DatasetDict) -> None:
    rows = [row for split in splits.values() for row in split]
    for row in rows:
        messages = prepare_multimodal_messages(row["messages"], images=row["images"])
        parts = [part for message in messages for part in message["content"]]
        assert [isinstance(part["image"], Image.Image) for part in parts if part["type"] == "image"] == [True]
        assert not any("<image>" in part["text"] for part in parts if part["type"] == "text")
    print(f"TRL prepared {len(rows)} conversations, each with one picture and no tag.")


def check_llama_factory(names: list[str]) -> None:
    for module in ("peft", "peft.utils", *(f"llamafactory.{name}" for name in ("extras.env", "extras.misc"))):
        sys.modules[module] = MagicMock()
    for name in ("collator", "loader", "template"):
        sys.modules[f"llamafactory.data.{name}"] = MagicMock()
    from llamafactory.data.converter import align_dataset
    from llamafactory.data.parser import get_dataset_list

    data = SimpleNamespace(media_dir=Path.cwd(), streaming=False, preprocessing_num_workers=None, overwrite_cache=True)
    total = 0
    for entry in get_dataset_list(names, "."):
        rows = datasets.load_dataset("json", data_files=entry.dataset_name, split=entry.split)
        for row in align_dataset(rows, entry, data, SimpleNamespace(local_process_index=0)):
            turns = row["_prompt"] + row["_response"]
            assert [turn["role"] for turn in turns] == ["user", "assistant"]
            assert sum(turn["content"].count("<image>") for turn in turns) == len(row["_images"]) == 1
            Image.open(row["_images"][0]).load()
            total += 1
    print(f"LLaMA-Factory aligned {total} conversations, each with one tag and one picture.")


def main() -> None:
    datasets.disable_progress_bars()
    os.chdir(sys.argv[1])
    card = run_card()
    check_trl(card["for_trl"])
    check_llama_factory(list(card["splits"]))


main()
