import { decodeText } from '../../../core/common/decode.ts';
import { api, queries } from '../../state/api.ts';
import { useNavigation } from '../../state/navigation.ts';

async function show(policy: string | null): Promise<void> {
  await queries.invalidateQueries({ queryKey: ['policies'] });
  useNavigation.setState({ policy });
}

export function savePolicy(name: string, text: string, replace = false, origin?: string): Promise<void> {
  return api.policies.save.mutate({ name, text, origin, replace }).then(() => show(name.trim()));
}

export function removePolicy(name: string): Promise<void> {
  return api.policies.remove.mutate(name).then(() => show(null));
}

export async function importPolicy(file: File): Promise<void> {
  const bytes = new Uint8Array(await file.arrayBuffer());

  await savePolicy(file.name.replace(/\.\w+$/, ''), decodeText(bytes), false, file.name);
}
