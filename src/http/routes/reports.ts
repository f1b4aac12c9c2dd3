import type { Api, Services } from '../services.js';

export function reportRoutes(_api: Api, _services: Services): void {}
