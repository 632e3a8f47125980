format: pinn-playground lesson
version: 1
title: What a PINN is
summary: Points, a residual and conditions are all that it needs.
steps:
  - title: The residual is the teacher
    text: |
      A network $G(x, y)$ is a guess at the solution. Put it into the equation, and what is left over is the residual:

      $$r = \Delta G + \sin \pi x \, \sin \pi y$$

      Training lowers the mean of $r^2$. The network never sees the reference, which is only there to score it. Watch the residual fade as the prediction takes shape.
    experiment: problem=poisson&runs=1&points=400&steps=3000&decaySteps=3000
    watch: [equation, fields, curves]
    layers: [prediction, reference, residual]
    controls: [width]
    predict: The network has 24 neurons in each layer. How well will it do with a single one?
    try: width=1
    answer: One neuron cannot bend into a hill, so the loss stalls and the error stays large. The loss told you so without any reference.
    claims:
      - A.nrmse < 0.005
      - try.A.nrmse > 0.2
      - try.A.loss > 1000 * A.loss
  - title: It only looks at its points
    text: |
      The residual is measured at a finite set of points, drawn here as dots:

      $$L = \frac{1}{N} \sum_{n=1}^{N} r(x_n, y_n)^2 + \dots$$

      Between them nothing is checked. A smooth network usually fills the gaps well.
    experiment: problem=poisson&runs=1&points=200&steps=3000&decaySteps=3000
    watch: [fields, curves]
    layers: [prediction, error, residual]
    overlays: [equation]
    controls: [points]
    predict: With 4 points in place of 200, will the loss end higher or lower? And the error?
    try: points=4
    answer: The loss ends lower, since four points are easy to satisfy, but the error is many times larger. The residual is small at the dots and nowhere else.
    claims:
      - try.A.loss < A.loss
      - try.A.nrmse > 10 * A.nrmse
  - title: Conditions pick the solution
    text: |
      Many functions satisfy this equation. The condition $u = 0$ on the boundary picks one, and it enters as a second term, with points of its own:

      $$L = \operatorname{mean} r^2 + \lambda \operatorname{mean} G^2 \big|_{\text{boundary}}$$
    experiment: problem=poisson&runs=1&points=400&steps=3000&decaySteps=3000
    watch: [fields, curves]
    layers: [prediction, reference, error]
    overlays: [conditions]
    predict: What will the network learn if the condition's weight $\lambda$ is 0?
    try: lambda=1,0
    answer: It solves the equation to a tiny loss, and gives another of its solutions. Nothing told it which one you meant.
    claims:
      - A.nrmse < 0.005
      - try.A.loss < 1e-5
      - try.A.nrmse > 0.3
