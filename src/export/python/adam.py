class Adam(Sgd):
    betas = (0.9, 0.999)

    def __init__(self, name, parameters):
        self.parameters = parameters
        self.m, self.v = (matrices(f"{name}.{moment}", [(len(p), p[0].numel()) for p in parameters]) for moment in "mv")
        self.shares = [stored(f"{name}.{moment}.share") for moment in "mv"]  # 1 - beta^t, which corrects the bias

    def average(self, gradients, squares):
        self.shares = [beta * share + 1 - beta for beta, share in zip(self.betas, self.shares)]
        for m, v, g, square in zip(self.m, self.v, gradients, squares):
            m.lerp_(g.view_as(m), 1 - self.betas[0])
            v.lerp_(square.view_as(v), 1 - self.betas[1])

    def normalised(self, m, v):
        return m / self.shares[0] / ((v / self.shares[1]).sqrt() + 1e-8)

    def directions(self, gradients):
        self.average(gradients, [g**2 for g in gradients])
        return [self.normalised(m, v).view_as(g) for m, v, g in zip(self.m, self.v, gradients)]
