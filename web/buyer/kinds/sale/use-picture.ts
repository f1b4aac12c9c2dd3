import { useState } from 'preact/hooks';

/** What an `<img>` needs to show the picture. Nothing if there is none, or once it has failed to load. */
export function usePicture(url: string | null | undefined): { src: string; onError(): void } | undefined {
  const [brokenUrl, setBrokenUrl] = useState<string>();
  return url && url !== brokenUrl ? { src: url, onError: () => setBrokenUrl(url) } : undefined;
}
