declare module 'saxen' {
  type Decode = (text: string) => string;

  export const decode: Decode;

  export class Parser {
    on(event: 'openTag', listener: (name: string, attributes: () => Record<string, string>) => void): this;
    on(event: 'closeTag' | 'cdata', listener: (text: string) => void): this;
    on(event: 'text', listener: (text: string, decode: Decode) => void): this;
    write(xml: string): this;
    end(): void;
  }
}
