import type { RouteOptions } from 'fastify';

type HookName = 'onRequest' | 'preValidation' | 'preHandler' | 'onSend' | 'onResponse';

type HookOf<Name extends HookName> = Exclude<RouteOptions[Name], unknown[] | undefined>;

/** For an `onRoute` hook. It runs before those that the route has already. */
export function prependHook<Name extends HookName>(route: RouteOptions, name: Name, hook: HookOf<Name>): void {
  Object.assign(route, { [name]: [hook, route[name] ?? []].flat() });
}
