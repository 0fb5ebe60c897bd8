"""The networks that torch trains. All but BPD-IDE's rivals score on ONNX Runtime, without torch."""
