import type { FunctionComponent, JSX } from 'preact';
import type { Campaign, Client, Order } from '../../../src/client/browser.js';
import type { Restriction } from '../../../src/protocol/campaign-requests.js';
import type { Text } from '../../shared/language.js';
import type { Units } from '../campaigns/progress.js';
import type { Choices } from '../ui/conflict.js';
import type { Reader, Values } from '../ui/reader.js';
import type { Column } from '../ui/table.js';

export type CampaignOf<Name> = Extract<Campaign, { kind: Name }>;
export type Edit = Parameters<Client['editCampaign']>[1];
export type Stage = 'new' | 'draft' | 'published';
export type Schedule = { startsAt: string; endsAt: string } & Pick<Edit, 'waves'>;
export type Moments = { name: string; hint: Text }[];
export type Tab = [step: string, name: string, content: JSX.Element];
export type PreviewProps<Of> = { values: Values; stage: Stage; source: Of | undefined };

/** What a kind adds to the form that all campaigns share. */
export interface KindForm<Of extends Campaign = Campaign> {
  labels: Record<string, Text>;
  /** Of the fields that are chosen from a list. */
  choices: Choices;
  defaults: Values;
  /** Its own moments, which lie between the start and the end. */
  moments?: Moments;
  /** What an audience can keep to its members. */
  restrictions: Restriction[];
  valuesOf(campaign: Of): Values;
  /** Of the terms that have a field for each entry. */
  labelsOfEntries?(values: Values): Record<string, Text>;
  /** What is fixed once the campaign is published. */
  readTerms(read: Reader): object;
  /** What an edit may change too. */
  readSettings?(read: Reader): Edit;
  Sections(props: { isUnpublished: boolean }): JSX.Element | false;
  /** For a kind that has waves. `source` is the campaign that is copied, or the draft itself. */
  waves?: {
    Fields(props: { stage: Stage; source: Of | undefined }): JSX.Element;
    /** Nothing, unless the waves decide the campaign's times. */
    readSchedule(read: Reader, source: Of | undefined): Schedule | undefined;
    /** The waves of a draft that stay where they are, fitted to the form's items. */
    readKept(read: Reader, draft: Of): Edit['waves'];
  };
  FinerPoints?: FunctionComponent;
  Preview(props: PreviewProps<Of>): JSX.Element;
}

/** All that the console shows differently for one kind of campaign. */
export interface Kind<Of extends Campaign = Campaign> {
  name: Text;
  /** `ending` says what comes of ending it early. */
  words: Record<'orders' | 'won' | 'paidRate' | 'revenue' | 'ending', Text>;
  form: KindForm<Of>;
  /** How many live campaigns the overview lists. The kinds with the most come first. */
  mostOnOverview: number;
  unitsOf(campaign: Of): Units;
  /** The columns that say what an order won. */
  wonColumns(campaign: Of): Column<Order>[];
  tabsOf?(campaign: Of): Tab[];
  /** When buyers can take part, for a kind in which they do not claim. */
  openingOf?(campaign: Of): Record<'scheduled' | 'live', string>;
  /** What the live view shows above the curve of claims. */
  LeadCard?(props: { campaign: Of }): JSX.Element;
  LiveCard(props: { campaign: Of }): JSX.Element;
  /** What publishing puts before buyers. */
  Offer(props: { campaign: Of }): JSX.Element;
  VoidFields(): JSX.Element;
  /** What else comes of stopping this one, for now or for good. */
  Stopping?(props: { campaign: Of; isPause?: boolean }): JSX.Element | false;
  /** What can still be done with one that is voided. */
  AfterVoid?(props: { campaign: Of }): JSX.Element | null;
}
