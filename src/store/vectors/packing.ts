// A vector is kept as a scale and a byte for each dimension: a quarter of the size, for an error far below a model's own.

const SCALE_BYTES = 4;

function packedSize(dimensions: number): number {
  return SCALE_BYTES + dimensions;
}

/** Scaled to length 1, so that a dot product is a cosine. A zero vector stays zero. */
export function unitVector(vector: ArrayLike<number>): Float32Array {
  const values = Float64Array.from(vector);
  const length = Math.sqrt(values.reduce((sum, value) => sum + value * value, 0)) || 1;
  return Float32Array.from(values, (value) => value / length);
}

export function packVector(vector: ArrayLike<number>): Uint8Array {
  const unit = unitVector(vector);
  const scale = unit.reduce((most, value) => Math.max(most, Math.abs(value)), 0) / 127;
  const packed = new Uint8Array(packedSize(unit.length));
  new DataView(packed.buffer).setFloat32(0, scale, true);
  new Int8Array(packed.buffer, SCALE_BYTES).set(unit.map((value) => Math.round(value / (scale || 1))));
  return packed;
}

/** The cosine of a unit vector with each of the packed vectors that lie end to end. */
export function similarities(unit: Float32Array, packed: Uint8Array): number[] {
  const view = new DataView(packed.buffer, packed.byteOffset, packed.length);
  const values = new Int8Array(packed.buffer, packed.byteOffset, packed.length);
  const cosines: number[] = [];
  for (let row = 0; row < packed.length; row += packedSize(unit.length)) {
    const first = row + SCALE_BYTES;
    let sum = 0;
    for (let at = 0; at < unit.length; at++) sum += (unit[at] as number) * (values[first + at] as number);
    cosines.push(sum * view.getFloat32(row, true));
  }
  return cosines;
}
