import assert from 'node:assert/strict';
import { apiKey } from './servers/onrush.js';

const sampleLine = /^([a-z_]\w*(?:\{\w+="[^"\\]*"(?:,\w+="[^"\\]*")*\})?) (-?[\d.]+(?:e[-+]?\d+)?|NaN)$/i;

/** The samples of `/metrics`, by name and labels as they are written. Throws on a line that Prometheus would refuse. */
export async function scrape({ url }: { url: string }): Promise<Record<string, number>> {
  const response = await fetch(`${url}/metrics`, { headers: { authorization: `Bearer ${apiKey}` } });
  const text = await response.text();
  assert.match(`${response.status} ${response.headers.get('content-type')}`, /^200 text\/plain; version=0\.0\.4/, text);
  const samples = {};
  for (const line of text.split('\n').filter((line) => !/^(# (HELP|TYPE) \w+ .+)?$/.test(line))) {
    const [, series, value] = sampleLine.exec(line) ?? assert.fail(`Not a sample: ${line}`);
    assert.ok(!(series in samples), `Twice: ${series}`);
    samples[series] = Number(value);
  }
  return samples;
}
