"""A fitted model at work, with NumPy and ONNX Runtime alone."""
