import { chromium } from 'playwright-core';
import { programPath } from './programs.js';

export const launchChromium = () =>
  chromium.launch({ executablePath: programPath('chromium'), args: ['--disable-quic'] });
