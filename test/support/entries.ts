export const pluck = (entries, field: string) => entries.map((entry) => entry[field]);

export const idsOf = (entries) => pluck(entries, 'id');

export const sumOf = (numbers: number[]) => numbers.reduce((sum, number) => sum + number, 0);

export const buyerIds = (count: number, prefix = 'buyer') =>
  Array.from({ length: count }, (_, place) => `${prefix}-${place}`);

/** A bulk claim's entries, one for each of so many buyers. */
export const claimsOf = (count: number, { prefix = 'buyer', ...fields } = {}) =>
  buyerIds(count, prefix).map((buyerId) => ({ buyerId, ...fields }));

/** Each result of a bulk claim as its order's state, or else its refusal's code. */
export const verdictsOf = (results) => results.map(({ order, code }) => order?.state ?? code);

export const secondsBetween = (earlier: string, later: string) => (Date.parse(later) - Date.parse(earlier)) / 1000;
