"""Loads releases of real data with their consumers' own code: verl's data set class and reward, and `datasets`.

    pip install verl mathruler pylatexenc datasets pillow qwen-vl-utils
    npm run build && python scripts/check-consumers.py DATA_SET...

A DATA_SET is anything that `geoform import` reads. No model is loaded, and no trainer is run.
"""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import datasets
from omegaconf import OmegaConf
from PIL import Image
from verl.utils.dataset.rl_dataset import RLHFDataset
from verl.utils.reward_score import default_compute_score

GEOFORM = Path(__file__).resolve().parent.parent / "bin" / "geoform.js"
LEAST_REWARDED = 0.99
# Every problem is wanted here, faulty or not.
EVERYTHING = ("--keep-errors", "--keep-duplicates", "--keep-leaks")


def geoform(folder: Path, *args: object) -> dict[str, Any]:
    command = ["node", GEOFORM, *args, "-w", folder / "workspace", "--json"]
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return dict(json.loads(done.stdout))


def reply_for(row: dict[str, Any]) -> str:
    """The source's right choice as a model would box it. It is not made from the truth that it is scored against."""
    details = json.loads(row["details"])
    if "answer" not in details:
        return str(details["value"])
    choice = re.sub(r"\s|\$|\^\{?\\circ\}?|°|度", "", row["choices"][ord(details["answer"]) - ord("A")])
    choice = re.sub(r"(?<=[\d}π])(?:[ck]?m|米|厘米|海里|平方.*)(?:\^\{?2\}?|²)?$|^[a-z]=", "", choice)
    return re.sub(r"√\{?(\d+)\}?", r"\\sqrt{\1}", choice).replace("π", r"\pi")


def reward(row: dict[str, Any], answer: str) -> float:
    reply = f"<think>Some reasoning.</think> \\boxed{{{answer}}}"
    return float(default_compute_score(row["data_source"], reply, row["reward_model"]["ground_truth"]))


def check_verl(folder: Path) -> bool:
    release = folder / "verl"
    geoform(folder, "release", "ours", "--format", "verl", "--out", release, *EVERYTHING)
    config = OmegaConf.create({"filter_overlong_prompts": False, "cache_dir": str(folder / "cache")})
    # The class asks only that there is a processor. It uses one to count tokens, which is turned off.
    rows = RLHFDataset([str(path) for path in release.glob("*.parquet")], None, config, SimpleNamespace())
    missed, pictures = [], 0
    for row in (rows[index] for index in range(len(rows))):
        parts = row["raw_prompt"][0]["content"]
        pictures += isinstance(parts, list) and any(isinstance(part.get("image"), Image.Image) for part in parts)
        assert reward(row, "123456.789") < 0.5, row["id"]
        if reward(row, reply_for(row)) < 1:
            missed.append(f"{row['id']}: {reply_for(row)} for {row['reward_model']['ground_truth']}")
    print(f"verl loaded {len(rows)} rows, {pictures} with a picture.")
    print(f"The right value earns the whole reward for {len(rows) - len(missed)}.", *missed[:20], sep="\n  ")
    return len(missed) <= (1 - LEAST_REWARDED) * len(rows)


def check_datasets(folder: Path) -> None:
    def load(name: str) -> datasets.DatasetDict:
        return datasets.load_dataset(str(folder / name), cache_dir=str(folder / "cache"))

    def contents(splits: datasets.DatasetDict) -> list[tuple[str, str, list[bytes]]]:
        rows = (row for split in splits.values() for row in split)
        return sorted(
            (row["problem"].strip(), row["answer"], [each.tobytes() for each in row["images"]]) for row in rows
        )

    geoform(folder, "release", "ours", "--format", "parquet", "--out", folder / "parquet", *EVERYTHING)
    ours = load("parquet")
    print(f"datasets {datasets.__version__} decoded {len(contents(ours))} rows of Parquet.")
    print(f"It decoded {len(contents(load('verl')))} rows of the verl release.")
    for name, split in ours.items():
        split.select_columns(["images", "problem", "answer"]).to_parquet(folder / "theirs" / f"{name}-00000.parquet")
    geoform(folder, "import", folder / "theirs", "--name", "theirs")
    geoform(folder, "export", "theirs", "--format", "parquet", "--out", folder / "again")
    files = {name: str(folder / "again" / f"{name}.parquet") for name in ours}
    again = datasets.load_dataset("parquet", data_files=files, cache_dir=str(folder / "cache"))
    assert contents(again) == contents(ours)
    print("Its own three-column files import with the same text, answers and pixels.")
    if any(row["literals"] for split in ours.values() for row in split):
        geoform(folder, "release", "ours", "--format", "chat", "--out", folder / "chat")
        print(f"It loaded {sum(len(split) for split in load('chat').values())} conversations.")


def main() -> None:
    datasets.disable_progress_bars()
    passed = []
    for source in sys.argv[1:] or ["--sample"]:
        with tempfile.TemporaryDirectory() as scratch:
            print(f"{source}: {geoform(Path(scratch), 'import', source, '--name', 'ours')['added']} problems")
            passed.append(check_verl(Path(scratch)))
            check_datasets(Path(scratch))
    sys.exit(not all(passed))


main()
