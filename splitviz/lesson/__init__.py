"""The `Scene` contract, its base classes and options, and the film that a scene becomes."""
