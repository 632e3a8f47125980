"""The benchmark's workload in PyTorch and JAX, float32, on one core.

Reads one JSON object from standard input: `problem`, `layers`, `points`, `seconds` and `peers`, the names to run.
Prints the milliseconds a step and the loss before the second step for each. torch and jax use nested autodiff, as
PINN libraries do; the others carry the derivatives forward by hand, the merged ones with u_t - nu*u_xx as one channel.
Only torch knows problems other than Burgers.
"""
import json, math, os, statistics, sys, time

if hasattr(os, "sched_setaffinity"): os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
import jax, jax.numpy as jnp, numpy as np, torch

NU = 0.01 / math.pi
torch.set_num_threads(1)

def measure(step, seconds):
    loss = [float(step()) for _ in range(3)][1]
    times, end = [], time.perf_counter() + seconds
    while time.perf_counter() < end or len(times) < 3:
        start = time.perf_counter(); step(); times.append(time.perf_counter() - start)
    return dict(milliseconds=1e3 * statistics.median(times), loss=loss)

def mlp(layers, x, tanh):
    for w, b in layers[:-1]: x = tanh(x @ w + b)
    return x @ layers[-1][0] + layers[-1][1]

def jets(tanh):
    def residual(layers, x):
        w, b = layers[0]; z, zt, zx, zxx = x @ w + b, w[0], w[1], 0.0
        for w, b in layers[1:]:
            a = tanh(z); s = 1 - a * a
            z, zt, zx, zxx = a @ w + b, (s * zt) @ w, (s * zx) @ w, (s * (zxx - 2 * a * zx * zx)) @ w
        return zt + z * zx - NU * zxx
    return residual

def merged(tanh):
    def residual(layers, x):
        w, b = layers[0]; z, zl, zx = x @ w + b, w[0], w[1]
        for w, b in layers[1:]:
            a = tanh(z); s = 1 - a * a
            z, zl, zx = a @ w + b, (s * (zl + 2 * NU * a * zx * zx)) @ w, (s * zx) @ w
        return zl + z * zx
    return residual

def grad(y, x): return torch.autograd.grad(y.sum(), x, create_graph=True)[0]

def laplacian(du, x, axes): return sum(grad(du[:, i], x)[:, i] for i in axes)

def schrodinger(h, x):
    u, v = h[:, 0], h[:, 1]; du, dv, density = grad(u, x), grad(v, x), u * u + v * v
    return torch.cat([laplacian(du, x, [1]) / 2 - dv[:, 0] + density * u, laplacian(dv, x, [1]) / 2 + du[:, 0] + density * v])

def scalar(residual): return lambda y, x: residual(y[:, 0], grad(y[:, 0], x), x)

# Equation terms alone, without their forcing: the cheapest reading of each, and so the tightest budget.
EQUATIONS = {
    "burgers": scalar(lambda u, du, x: du[:, 0] + u * du[:, 1] - NU * laplacian(du, x, [1])),
    "poisson": scalar(lambda u, du, x: laplacian(du, x, [0, 1]) + 1),
    "helmholtz": scalar(lambda u, du, x: laplacian(du, x, [0, 1]) + 25 * u),
    "schrodinger": schrodinger,
    "poisson-10d": scalar(lambda u, du, x: laplacian(du, x, range(10))),
    "heat": scalar(lambda u, du, x: du[:, 0] - laplacian(du, x, [1, 2])),
}

def torch_nested(problem): return lambda layers, x: EQUATIONS[problem](mlp(layers, x.requires_grad_(), torch.tanh), x)

def torch_step(residual, layers, points):
    layers, x = [[torch.tensor(a, requires_grad=True) for a in layer] for layer in layers], torch.tensor(points)
    parameters = [a for layer in layers for a in layer]
    adam = torch.optim.Adam(parameters, fused=True)
    def step():
        loss = (residual(layers, x) ** 2).mean()
        adam.zero_grad(); loss.backward(inputs=parameters); adam.step()
        return loss.detach()
    return step

def jax_nested(layers, x):
    u = lambda t, x: mlp(layers, jnp.stack([t, x]), jnp.tanh)[0]
    at = lambda t, x: jax.grad(u, 0)(t, x) + u(t, x) * jax.grad(u, 1)(t, x) - NU * jax.grad(jax.grad(u, 1), 1)(t, x)
    return jax.vmap(at)(x[:, 0], x[:, 1])

def jax_step(residual, layers, points):
    each, x = jax.tree.map, jnp.array(points)
    @jax.jit
    def update(p, m, v, t, x):
        loss, g = jax.value_and_grad(lambda p: (residual(p, x) ** 2).mean())(p)
        m, v = each(lambda m, g: .9 * m + .1 * g, m, g), each(lambda v, g: .999 * v + .001 * g * g, v, g)
        return each(lambda p, m, v: p - 1e-3 * m / (1 - .9 ** t) / (jnp.sqrt(v / (1 - .999 ** t)) + 1e-8), p, m, v), m, v, t + 1, loss
    state = [each(jnp.array, layers), each(jnp.zeros_like, layers), each(jnp.zeros_like, layers), jnp.float32(1)]
    def step():
        *state[:], loss = jax.block_until_ready(update(*state, x))
        return loss
    return step

job = json.load(sys.stdin)
layers, points = [[np.array(a, "f") for a in layer] for layer in job["layers"]], np.array(job["points"], "f")
PEERS = {
    "torch": (torch_step, torch_nested(job["problem"])),
    "torchJets": (torch_step, jets(torch.tanh)),
    "torchMerged": (torch_step, merged(torch.tanh)),
    "jax": (jax_step, jax_nested),
    "jaxJets": (jax_step, jets(jnp.tanh)),
    "jaxMerged": (jax_step, merged(jnp.tanh)),
}
print(json.dumps({name: measure(PEERS[name][0](PEERS[name][1], layers, points), job["seconds"]) for name in job["peers"]}))
