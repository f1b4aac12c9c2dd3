import { useEffect, useRef } from 'preact/hooks';
import { jittered } from './jitter.js';

interface Pace {
  isWanted: boolean;
  /** The least wait before the first read, and between reads. */
  firstMs: number;
  gapMs: number;
  /** A change of this starts over. */
  restartOn: unknown;
}

/** For what the socket does not tell. The pace is fixed, however fast things change, and a hidden tab reads nothing. */
export function useRereading(read: () => Promise<void>, { isWanted, firstMs, gapMs, restartOn }: Pace): void {
  const latest = useRef(read);
  latest.current = read;
  useEffect(() => {
    if (!isWanted) return;
    let isStopped = false;
    async function next(): Promise<void> {
      const isSeen = !document.hidden;
      // The page says by itself when it has no connection.
      if (isSeen) await latest.current().catch(() => {});
      if (!isStopped) timer = setTimeout(next, jittered(isSeen ? gapMs : 500));
    }
    let timer = setTimeout(next, jittered(firstMs));
    return () => {
      isStopped = true;
      clearTimeout(timer);
    };
  }, [isWanted, restartOn]);
}
