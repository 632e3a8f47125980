def descend(optimisers, objective, rate):
    parameters = [p for optimiser in optimisers for p in optimiser.parameters]
    gradients = iter(torch.autograd.grad(objective, parameters, materialize_grads=True))
    with torch.no_grad():
        for optimiser in optimisers:
            directions = optimiser.directions([next(gradients) for _ in optimiser.parameters])
            for p, direction in zip(optimiser.parameters, directions):
                p -= rate * direction


class Sgd:
    def __init__(self, name, parameters):
        self.parameters = parameters

    def directions(self, gradients):
        return gradients

    def after_iteration(self, done):
        pass
