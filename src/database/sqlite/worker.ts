import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { type Request, Session } from './session.js';

const port = parentPort as MessagePort;
const session = new Session(workerData);

// Replies travel as JSON text, which the HTTP thread reads faster than it reads a structured clone.
port.on('message', (request: Request | 'close') => {
  if (request !== 'close') return port.postMessage(JSON.stringify(session.run(request)));
  session.close();
  port.close();
});
