import { useEffect, useState } from 'preact/hooks';

/** Each step is escaped, as it may be a buyer's id or anything that was searched for. */
export const addressOf = (...steps: string[]): string => `#/${steps.map(encodeURIComponent).join('/')}`;

export function goTo(...steps: string[]): void {
  location.hash = addressOf(...steps);
}

function presentSteps(): string[] {
  try {
    return location.hash.slice(2).split('/').map(decodeURIComponent);
  } catch {
    return [location.hash];
  }
}

export function useSteps(): string[] {
  const [steps, setSteps] = useState(presentSteps);
  useEffect(() => {
    const follow = (): void => setSteps(presentSteps());
    addEventListener('hashchange', follow);
    follow();
    return () => removeEventListener('hashchange', follow);
  }, []);
  return steps;
}
