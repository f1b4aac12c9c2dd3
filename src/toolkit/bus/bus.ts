/**
 * Wakes listeners on every process. A signal carries nothing, may be lost, and may stand for several. So whoever
 * listens must also look for work now and then.
 */
export interface Bus {
  /** Never fails or waits. */
  publish(topic: string): void;
  /** Gives the function that ends the subscription. */
  subscribe(topic: string, listener: () => void): () => void;
  close(): void;
}
