declare module 'bloomfilter' {
  export class BloomFilter {
    static withTargetError(capacity: number, falsePositiveRate: number): BloomFilter;
    add(value: string): void;
    test(value: string): boolean;
  }
}
