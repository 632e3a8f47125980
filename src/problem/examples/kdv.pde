title Korteweg–de Vries soliton
# A soliton's height is half its speed c.
domain t in [0, 1], x in [-6, 6]
unknown u
let c = 4
let soliton = c/2*sech(sqrt(c)/2*(x - c*(t - 0.5)))^2
equation u_t + 6*u*u_x + u_xxx = 0
at t = 0: u = soliton
on boundary: u = soliton
at x = 6: u_x = soliton_x
exact u = soliton
