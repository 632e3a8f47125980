format: pinn-playground lesson
version: 1
title: A small loss with a wrong answer
summary: Two ways in which training succeeds and the solution fails.
steps:
  - title: A problem with many solutions
    text: |
      This heat problem gives $u = x - y$ at $t = 0$, and no boundary condition. The answer that we want stays $x - y$ for ever, but heat may flow in through the sides in any way at all, and each way solves

      $$u_t = u_{xx} + u_{yy}.$$

      Watch the loss fall while the error does not follow.
    experiment: problem=heat&1.method=pinn&points=512&steps=1500&decaySteps=1500
    watch: [equation, fields, curves]
    layers: [prediction, reference, error]
    controls: [steps]
    predict: Will training four times as long cure it?
    try: steps=6000&decaySteps=6000
    answer: No. The loss falls further and the error stays. No optimiser can supply a condition that the problem lacks, which is why the editor warns of a missing one.
    claims:
      - A.loss < 3e-5
      - A.nrmse > 0.02
      - try.A.loss < 0.5 * A.loss
      - try.A.nrmse > 0.02
  - title: A shock between the points
    text: |
      Burgers' equation $u_t + u u_x = \nu u_{xx}$ steepens a sine wave into a shock about $0.01$ wide. Here 150 points must cover the whole domain, and few or none of them lie in it.

      So the network is free to put a jump wherever no point looks. Compare the cut with the reference.
    experiment: problem=burgers&runs=1&points=150&steps=2500&decaySteps=2500
    watch: [fields, curves, cut]
    layers: [prediction, error, residual]
    overlays: [equation]
    controls: [points, resampleEvery]
    predict: Now 2,000 points, which move every 50 iterations to where the residual is large. Which will improve, the loss or the error?
    try: points=2000&resampleEvery=50
    answer: The error falls several times over, while the loss is higher than before, because it is now measured where the solution is hard. Losses on different points cannot be compared.
    claims:
      - A.loss < 1e-4
      - A.nrmse > 0.1
      - try.A.nrmse < 0.4 * A.nrmse
      - try.A.loss > A.loss
