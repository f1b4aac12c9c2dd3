import { Random } from '../support/random.js';
import type { Clients } from './clients.js';
import { buyersPerCampaign, offers, offersOfReleased, type Stall, visit } from './visits.js';

/** Arrivals pause while this many seconds' worth of buyers are waiting. That bounds the retries in an outage. */
const mostSecondsBehind = 5;

/** Sends buyers to campaigns of every kind. The function given back stops that, and waits for the last to leave. */
export function startLoad(
  clients: Clients,
  seed: string,
  buyersPerSecond: number,
  onError: (error: Error) => void,
): () => Promise<void> {
  const open = new Map<unknown, { stall: Promise<Stall>; closesAt: number; buyers: number }>();
  const visiting = new Set<Promise<void>>();
  let arrivals = 0;

  async function arrive(number: number): Promise<void> {
    const random = new Random(`${seed} buyer ${number}`);
    const kinds = Object.values(clients.callsReleased ? offersOfReleased : offers);
    const kind = kinds[number % kinds.length];
    let current = open.get(kind);
    if (!current || current.buyers === buyersPerCampaign || Date.now() > current.closesAt) {
      const request = kind();
      const stall = clients.create(random.between(0, 1), request).then((campaign) => ({ campaign }));
      current = { stall, closesAt: Date.parse(request.drawAt ?? request.endsAt), buyers: 0 };
      open.set(kind, current);
    }
    current.buyers++;
    await visit(clients, await current.stall, random);
  }

  const timer = setInterval(() => {
    if (visiting.size >= buyersPerSecond * mostSecondsBehind) return;
    const one = arrive(arrivals++)
      .catch(onError)
      .finally(() => visiting.delete(one));
    visiting.add(one);
  }, 1000 / buyersPerSecond);

  return async () => {
    clearInterval(timer);
    await Promise.all(visiting);
  };
}
