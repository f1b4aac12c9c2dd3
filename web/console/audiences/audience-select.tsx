import type { JSX } from 'preact';
import { useOpenDraft } from '../ui/draft.js';
import { type Labelled, Select } from '../ui/fields.js';
import { useAudiences } from './use-audiences.js';

export function AudienceSelect(props: Labelled): JSX.Element {
  const chosen = useOpenDraft().values[props.name] ?? '';
  const ids = [chosen, ...useAudiences().map(({ id }) => id)].filter(Boolean);
  return <Select {...props} of={{ '': ['Everyone', '所有人'], ...Object.fromEntries(ids.map((id) => [id, id])) }} />;
}
