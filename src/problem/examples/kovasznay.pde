title Kovasznay flow
# Steady Navier–Stokes behind a grid. The pressure is given at the outflow, or it would be free up to a constant.
domain x in [-0.5, 1], y in [-0.5, 1.5]
unknown u, v, p
let Re = 20
let lambda = Re/2 - sqrt(Re^2/4 + 4*pi^2)
let U = 1 - exp(lambda*x)*cos(2*pi*y)
let V = lambda/(2*pi)*exp(lambda*x)*sin(2*pi*y)
let P = (1 - exp(2*lambda*x))/2
equation u*u_x + v*u_y + p_x = lap(u)/Re
equation u*v_x + v*v_y + p_y = lap(v)/Re
equation u_x + v_y = 0
on boundary: u = U, v = V
at x = 1: p = P
exact u = U, v = V, p = P
