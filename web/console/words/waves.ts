import { t } from '../../shared/language.js';

export const nameOfWave = (place: number): string => t(`Wave ${place + 1}`, `第 ${place + 1} 场`);
