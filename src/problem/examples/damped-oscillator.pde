title Damped oscillator
domain t in [0, 1]
unknown u
let omega = 20
let gamma = 2
let w = sqrt(omega^2 - gamma^2)
equation u_tt + 2*gamma*u_t + omega^2*u = 0
at t = 0: u = 1, u_t = 0
exact u = exp(-gamma*t)*(cos(w*t) + gamma/w*sin(w*t))
