class Labels:
    """The labelled samples. A value that is not given is NaN."""

    def __init__(self, points, values, weight):
        self.points, self.given, self.values, self.weight = points, ~values.isnan(), values.nan_to_num(), weight

    def rows(self):
        misfits = self.given * (predict(self.points) - self.values) / tensor(OUTPUT_SIZE)
        return math.sqrt(self.weight / len(self.points)) * misfits
