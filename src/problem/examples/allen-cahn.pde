title Allen–Cahn front
# The stable phase u = 1 invades the unstable u = 0 at a steady speed.
domain t in [0, 4], x in [-1, 1]
unknown u
let epsilon = 0.1
let front = (1 - tanh((x + 0.4)/(2*sqrt(2)*epsilon) - 3*t/4))/2
equation u_t = epsilon^2*u_xx + u - u^3
at t = 0: u = front
on boundary: u = front
exact u = front
