const rounds = 64;

/** A 32-bit hash in which each bit of the input flips about half of the output's. */
function mix(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x7feb352d);
  const twice = Math.imul(once ^ (once >>> 15), 0x846ca68b);
  return (twice ^ (twice >>> 16)) >>> 0;
}

/**
 * Where a number goes in a shuffle of 0 to `count` - 1, worked out for that number alone, so that shuffling a crowd
 * rewrites no row. This is the swap-or-not shuffle of Hoang, Morris and Rogaway: each round pairs all numbers off, and
 * swaps each pair or not by a coin that both of them toss alike.
 */
export function shuffled(number: number, count: number, seed: number): number {
  let place = number;
  let key = seed;
  for (let round = 0; round < rounds; round++) {
    key = mix(key + round + 1);
    const partner = ((key % count) + count - place) % count;
    if (mix(key ^ mix(Math.max(place, partner) + seed)) & 1) place = partner;
  }
  return place;
}
