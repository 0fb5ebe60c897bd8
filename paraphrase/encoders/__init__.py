"""Pretrained transformer encoders, run on ONNX Runtime."""
