"""Trains the diagram parser's two networks and writes them to resources/models. Run it again to resume."""

import argparse
from pathlib import Path

import cv2
import torch

from common.export import export
from common.sources import Effort, Sources
from detector.network import OUTPUTS
from detector.train import SIDE, train_detector
from reader.crops import HEIGHT
from reader.train import train_reader

HERE = Path(__file__).resolve().parent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder that holds pgdp5k and imp-geometry3k")
    parser.add_argument("--only", choices=["detector", "reader"], help="train one network")
    parser.add_argument("--seed", type=int, default=1, help="of weights, batches and rendered text")
    parser.add_argument("--detector-steps", type=int, default=10400, help="of 6 diagrams each")
    parser.add_argument("--reader-steps", type=int, default=7000, help="of about 30 texts each")
    parser.add_argument("--batch-factor", type=int, default=1, help="multiplies a step's diagrams and texts, for a GPU")
    parser.add_argument("--workers", type=int, default=0, help="processes that make batches")
    parser.add_argument("--threads", type=int, default=1, help="processor threads")
    parser.add_argument("--checkpoints", type=Path, default=HERE / "checkpoints", help="empty it to start afresh")
    parser.add_argument("--out", type=Path, default=HERE.parent / "resources" / "models", help="for the ONNX files")
    parser.add_argument("--start-from", type=Path, help="a folder of ONNX files to go on from, not random weights")
    parser.add_argument("--weak-labels", type=Path, help="the file that `npm run weak-labels` wrote")
    options = parser.parse_args()
    sources = Sources(options.data, options.weak_labels, options.start_from)
    torch.set_num_threads(options.threads)
    cv2.setNumThreads(1)
    if options.only != "reader":
        effort = Effort(options.detector_steps, options.seed, options.batch_factor, options.workers)
        detector = train_detector(sources, options.checkpoints / "detector.pt", effort)
        export(detector, options.out / "detector.onnx", OUTPUTS, SIDE)
    if options.only != "detector":
        effort = Effort(options.reader_steps, options.seed, options.batch_factor, options.workers)
        reader = train_reader(sources, options.checkpoints, effort)
        export(reader, options.out / "reader.onnx", ("frames",), HEIGHT)


if __name__ == "__main__":
    main()
