def tensor(values):
    return torch.as_tensor(values, dtype=DTYPE, device=DEVICE)


def stored(name, *shape):
    """An array from the end of this file."""
    dtype, text = STORED[name]
    return tensor(torch.frombuffer(bytearray(base64.b64decode(text)), dtype=dtype)).reshape(*shape or [-1])


def matrices(name, shapes):
    parts = stored(name).split([rows * columns for rows, columns in shapes])
    return [part.reshape(shape).clone() for part, shape in zip(parts, shapes)]


def dense(layer, x):
    """A layer is a matrix with a row for each input, and the biases as the last row."""
    return (x.unsqueeze(-2) @ layer[..., :-1, :]).squeeze(-2) + layer[..., -1, :]


def predict(x):
    """The unknowns, in the problem's units: a row for each row of coordinates."""
    side_by_side = lambda columns: torch.stack([tensor(column).expand(len(x)) for column in columns], dim=1)
    outputs = generator(side_by_side(features(*x.T)))
    return side_by_side(transform(*x.T, *outputs.T))


def solution(*coordinates):
    return predict(torch.stack(coordinates, dim=1)).unbind(dim=1)


def found(name):
    """A constant to find is |guess| sinh(theta), so that it can change sign and cross orders of magnitude."""
    return FOUND[name] * torch.sinh(THETA[list(FOUND).index(name)])


def d(y, x):
    """The derivative of y along x, at each point."""
    return torch.autograd.grad(y.sum(), x, create_graph=True, materialize_grads=True)[0]


class Term:
    """The equation or one condition. A row of `points` has the coordinates, then the outward normal if it is used."""

    def __init__(self, function, weight, scales, points, region, weighting=None, drifts=None):
        self.function, self.weight, self.scales = function, weight, tensor(scales)
        self.points, self.region, self.weighting = points, region, weighting
        self.drifts, self.drift = drifts, 1

    def follow_constants(self):
        """The scale of a residual follows the constants to find, with no gradient through it."""
        if self.drifts:
            self.drift = tensor([float(tensor(drift).detach()) for drift in self.drifts(*LOWER)]).sqrt()

    def residuals(self):
        return torch.stack(self.function(*(column.clone().requires_grad_() for column in self.points.T)), dim=1)

    def rows(self, residuals=None):
        """The scaled and weighted residuals, whose squares add up to what training minimises."""
        residuals = self.residuals() if residuals is None else residuals
        weights = self.weighting.weights() if self.weighting else tensor([1.0])
        return (self.weight * weights / len(self.points)).sqrt()[:, None] * residuals / (self.scales * self.drift)

    def redraw(self, count):
        self.points = draw(self.region, count)[:, : self.points.shape[1]]
