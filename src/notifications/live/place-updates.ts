import type { Place } from '../../protocol/live.js';
import { encode, type Viewer } from './viewer.js';

export type PlacesOf = (campaignId: string, buyerIds: string[]) => Promise<(Place | undefined)[]>;

/** Each round reads every viewer's place, so a large crowd hears less often. */
const gapMs = (viewers: number): number => Math.max(500, viewers / 5);

/** Tells a campaign's viewers where they stand in its waiting room, whenever that changes. */
export class PlaceUpdates {
  readonly #told = new WeakMap<Viewer, Buffer>();
  #dueAtMs = 0;
  #busy = false;

  constructor(
    readonly campaignId: string,
    readonly placesOf: PlacesOf,
  ) {}

  hurry(): void {
    this.#dueAtMs = 0;
  }

  async tellIfDue(all: Set<Viewer>): Promise<void> {
    if (this.#busy || performance.now() < this.#dueAtMs) return;
    const { campaignId } = this;
    const viewers = [...all].filter(({ buyerId, hasSnapshot }) => buyerId !== undefined && hasSnapshot);
    if (viewers.length === 0) return;
    this.#dueAtMs = performance.now() + gapMs(viewers.length);
    this.#busy = true;
    try {
      const places = await this.placesOf(
        campaignId,
        viewers.map(({ buyerId }) => buyerId as string),
      );
      for (const [index, viewer] of viewers.entries()) {
        const place = places[index];
        const message = place && encode({ type: 'place', campaignId, ...place });
        if (!message || !all.has(viewer) || this.#told.get(viewer)?.equals(message)) continue;
        this.#told.set(viewer, message);
        viewer.send(message);
      }
    } finally {
      this.#busy = false;
    }
  }
}
