// Bundles each page of web/ into dist/web: one HTML file, and assets whose names hold their hash.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'esbuild';

const root = join(import.meta.dirname, '..');
const folder = join(root, 'dist/web');
const pages = ['console', 'buyer'];

const { metafile } = await build({
  absWorkingDir: root,
  entryPoints: pages.map((page) => ({ in: `web/${page}/main.tsx`, out: page })),
  outdir: join(folder, 'assets'),
  entryNames: '[name]-[hash]',
  bundle: true,
  minify: true,
  format: 'esm',
  charset: 'utf8',
  target: ['chrome105', 'safari16', 'firefox110'],
  metafile: true,
  logLevel: 'warning',
});

for (const page of pages) {
  const [script, { cssBundle }] = Object.entries(metafile.outputs).find(
    ([, { entryPoint }]) => entryPoint === `web/${page}/main.tsx`,
  );
  // Relative addresses keep working under a path that a gateway puts in front.
  const html = readFileSync(join(root, 'web/page.html'), 'utf8')
    .replace('{script}', `../assets/${basename(script)}`)
    .replace('{styles}', `../assets/${basename(cssBundle)}`);
  writeFileSync(join(folder, `${page}.html`), html);
}

// The bundles are copies of these libraries, so their licences go with them.
const libraries = Object.keys(metafile.inputs).map((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0]);
const licences = [...new Set(libraries.filter(Boolean))].map((library) => {
  const file = readdirSync(join(root, library)).find((name) => /^licen[cs]e/i.test(name));
  const { name, license } = JSON.parse(readFileSync(join(root, library, 'package.json'), 'utf8'));
  return `${name} (${license})\n\n${file ? readFileSync(join(root, library, file), 'utf8') : ''}`;
});
writeFileSync(join(folder, 'licences.txt'), licences.join('\n\n'));
