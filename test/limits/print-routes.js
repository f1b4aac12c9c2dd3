// Given to `node --import`. It prints each route as the server adds it, with who may call it.
import { subscribe } from 'node:diagnostics_channel';

subscribe('fastify.initialization', ({ fastify }) => {
  const routes = [];
  fastify.addHook('onRoute', (route) => void routes.push(route));
  fastify.addHook('onReady', async () => {
    for (const { method, url, config } of routes) {
      // A route that does not look at credentials is open to all.
      const access = config?.identify ? (config.access ?? 'shop') : 'open';
      for (const one of [method].flat()) console.log(`route ${access} ${one} ${url}`);
    }
  });
});
