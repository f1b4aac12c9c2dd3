import { QueryCache, QueryClient, type UseQueryResult, useQuery } from '@tanstack/preact-query';
import { createClient, type FieldError, RefusalError, type Result, unwrap } from '../../src/client/browser.js';
import { serverUrl } from '../shared/server-url.js';

/** With no token, the operator's cookie speaks for every call. */
export const onrush = createClient({ url: serverUrl, retries: 1 });

export const sessionKey = ['session'];

export const codeOf = (error: unknown): string | undefined =>
  error instanceof RefusalError ? error.refusal.code : undefined;

export function noticeEndOfSession(error: unknown): void {
  if (codeOf(error) === 'unauthorized') reads.setQueryData(sessionKey, null);
}

/** Adds what the caller knows to the data of a success. */
export const withData = <Data, More>(answer: Result<Data>, more: More): Result<Data & More> =>
  answer.ok ? { ...answer, data: { ...answer.data, ...more } } : answer;

/** For a form whose fields are not named as the request's are. */
export const withErrors = <Data>(answer: Result<Data>, restate: (error: FieldError) => FieldError): Result<Data> =>
  answer.ok ? answer : { ...answer, errors: answer.errors?.map(restate) };

export const reads: QueryClient = new QueryClient({
  queryCache: new QueryCache({ onError: noticeEndOfSession }),
  // The client retries by itself, and the server may be reachable where the browser thinks it is offline.
  defaultOptions: { queries: { retry: false, networkMode: 'always' } },
});

/**
 * Reads when the component is shown, again after any change, and every `everyMs` while the window is in sight. Or else
 * just `once`. So what the console costs depends on the screen, and not on the rush.
 */
export const useRead = <Data>(
  key: unknown[],
  read: () => Promise<Result<Data>>,
  everyMs: number | 'once' = 3000,
): UseQueryResult<Data> =>
  useQuery({
    queryKey: key,
    // Also when the answer is the same, as what it means may have changed with the time.
    notifyOnChangeProps: 'all',
    queryFn: async () => unwrap(await read()),
    ...(everyMs === 'once' ? { staleTime: 'static', gcTime: 0 } : { refetchInterval: everyMs }),
  });
