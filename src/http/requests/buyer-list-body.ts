import type { Readable } from 'node:stream';
import { audienceTooLarge } from '../../audiences/audiences.js';
import { limits } from '../../protocol/limits.js';
import { invalidField, Refusal } from '../../protocol/problems.js';
import { buyerIdFault, toBuyerId } from '../../protocol/values.js';
import { Refused } from '../answers/failures.js';

/** Far more than one id takes. */
const mostUnreadLength = 65_536;

// JSON allows fewer kinds of space than `\s` does.
const opening = /^[ \t\n\r]*\{[ \t\n\r]*"buyerIds"[ \t\n\r]*:[ \t\n\r]*\[/;
const valuesWithCommas = /^(?:\s*(?:"(?:[^"\\]|\\.)*"|[^\s",\]]+)\s*,)*/;
const lastValueAndClosing = /^(.*)\][ \t\n\r]*\}[ \t\n\r]*$/s;

export const wrongShape = invalidField(
  '',
  'The body must be JSON of the form { "buyerIds": [...] }, with no other field.',
);

export const listTooLong = new Refusal('too_large', `The body may be ${limits.audienceBodyBytes} bytes at most.`);

/** Finds where whole values end, and leaves the reading of them to `JSON.parse`. */
class BuyerList {
  ids: string[] = [];
  #count = 0;
  #unread = '';
  #opened = false;

  write(text: string): void {
    this.#unread += text;
    if (!this.#opened && opening.test(this.#unread)) {
      this.#unread = this.#unread.replace(opening, '');
      this.#opened = true;
    }
    const whole = (this.#opened && valuesWithCommas.exec(this.#unread)?.[0]) || '';
    this.#take(whole.slice(0, -1));
    this.#unread = this.#unread.slice(whole.length);
    if (this.#unread.length > mostUnreadLength) throw new Refused(this.#opened ? this.#wrongId() : wrongShape);
  }

  end(): void {
    const last = lastValueAndClosing.exec(this.#unread)?.[1];
    if (!this.#opened || last === undefined || (last.trim() === '' && this.#count > 0)) throw new Refused(wrongShape);
    this.#take(last);
  }

  #take(values: string): void {
    for (const value of JSON.parse(`[${values}]`)) {
      const id = toBuyerId(value);
      if (id === undefined) throw new Refused(this.#wrongId());
      if (++this.#count > limits.audienceSize) throw new Refused(audienceTooLarge);
      this.ids.push(id);
    }
  }

  #wrongId(): Refusal {
    return invalidField(`buyerIds.${this.#count}`, buyerIdFault);
  }
}

/** Reads millions of ids in slices, with neither the memory nor the pause that parsing the body whole would take. */
export async function* readBuyerList(body: Readable): AsyncGenerator<string[]> {
  const list = new BuyerList();
  const decoder = new TextDecoder('utf-8', { fatal: true });
  let bytes = 0;
  try {
    // The stream outlives a fault in it, so that the refusal can still be sent.
    for await (const chunk of body.iterator({ destroyOnReturn: false })) {
      bytes += chunk.length;
      if (bytes > limits.audienceBodyBytes) throw new Refused(listTooLong);
      list.write(decoder.decode(chunk, { stream: true }));
      yield list.ids.splice(0);
    }
    // The last character may have been cut short.
    decoder.decode();
    list.end();
  } catch (error) {
    throw error instanceof Refused
      ? error
      : new Refused(invalidField('', `The body cannot be read. ${(error as Error).message}`));
  } finally {
    body.resume();
  }
  yield list.ids;
}
