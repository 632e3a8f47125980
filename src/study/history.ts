/** A series thinned to a bounded length. Thinning keeps the highest and lowest value of each stretch. */
export interface Curve {
  iteration: Float64Array;
  seconds: Float64Array;
  values: Float32Array;
}
