name: geoform-training
channels: [conda-forge]
dependencies: [python=3.12, pytorch-cpu, numpy, onnx, pillow, py-opencv=*=headless*, ruff, mypy]
