def tensor(values):
    return torch.as_tensor(values, dtype=DTYPE, device=DEVICE)


def stored(name, *shape):
    """An array from the end of this file."""
    dtype, text = STORED[name]
    return tensor(torch.frombuffer(bytearray(base64.b64decode(text)), dtype=dtype)).reshape(*shape or [-1])


def matrices(name, shapes):
    parts = stored(name).split([rows * columns for rows, columns in shapes])
    return [part.reshape(shape).clone() for part, shape in zip(parts, shapes)]


def layers(name, sizes):
    """A matrix for each layer: a row for each input, and the biases as the last row."""
    return matrices(name, [(inputs + 1, outputs) for inputs, outputs in zip(sizes, sizes[1:])])


def forward(network, x, activation):
    for index, layer in enumerate(network):
        x = activation(x) if index else x
        x = (x.unsqueeze(-2) @ layer[..., :-1, :]).squeeze(-2) + layer[..., -1, :]
    return x


def scaled_inputs(x):
    return (x - tensor(INPUT_SHIFT)) / tensor(INPUT_SIZE)


def predict(x):
    """The unknowns, in the problem's units: a row for each row of coordinates."""
    return tensor(OUTPUT_SHIFT) + tensor(OUTPUT_SIZE) * forward(G, scaled_inputs(x), ACTIVATION)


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
