import { limits } from '../../../src/protocol/limits.js';
import { decimalsOf, fromDecimal, toPlainWidth } from '../../../src/protocol/minor-units.js';
import type { Text } from '../../shared/language.js';
import { fromWallClock } from '../time-zones.js';

/** What the fields of a form hold, each under the path that the API has for it, such as `items.0.price`. */
export type Values = Record<string, string>;

export type Faults = Record<string, Text>;

const missing: Text = ['Fill this in.', '请填写此项。'];

/** Turns what was typed into the API's values. A field that cannot be read gives a stand-in, and a fault. */
export class Reader {
  readonly faults: Faults = {};

  constructor(readonly values: Values) {}

  refuse<StandIn>(name: string, fault: Text, standIn: StandIn): StandIn {
    this.faults[name] ??= fault;
    return standIn;
  }

  isOn(name: string): boolean {
    return Boolean(this.values[name]);
  }

  /** Null if the field is empty. */
  optional<Value>(name: string, read: (name: string) => Value): Value | null {
    return this.values[name]?.trim() ? read(name) : null;
  }

  /** Just as it was typed, with any spaces around it. */
  exact = (name: string): string => this.values[name] || this.refuse(name, missing, '');

  text = (name: string): string => this.values[name]?.trim() || this.refuse(name, missing, '');

  /** A Chinese input method types full-width digits and points. */
  #figure(name: string): string {
    return toPlainWidth(this.text(name)).replace('。', '.');
  }

  integer = (name: string): number => {
    const typed = this.#figure(name);
    return /^[+-]?\d{1,15}$/.test(typed)
      ? Number(typed)
      : this.refuse(name, ['Use a whole number.', '请填写整数。'], 0);
  };

  number = (name: string): number => {
    const typed = this.#figure(name);
    return /^\d{1,15}(\.\d+)?$/.test(typed) ? Number(typed) : this.refuse(name, ['Use a number.', '请填写数字。'], 0);
  };

  /** Typed in minutes, read in seconds. */
  minutes = (name: string): number => {
    const seconds = Math.round(this.number(name) * 60);
    const fits = seconds >= 1 && seconds <= limits.durationSeconds;
    return fits ? seconds : this.refuse(name, ['Must be between a second and a year.', '须在一秒到一年之间。'], 0);
  };

  /** In the form's `currency`. */
  money = (name: string): number => {
    const currency = this.values.currency ?? '';
    const minorUnits = fromDecimal(this.#figure(name), currency);
    if (minorUnits !== undefined)
      return minorUnits <= limits.price ? minorUnits : this.refuse(name, ['This is too much.', '金额过大。'], 0);
    const decimals = decimalsOf(currency);
    const fault: Text = decimals
      ? [`Use digits, with up to ${decimals} after the point.`, `请填写金额，最多 ${decimals} 位小数。`]
      : [`Use a whole number: ${currency} has no cents.`, `${currency} 没有小数，请填写整数。`];
    return this.refuse(name, fault, 0);
  };

  /** In the form's `timeZone`. */
  instant = (name: string, wallClock: string = this.text(name)): string =>
    fromWallClock(wallClock, this.values.timeZone ?? '') ??
    this.refuse(
      name,
      ['The clocks change then, so this time is skipped or comes twice.', '该时间因夏令时切换而不存在或出现两次。'],
      '',
    );

  /** Separated by commas, semicolons, tabs or line ends. */
  list = (name: string): string[] =>
    (this.values[name] ?? '')
      .split(/[,，、;；\t\n]/)
      .map((entry) => entry.trim())
      .filter(Boolean);

  /** A `list` of at least one. */
  filledList(name: string): string[] {
    const entries = this.list(name);
    return entries.length > 0 ? entries : this.refuse(name, missing, []);
  }

  /** Of the checkboxes named `name.CHOICE`. */
  ticked<Choice extends string>(name: string, choices: Record<Choice, unknown>): Choice[] {
    return (Object.keys(choices) as Choice[]).filter((choice) => this.isOn(`${name}.${choice}`));
  }
}

/** Gives nothing while any of the fields that it needs cannot be read. */
export function ifReadable<Value>(values: Values, readValue: (read: Reader) => Value): Value | undefined {
  const read = new Reader(values);
  const value = readValue(read);
  return Object.keys(read.faults).length === 0 ? value : undefined;
}

export const onIf = (condition: boolean | undefined): string => (condition ? 'on' : '');

export const inMinutes = (seconds: number): string => String(Number((seconds / 60).toFixed(3)));
