/** Gives a function that draws whole numbers below its argument, the same ones for the same seed. */
export function seededRandom(seed) {
  let state = seed;
  return (below) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % below;
  };
}
