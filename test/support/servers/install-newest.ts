// A command, which fails where the newest servers cannot be had.
import { ensureNewestServers } from './programs.js';

ensureNewestServers();
