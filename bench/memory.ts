import { existsSync, readFileSync } from 'node:fs';

export const bytesPerMb = 1_000_000;

/** Resident memory. Only Linux keeps these figures for another process; elsewhere it gives NaN. */
export function memoryMb(pid: number, when: 'now' | 'peak'): number {
  const path = `/proc/${pid}/status`;
  const line = when === 'peak' ? /VmHWM:\s*(\d+)/ : /VmRSS:\s*(\d+)/;
  return (Number(existsSync(path) ? line.exec(readFileSync(path, 'utf8'))?.[1] : undefined) * 1024) / bytesPerMb;
}
