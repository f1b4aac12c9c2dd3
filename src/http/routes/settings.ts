import { settingsEdit, settings as settingsSchema } from '../../protocol/settings.js';
import type { Api, Services } from '../services.js';

const common = { tags: ['Settings'], response: { 200: settingsSchema } };

export function settingsRoutes(api: Api, { settings }: Services): void {
  api.get(
    '/v1/settings',
    { schema: { ...common, operationId: 'getSettings', summary: 'Read the live settings' } },
    () => settings.refresh(),
  );

  api.patch(
    '/v1/settings',
    {
      config: { needs: 'edit', logged: true },
      schema: {
        ...common,
        operationId: 'editSettings',
        summary: 'Change live settings, on every process within a second',
        body: settingsEdit,
      },
    },
    ({ body }) => settings.edit(body),
  );
}
