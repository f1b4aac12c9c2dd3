// Removes the processes and folders that this process leaves behind, however it ends. Exit and signal handlers would
// miss SIGKILL and fight a test runner's own, so a detached shell waits for its input to close instead, and then
// runs the last line that it was sent.
import { spawn } from 'node:child_process';
import type { Socket } from 'node:net';

const signalOfGroup = new Map<number, NodeJS.Signals>();
const folders = new Set<string>();
let janitorInput: Socket | undefined;

function startJanitor(): Socket {
  const janitor = spawn('/bin/sh', ['-c', 'while read -r line; do last=$line; done; eval "$last"'], {
    detached: true,
    // The shell then has its own PATH, whatever a test has made of this process's.
    env: {},
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  janitor.unref();
  return (janitor.stdin as Socket).unref();
}

const quote = (text: string) => `'${text.replaceAll("'", `'\\''`)}'`;

function instructJanitor(): void {
  const groups = [...signalOfGroup];
  const steps = [
    ...groups.map(([pid, signal]) => `kill -s ${signal.slice('SIG'.length)} -- -${pid}`),
    // A server that is still dying could write into a folder as it is being removed.
    ...groups.map(([pid]) => `for try in $(seq 50); do kill -0 ${pid} || break; sleep 0.1; done`),
    ...[...folders].map((folder) => `rm -rf ${quote(folder)}`),
  ];
  janitorInput ??= startJanitor();
  janitorInput.write(`${steps.join('; ')}\n`);
}

/** Gives the function that takes the process group off the janitor's list. */
export function watchProcessGroup(pid: number, signal: NodeJS.Signals): () => void {
  signalOfGroup.set(pid, signal);
  instructJanitor();
  return () => {
    signalOfGroup.delete(pid);
    instructJanitor();
  };
}

/** Gives the function that takes the folder off the janitor's list. */
export function watchFolder(path: string): () => void {
  folders.add(path);
  instructJanitor();
  return () => {
    folders.delete(path);
    instructJanitor();
  };
}
