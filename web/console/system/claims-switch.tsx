import { type ComponentChildren, createContext, type JSX } from 'preact';
import { useContext } from 'preact/hooks';
import type { Settings } from '../../../src/client/browser.js';
import { t } from '../../shared/language.js';
import { addressOf } from '../address.js';
import { onrush, useRead } from '../api.js';

export const settingsKey = ['settings'];

export const useSettings = () => useRead(settingsKey, () => onrush.getSettings(), 5000);

const ClaimsAreOff = createContext(false);

/** Whether the settings keep every buyer out of every campaign. */
export const useClaimsAreOff = (): boolean => useContext(ClaimsAreOff);

function limitOnClaims({ claimsEnabled, rolloutPercent }: Settings): string | undefined {
  if (!claimsEnabled)
    return t('All claims are switched off. Nobody can buy.', '抢购总开关已关闭，所有活动均无法下单。');
  if (rolloutPercent < 100)
    return t(`Only ${rolloutPercent}% of buyers are let in.`, `当前仅对 ${rolloutPercent}% 的买家放量。`);
  return undefined;
}

/** Says on every page when the settings keep buyers out, and lets the page know. */
export function WithClaimsSwitch({ children }: { children: ComponentChildren }): JSX.Element {
  const settings = useSettings().data;
  const areOff = settings !== undefined && (!settings.claimsEnabled || settings.rolloutPercent === 0);
  const limit = settings && limitOnClaims(settings);
  return (
    <ClaimsAreOff.Provider value={areOff}>
      {limit && (
        <p class={areOff ? 'notice bad' : 'notice warn'}>
          {limit}
          <a class="button" href={addressOf('settings')}>
            {t('See the settings', '查看设置')}
          </a>
        </p>
      )}
      {children}
    </ClaimsAreOff.Provider>
  );
}
