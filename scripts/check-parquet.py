"""Checks Parquet against Hugging Face datasets, in both directions.

    pip install datasets pillow
    npm run build && python scripts/check-parquet.py [DATA_SET]

DATA_SET is anything that `geoform import` reads; without it, the built-in sample.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import datasets
from PIL import Image

GEOFORM = Path(__file__).resolve().parent.parent / "bin" / "geoform.js"


def check(folder: Path) -> None:
    def geoform(*args: object) -> dict[str, Any]:
        command = ["node", GEOFORM, *args, "-w", folder / "workspace", "--json"]
        return dict(json.loads(subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE).stdout))

    def load(name: str) -> datasets.DatasetDict:
        return datasets.load_dataset(str(folder / name), cache_dir=str(folder / "cache"))

    def contents(splits: datasets.DatasetDict) -> list[tuple[str, str, list[bytes]]]:
        return [
            (row["problem"], row["answer"], [image.tobytes() for image in row["images"]])
            for split in splits.values()
            for row in split
        ]

    added = geoform("import", *(sys.argv[1:] or ["--sample"]), "--name", "ours")["added"]
    geoform("release", "ours", "--format", "parquet", "--out", folder / "release")
    ours = load("release")
    rows = [row for split in ours.values() for row in split]
    assert len(rows) == added, f"{len(rows)} rows for {added} problems"
    for row in rows:
        assert all(isinstance(image, Image.Image) for image in row["images"]), row["id"]
        assert row["problem"].count("<image>") == len(row["images"]), row["id"]
    images = sum(len(row["images"]) for row in rows)
    print(f"datasets {datasets.__version__} loaded {len(rows)} rows and decoded {images} images.")

    for name, split in ours.items():
        split.select_columns(["images", "problem", "answer"]).to_parquet(
            folder / "theirs" / f"{name}-00000-of-00001.parquet"
        )
    report = geoform("import", folder / "theirs", "--name", "theirs")
    geoform("release", "theirs", "--format", "parquet", "--out", folder / "again")
    assert sorted(contents(load("again"))) == sorted(contents(ours))
    print(f"Its own three-column files imported as {report['added']} problems with the same text, answers and pixels.")


with tempfile.TemporaryDirectory() as scratch:
    datasets.disable_progress_bars()
    check(Path(scratch))
