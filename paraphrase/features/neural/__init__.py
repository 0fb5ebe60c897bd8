"""The toolkits that run an encoder or a trained network."""
