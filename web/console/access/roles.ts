import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { OperatorRole } from '../../../src/protocol/access.js';
import type { Text } from '../../shared/language.js';

/** Each may do all that those before it may. */
export const roles: Record<OperatorRole, Text> = {
  viewer: ['Viewer', '查看者'],
  editor: ['Editor', '编辑者'],
  owner: ['Owner', '所有者'],
};

export const Role = createContext<OperatorRole>('viewer');

const rankOf = (role: OperatorRole): number => Object.keys(roles).indexOf(role);

export const reaches = (role: OperatorRole, least: OperatorRole): boolean => rankOf(role) >= rankOf(least);

/** Only spares an operator the buttons that would be refused. The server decides. */
export const useIsAtLeast = (least: OperatorRole): boolean => reaches(useContext(Role), least);
