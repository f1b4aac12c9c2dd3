import { spawnSync } from 'node:child_process';
import { realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { arch, availableParallelism, cpus, release, totalmem, type } from 'node:os';
import { type DebianPackage, programPath } from '../../test/support/servers/programs.js';
import { type DatabaseHost, type DatabaseName, databaseTitles } from '../databases.js';
import type { Options } from '../options.js';
import { defaultConnections } from '../trial.js';

const require = createRequire(import.meta.url);

const outputOf = (program: string, ...args: string[]) =>
  spawnSync(program, args, { cwd: import.meta.dirname, encoding: 'utf8' }).stdout?.trim() ?? '';

export const versionIn = (text: string) => /\d+\.\d+(\.\d+)?/.exec(text)?.[0] ?? 'of unknown version';

/** The start script has no flag for its version, but lies in a release that names it. */
const rabbitmqVersion = () => versionIn(realpathSync(programPath('rabbitmq-server')));

export function describeMachine(): string {
  const model = cpus()[0]?.model ?? 'unknown';
  const processor = model === 'unknown' ? arch() : `${arch()}, ${model}`;
  const memoryGib = Math.round(totalmem() / 2 ** 30);
  return `${availableParallelism()} cores (${processor}), ${memoryGib} GiB, ${type()} ${release()}`;
}

export function describeConditions(
  options: Options,
  hosts: Map<DatabaseName, DatabaseHost>,
  packages: DebianPackage[],
): string {
  const commit = outputOf('git', 'describe', '--always', '--dirty');
  const versions = [
    `Onrush ${require('../../package.json').version}${commit && ` (${commit})`}`,
    `Fastify ${require('fastify/package.json').version}`,
    ...[...hosts].map(([name, host]) => `${databaseTitles[name]} ${versionIn(host.version)}`),
    packages.includes('redis-server') && `Redis ${versionIn(outputOf(programPath('redis-server'), '--version'))}`,
    packages.includes('rabbitmq-server') && `RabbitMQ ${rabbitmqVersion()}`,
    `wrk ${versionIn(outputOf(programPath('wrk'), '--version'))}`,
  ];
  return [
    `- Machine: ${describeMachine()}, shared by servers and load`,
    `- Versions: ${versions.filter(Boolean).join(', ')}`,
    `- Load: ${defaultConnections} connections unless stated; median of ${options.runs} × ${options.seconds} s`,
    ...(options.nodeFlags.length > 0 ? [`- Node flags for Onrush: ${options.nodeFlags.join(' ')}`] : []),
  ].join('\n');
}
