"""How each criterion is named and taught."""

from dataclasses import dataclass

from splitviz.text.formulas import upright
from splitviz.text.messages import message, message_in, notation, said_as

MEAN, MEDIAN = message("mean"), message("median")
MSE = said_as(message("MSE"), message_in("spoken", "mean squared error"))
ERROR_RATE = message("error rate")


@dataclass(frozen=True)
class Measure:
    name: str
    in_a_formula: str  # the name again, in the letters that a formula can have
    formula: str
    meaning: str

    @property
    def weighted(self) -> str:
        return message("weighted {impurity}", impurity=self.name)

    @property
    def question(self) -> str:
        return message("What is {impurity}?", impurity=self.name)


MEASURES = {
    "squared_error": Measure(
        MSE,
        message_in("in a formula", "MSE"),
        notation(r"\frac{1}{n}\,\Sigma\,(y - {})^2", upright(message_in("in a formula", "mean"))),
        message("Mean squared error: square every error, then take the average. Smaller is better."),
    ),
    "absolute_error": Measure(
        said_as(message("MAE"), message_in("spoken", "mean absolute error")),
        message_in("in a formula", "MAE"),
        notation(r"\frac{1}{n}\,\Sigma\,|y - {}|", upright(message_in("in a formula", "median"))),
        message("Mean absolute error: the average size of the errors. Smaller is better."),
    ),
    "gini": Measure(
        said_as(message("Gini"), message_in("spoken", "Gini impurity")),
        message_in("in a formula", "Gini"),
        r"\Sigma\,p\,(1 - p)",
        message("p is each class’s share. Gini is 0 for a group of one class, and grows as classes mix."),
    ),
    "entropy": Measure(
        message("entropy"),
        message_in("in a formula", "entropy"),
        r"-\Sigma\,p\,\log_2 p",
        message("p is each class’s share. Entropy is 0 for a group of one class, and grows as classes mix."),
    ),
    "misclassification": Measure(
        ERROR_RATE,
        message_in("in a formula", "error rate"),
        r"1 - \max\,p",
        message("p is each class’s share. The error rate is the share outside the commonest class."),
    ),
}
