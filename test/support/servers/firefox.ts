import { launch } from 'puppeteer-core';
import { programPath } from './programs.js';

/**
 * Debian's own build, which Playwright cannot drive, over WebDriver BiDi on loopback.
 * It can look up no name, so it reaches none of its maker's services.
 */
export const launchFirefox = () =>
  launch({
    browser: 'firefox',
    executablePath: programPath('firefox-esr'),
    timeout: 90_000,
    extraPrefsFirefox: { 'network.dns.disabled': true, 'network.trr.mode': 5, 'network.proxy.type': 0 },
  });
