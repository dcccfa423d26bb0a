"""The built-in lessons, in the order a course takes them: `module:class` in `splitviz.scenes`."""

SCENES = {
    "1d": "one_d:OneD",
    "gini": "gini:Gini",
    "grow": "grow:Grow",
    "surface": "surface:Surface",
    "predict": "predict:Predict",
    "importance": "importance:Importance",
    "criteria": "criteria:Criteria",
    "overfit": "overfit:Overfit",
    "prune": "prune:Prune",
    "limits": "limits:Limits",
    "forest": "forest:Forest",
    "boost": "boost:Boost",
}
