/** What a database's server says of itself. */
export interface Inspection {
  /** The same for every process on this database, and different on any copy of it. A server's restart changes it. */
  place: string;
  /** Why Onrush cannot work on it, and what to change. */
  unfit?: string;
  /** The settings under which it may lose a commit that it has confirmed, such as `fsync=off`. */
  notDurable?: string;
}
