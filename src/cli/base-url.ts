import { InvalidArgumentError } from 'commander';
import { type Flags, readSetting } from '../app/config/config.js';

export function toBaseUrl(text: string): string {
  if (!/^https?:\/\/[^?#]+$/.test(text)) throw new InvalidArgumentError('It must be like https://onrush.example.com.');
  return text.replace(/\/$/, '');
}

export const localUrl = (flags: Flags): string => `http://127.0.0.1:${readSetting('port', flags)}`;
