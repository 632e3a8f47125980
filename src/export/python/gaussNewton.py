class GaussNewton:
    """Levenberg-Marquardt with geodesic acceleration (arXiv:1201.5885), on the rows of all of `blocks`."""

    def __init__(self, blocks, damping):
        self.blocks, self.damping = blocks, damping
        self.is_constant = tensor([False] * sum(layer.numel() for layer in G) + [True] * len(THETA)).bool()

    def jacobian(self, block):
        """With a copy of the parameters for each point, one backward pass gives a row for each point."""
        shared = G[:], THETA[:]
        count = len(block.points)
        G[:] = [layer.detach().expand(count, -1, -1).requires_grad_() for layer in G]
        THETA[:] = [theta.detach().expand(count).requires_grad_() for theta in THETA]
        slopes = [torch.autograd.grad(r.sum(), G + THETA, retain_graph=True, materialize_grads=True) for r in block.rows().T]
        G[:], THETA[:] = shared
        return torch.cat([torch.cat([slope.reshape(count, -1) for slope in row], dim=1) for row in slopes])

    def rows_at(self, start, step):
        """A constant moves along a straight line in sinh(theta), in which most equations are linear."""
        moved = torch.where(self.is_constant, (start.sinh() + start.cosh() * step).asinh(), start + step)
        torch.nn.utils.vector_to_parameters(moved, G + THETA)
        return torch.cat([block.rows().detach().T.flatten() for block in self.blocks])

    def step(self, iteration):
        start = torch.nn.utils.parameters_to_vector(G + THETA).detach()
        r = self.rows_at(start, 0)
        jacobian = torch.cat([self.jacobian(block) for block in self.blocks])
        gram = jacobian.T @ jacobian
        shares = torch.where(self.is_constant, gram.diagonal().clamp(min=max(0.5**iteration, 1e-30), max=1), 1)
        for _ in range(12):
            # The share of the diagonal outweighs the rounding of float32. In float64 it can be lowered.
            factor, failed = torch.linalg.cholesky_ex(gram + torch.diag(self.damping * shares + 1e-6 * gram.diagonal()))
            downhill = lambda rows: -torch.cholesky_solve((jacobian.T @ rows)[:, None], factor)[:, 0]
            if not failed:
                v = downhill(r)
                curvature = 4 * (self.rows_at(start, v / 2) + self.rows_at(start, -v / 2) - 2 * r)
                if self.rows_at(start, v + downhill(curvature) / 2).norm() < r.norm():
                    self.damping = max(1e-15, self.damping / 3)
                    return
            self.damping = min(1e6, self.damping * 3)
        self.rows_at(start, 0)
