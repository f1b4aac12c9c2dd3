import { settingsEdit, settings as settingsSchema } from '../../protocol/settings.js';
import type { Api, Services } from '../services.js';
import { routesUnder } from './route.js';

export function settingsRoutes(api: Api, { settings }: Services): void {
  const route = routesUnder(api, 'Settings');

  route('GET', '/v1/settings', {
    operationId: 'getSettings',
    summary: 'Read the live settings',
    response: { 200: settingsSchema },
    handle: () => settings.refresh(),
  });

  route('PATCH', '/v1/settings', {
    operationId: 'editSettings',
    summary: 'Change live settings, on every process within a second',
    description:
      'Live settings are stored in the database, and apply to every campaign. None of them hides a win: a ' +
      'buyer who repeats a claim that won still gets the order.',
    config: { needs: 'edit', logged: true },
    body: settingsEdit,
    response: { 200: settingsSchema },
    handle: ({ body }) => settings.edit(body),
  });
}
