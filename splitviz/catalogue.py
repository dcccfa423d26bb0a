"""The built-in lessons, in the order a course takes them: `module:class` in `splitviz.scenes`."""

SCENES = {
    "1d": "one_d:OneD",
}
