import { limits } from '../../../protocol/limits.js';

/** Gathers the runs of a string or the digits of a value, and leaves out formulas and guides to pronunciation. */
export class CellText {
  #text = '';
  #wanted = false;
  #inGuide = false;

  open(name: string): void {
    if (name === 'rPh') this.#inGuide = true;
    this.#wanted = (name === 't' || name === 'v') && !this.#inGuide;
  }

  close(name: string): void {
    if (name === 'rPh') this.#inGuide = false;
    this.#wanted = false;
  }

  add(text: string): void {
    if (this.#wanted) this.#text += text;
    if (this.#text.length > limits.rowLength) throw new Error('a cell does not end');
  }

  take(): string {
    const text = this.#text;
    this.#text = '';
    if (!text.includes('_x')) return text;
    return text.replace(/_x([\da-fA-F]{4})_/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
  }
}
