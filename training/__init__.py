"""The scripts that rebuild every shipped model and resource."""
