import { type MessagePort, parentPort } from 'node:worker_threads';
import { drawPicture } from './draw-picture.js';

const port = parentPort as MessagePort;

port.on('message', (texts: string[]) => port.postMessage(texts.map(drawPicture)));
