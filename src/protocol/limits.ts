/** Bounds on input. `price` times `quantity` stays an exact JavaScript integer. */
export const limits = {
  bodyBytes: 1024 * 1024,
  buyerBodyBytes: 16 * 1024,
  titleLength: 200,
  descriptionLength: 5000,
  urlLength: 2000,
  metadataBytes: 4096,
  metadataDepth: 8,
  items: 1000,
  price: 100_000_000_000,
  quantity: 10_000,
  stock: 1_000_000_000,
  durationSeconds: 366 * 24 * 3600,
  bulkClaims: 1000,
  pageSize: 1000,
} as const;
