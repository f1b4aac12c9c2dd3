/** What `examples/demo` gives. It is a user of the package, and the build bundles it into `dist/demo.js`. */
export interface DemoParts {
  shopUrl: string;
  buyerPages: { title: string; url: string }[];
  crowdMinutes: number;
  stop(): Promise<void>;
}

export type StartDemo = (options: {
  onrushUrl: string;
  apiKey: string;
  buyerSecret: string;
  folder: string;
  onError(error: unknown): void;
}) => Promise<DemoParts>;
