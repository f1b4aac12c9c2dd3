import type { Command } from '../../rules/command.js';
import type { Job } from '../../toolkit/batcher.js';
import { DamagedCampaign } from '../books.js';

export type CommandJob = Job<Command, unknown>;

export const commandsOf = (jobs: CommandJob[]): Command[] => jobs.map(({ input }) => input);

export const campaignOf = ({ input }: CommandJob): string => input.campaignId;

/** Fails the jobs of the damaged campaigns, and gives the others. */
export function withoutDamaged(jobs: CommandJob[], damaged: Set<string>): CommandJob[] {
  if (damaged.size === 0) return jobs;
  for (const job of jobs) if (damaged.has(campaignOf(job))) job.reject(new DamagedCampaign(campaignOf(job)));
  return jobs.filter((job) => !damaged.has(campaignOf(job)));
}
