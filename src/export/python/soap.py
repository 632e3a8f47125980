class Soap(Adam):
    """Adam in the eigenbases of running averages of g g' and g' g (arXiv:2409.11321). Its first iteration only measures."""

    betas = (0.95, 0.99)

    def __init__(self, name, parameters):
        super().__init__(name, parameters)
        sides = [(size, size) for p in parameters for size in p.shape]
        self.covariances, self.bases = matrices(f"{name}.covariance", sides), matrices(f"{name}.bases", sides)

    def directions(self, gradients):
        for covariance, outer in zip(self.covariances, [outer for g in gradients for outer in (g @ g.T, g.T @ g)]):
            covariance.lerp_(outer, 1 - self.betas[1])
        if not self.bases[0].any():
            return [0] * len(gradients)
        bases = list(zip(self.bases[::2], self.bases[1::2]))
        self.average(gradients, [(left.T @ g @ right) ** 2 for g, (left, right) in zip(gradients, bases)])
        return [left @ self.normalised(left.T @ m @ right, v) @ right.T for m, v, (left, right) in zip(self.m, self.v, bases)]

    def after_iteration(self, done):
        if (done == 1 or done % 10 == 0) and any(covariance.any() for covariance in self.covariances):
            self.bases = [torch.linalg.eigh(covariance).eigenvectors for covariance in self.covariances]
