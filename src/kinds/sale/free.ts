import type { Module } from '../../rules/kind.js';

export const free: Module = { planned: ['free'], view: () => ({ free: false }) };
