// Bundles the demo with the example shop into dist/demo.js, so that an installed package can run it.
import { join } from 'node:path';
import { build } from 'esbuild';

await build({
  absWorkingDir: join(import.meta.dirname, '..'),
  entryPoints: ['examples/demo/start-demo.ts'],
  outfile: 'dist/demo.js',
  bundle: true,
  // `onrush/client` too: in the bundle, the name means the package that it is part of.
  packages: 'external',
  external: ['onrush/client'],
  platform: 'node',
  format: 'esm',
  target: 'node20',
  charset: 'utf8',
  logLevel: 'warning',
});
